"""Parts that take a value."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from ticktape_kivy.parts.base import PartView
from ticktape_kivy.parts.words import CommandView
from ticktape_kivy.widgets import Button, Column, Icon, Row, Slider, Switch, Text, TextField
from ticktape_kivy.widgets.buttons import Pressable
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.scenes import PictureWidget
from ticktape_ui import Option, theme
from ticktape_ui.pages.parts import Choice, Entry, Percent, Stepper, Toggle

_LABEL_WIDTH = 128
_CARD = 140
_MARGINS_IN_LETTERS = 5
_SMALLER_TEXT_FROM = 4


def _labelled(label: str, control: Widget, *, bare: bool = False) -> Widget:
    if bare:
        return control
    words = Text(label, size_hint_x=None, width=dp(_LABEL_WIDTH), max_lines=2)
    return Row(words, control, padding=(dp(theme.GAP), 0, 0, 0))


class _PictureCard(Pressable):
    def __init__(self, option: Option, action: Callable[[], object]) -> None:
        super().__init__(action)
        self.name = option.title
        self.label = Text(option.title, theme.SMALL, single_line=True, bold=True, halign="center")
        self.label.size_hint_y, self.label.height = None, dp(20)
        self.picture = PictureWidget(option.picture) if option.picture else None
        face = self.picture or Icon("help", 40, theme.MUTED, size_hint_x=1)
        self.add_widget(Column(face, self.label, gap=2, margin=theme.GAP, fill=True))
        self._outline = backdrop(self, theme.CLEAR, theme.RADIUS, outline=1.5)

    def restyle(self, look: str) -> None:
        chosen = look == "chosen"
        self._outline.tint.rgba = theme.ACCENT if chosen else theme.CLEAR
        self.label.color = theme.ACCENT if chosen else theme.TEXT
        self.backdrop.tint.rgba = theme.WELL if chosen else theme.RAISED


class ChoiceView(PartView[Choice]):
    @staticmethod
    def shape(part: Choice) -> Hashable:
        return part.label, tuple(option.title for option in part.options)

    def build(self, part: Choice) -> Widget:
        actions = [(option, partial(self._choose, at)) for at, option in enumerate(part.options)]
        self._buttons: list[Button | _PictureCard]
        if any(option.picture for option in part.options):
            self._buttons = [_PictureCard(*pair) for pair in actions]
            return self._grid()
        points = theme.BODY - (1 if part.bare else 2 * (len(actions) >= _SMALLER_TEXT_FROM))
        self._buttons = [
            Button(o.title, run, fit=part.compact, points=points) for o, run in actions
        ]
        for option, button in zip(part.options, self._buttons, strict=True):
            if not part.compact:  # They share the width by their words, so that a long one fits.
                button.size_hint_x = len(option.title) + _MARGINS_IN_LETTERS
        row = Row(*self._buttons, gap=theme.GAP / 2, fit=part.compact)
        return _labelled(part.label, row, bare=part.bare)

    def update(self, part: Choice) -> None:
        for option, button in zip(part.options, self._buttons, strict=True):
            button.restyle("chosen" if option.value == part.value else "plain")

    def show(self, part: Choice) -> None:
        super().show(part)
        for button in self._buttons:
            if isinstance(button, _PictureCard) and button.picture and button.parent:
                button.picture.refresh()

    def _choose(self, at: int) -> None:
        if (value := self.part.options[at].value) != self.part.value:
            self.part.change(value)

    def _grid(self) -> GridLayout:
        def arrange(*_: object) -> None:
            """One row where there is room for it, or else two."""
            rows = 1 if grid.width >= dp(_CARD) * len(self._buttons) else 2
            grid.cols, grid.height = math.ceil(len(self._buttons) / rows), rows * dp(_CARD)

        grid = GridLayout(cols=2, spacing=dp(theme.GAP), size_hint_y=None)
        for card in self._buttons:
            grid.add_widget(card)
        grid.bind(width=arrange)
        return grid


class ToggleView(PartView[Toggle]):
    @staticmethod
    def shape(part: Toggle) -> Hashable:
        return part.label

    def build(self, part: Toggle) -> Widget:
        return Switch(part.label, lambda: self.part.change(not self.part.value))

    def update(self, part: Toggle) -> None:
        self.widget.show(part.value, part.options[part.value].title)


class PercentView(PartView[Percent]):
    @staticmethod
    def shape(part: Percent) -> Hashable:
        return part.label

    def build(self, part: Percent) -> Widget:
        self._figure = Text("", theme.SMALL, theme.MUTED, single_line=True, halign="right")
        self._figure.size_hint_x, self._figure.width = None, dp(44)
        self._slider = Slider(
            0, lambda share: self.part.change(round(100 * share)), lambda: self.part.settle()
        )
        row = Row(self._slider, self._figure, gap=0, padding=(0, 0, dp(theme.GAP), 0))
        return _labelled(part.label, row)

    def update(self, part: Percent) -> None:
        self._figure.say(part.text_of(part.value))
        if not self._slider.dragging:
            self._slider.show(part.value / 100)


class EntryView(PartView[Entry]):
    @staticmethod
    def shape(part: Entry) -> Hashable:
        return part.label, part.hint

    def build(self, part: Entry) -> Widget:
        entered = part.submit and (lambda: self.part.submit and self.part.submit())
        self.field = TextField(
            part.text, self._edited, hint=part.hint, entered=entered, max_length=part.longest
        )
        self.field.name = part.label
        self._was_typing = False
        return _labelled(part.label, self.field, bare=part.bare)

    def show(self, part: Entry) -> None:
        self.part = part
        if self.field.text != part.text:
            self.field.text = part.text
        if self._was_typing and not self.field.typing and part.finish:
            part.finish()
        self._was_typing = self.field.typing

    def _edited(self, text: str) -> None:
        if text != self.part.text:
            self.part.change(text)


class StepperView(PartView[Stepper]):
    @staticmethod
    def shape(part: Stepper) -> Hashable:
        return part.label

    def build(self, part: Stepper) -> Widget:
        self._steps = [CommandView(one, self.maker, True) for one in (part.back, part.on)]
        for step in self._steps:
            step.widget.show_text(False)
        self._field = TextField(part.text, self._edited, max_length=20) if part.change else None
        self._words = Text("", fit=part.bare, single_line=not part.bare, bold=True, halign="center")
        if self._field:
            self._field.name = part.label
        back, on = (step.widget for step in self._steps)
        row = Row(back, self._field or self._words, on, fit=part.bare, gap=theme.GAP / 2)
        return _labelled(part.label, row, bare=part.bare)

    def show(self, part: Stepper) -> None:
        self.part = part
        for step, command in zip(self._steps, (part.back, part.on), strict=True):
            step.show(command)
        self._words.say(part.text)
        if self._field and not self._field.typing and self._field.text != part.text:
            self._field.text = part.text

    def _edited(self, text: str) -> None:
        if self.part.change and text != self.part.text:
            self.part.change(text)
