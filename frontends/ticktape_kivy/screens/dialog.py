"""A question or a message over the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import attrs
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_ui import theme
from ticktape_kivy.screens.base import Layer
from ticktape_kivy.widgets import Button, Column, Panel, Row, Scroll, Text, TextField
from ticktape_kivy.widgets.layout import backdrop

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_WIDTH = 500


@attrs.frozen
class Answer:
    text: str
    action: Callable[[], object] = lambda: None


class Dialog(Layer):
    """The last of `answers` is the main one. Each closes the dialog, and so does Escape."""

    def __init__(
        self,
        shell: "Shell",
        title: str,
        text: str = "",
        answers: Sequence[Answer] = (Answer("OK"),),
        body: Sequence[Widget] = (),
    ) -> None:
        super().__init__(shell)
        self.title, self.text = title, text
        self.about_error = False
        buttons = [Button(answer.text, partial(self.answer, answer)) for answer in answers]
        buttons[-1].restyle("primary")
        self.default = buttons[-1]
        words = [Text(text, colour=theme.MUTED)] if text else []
        content = Column(Text(title, theme.HEADING, bold=True), *words, *body, gap=12)
        self._scroll = Scroll(content, size_hint_y=None)
        self._panel = Panel(self._scroll, Row(*buttons), margin=24, gap=20, size_hint_x=None)
        self._panel.pos_hint = {"center_x": 0.5, "center_y": 0.5}
        backdrop(self._panel, theme.LINE, theme.PANEL_RADIUS, outline=1)
        with self.canvas:
            Color(*theme.faded(theme.WELL, 0.78))
            self._shade = Rectangle()
        self.add_widget(self._panel)
        self.bind(size=self._fit)
        content.bind(height=self._fit)

    def answer(self, answer: Answer) -> None:
        self.shell.dismiss(self)
        answer.action()

    def go_up(self) -> None:
        self.shell.dismiss(self)

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True

    def _fit(self, *_: object) -> None:
        self._shade.size = self.size
        self._panel.width = min(dp(_WIDTH), self.width - dp(2 * theme.MARGIN))
        self._scroll.height = min(self._scroll.content.height, max(0, self.height - dp(140)))


class Prompt(Dialog):
    """Asks for a line of text. `accept` returns a complaint to keep the dialog open, or None."""

    def __init__(
        self,
        shell: "Shell",
        title: str,
        text: str,
        verb: str,
        accept: Callable[[str], str | None],
        value: str = "",
        max_length: int = 200,
    ) -> None:
        self._confirm = Answer(verb)
        self._accept = accept
        self.field = TextField(value, entered=self._submit, max_length=max_length)
        self.complaint = Text("", theme.SMALL, theme.BAD)
        answers = Answer("Cancel"), self._confirm
        super().__init__(shell, title, text, answers, (self.field, self.complaint))
        self.default = self.field

    def focus_default(self) -> None:
        super().focus_default()
        self.field.select_all()

    def answer(self, answer: Answer) -> None:
        if answer is self._confirm:
            self._submit()
        else:
            super().answer(answer)

    def _submit(self) -> None:
        if complaint := self._accept(self.field.text):
            self.complaint.say(complaint)
        else:
            self.shell.dismiss(self)
