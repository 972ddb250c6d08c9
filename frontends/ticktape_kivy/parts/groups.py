"""Parts that hold others, and which widget serves which part."""

from collections.abc import Hashable
from typing import Any

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from ticktape_kivy.parts import fields, words
from ticktape_kivy.parts.base import PartsIn, PartView
from ticktape_kivy.parts.drawing import DrawingView
from ticktape_kivy.parts.qr_code import QrCodeView
from ticktape_kivy.parts.rows import RowsView
from ticktape_kivy.widgets import Column, Icon, Panel, Row, Text, heading
from ticktape_kivy.widgets.progress import ProgressBar
from ticktape_ui import theme
from ticktape_ui.pages import parts

_SIDE_BY_SIDE_FROM = 868


class SectionView(PartView[parts.Section]):
    @staticmethod
    def shape(part: parts.Section) -> Hashable:
        return part.title, part.boxed, parts.fills(part.parts)

    def build(self, part: parts.Section) -> Widget:
        fill, untitled = parts.fills(part.parts), not part.title
        nested = all(isinstance(one, parts.Section) and one.boxed for one in part.parts)
        roomy = nested or (untitled and part.boxed)
        listed = all(isinstance(one, parts.Note) for one in part.parts)
        gap = theme.MARGIN if roomy else 2 if listed else theme.GAP / 2 if untitled else theme.GAP
        self._held = PartsIn(Column(gap=gap, fill=fill), self.maker)
        title = [] if untitled else [heading(part.title)]
        if not part.boxed:
            return Column(*title, self._held.holder, fill=fill) if title else self._held.holder
        for label in title:
            label.padding = dp(theme.GAP), 0
        margin = theme.GAP if fill else 28 if untitled else theme.MARGIN
        return Panel(*title, self._held.holder, fill=fill, margin=margin)

    def show(self, part: parts.Section) -> None:
        self._held.show(part.parts)


class LineView(PartView[parts.Line]):
    @staticmethod
    def shape(part: parts.Line) -> Hashable:
        return part.wraps

    def build(self, part: parts.Line) -> Widget:
        holder = Column(gap=theme.GAP) if part.wraps else Row()
        self._held = PartsIn(holder, self.maker)
        return holder

    def show(self, part: parts.Line) -> None:
        self._held.show(part.parts)
        if part.wraps:
            stacked = self.widget.width < dp(_SIDE_BY_SIDE_FROM)
            tight = stacked and not isinstance(part.parts[0], parts.Section)
            self.widget.orientation = "vertical" if stacked else "horizontal"
            self.widget.spacing = dp(theme.GAP if tight else theme.MARGIN)
            for child in self.widget.children:
                child.pos_hint = {"top": 1}


class PlaceholderView(PartView[parts.Placeholder]):
    @staticmethod
    def shape(part: parts.Placeholder) -> Hashable:
        return part.icon, part.progress is None, bool(part.commands)

    def build(self, part: parts.Placeholder) -> Widget:
        self._words = Text("", theme.BODY, theme.MUTED, halign="center")
        self._bar = ProgressBar()
        self._buttons = PartsIn(Row(fit=True, pos_hint={"center_x": 0.5}), self.maker)
        held = [self._words, *[self._buttons.holder] * bool(part.commands)]
        if part.icon:
            held.insert(0, Icon(part.icon, 44, theme.LINE, size_hint=(1, None), height=dp(52)))
        if part.progress is not None:
            held.append(self._bar)
        middle = AnchorLayout(padding=dp(2 * theme.MARGIN))
        middle.add_widget(Column(*held, gap=theme.MARGIN, size_hint_max_x=dp(560)))
        return middle

    def show(self, part: parts.Placeholder) -> None:
        self._words.say(part.text)
        self._bar.show(part.progress or 0)
        self._buttons.show(part.commands)


_VIEWS: dict[type, type[PartView[Any]]] = {
    parts.Command: words.CommandView,
    parts.Note: words.NoteView,
    parts.Facts: words.FactsView,
    parts.Logo: words.LogoView,
    parts.QrCode: QrCodeView,
    parts.Choice: fields.ChoiceView,
    parts.Toggle: fields.ToggleView,
    parts.Percent: fields.PercentView,
    parts.Entry: fields.EntryView,
    parts.Stepper: fields.StepperView,
    parts.Rows: RowsView,
    parts.Placeholder: PlaceholderView,
    parts.Drawing: DrawingView,
    parts.Section: SectionView,
    parts.Line: LineView,
}


def parts_in(holder: Row | Column, *, stretched: bool = False) -> PartsIn:
    return PartsIn(holder, lambda part: _VIEWS[type(part)], stretched=stretched)
