"""A game's result: a strip below the board, which stays in sight."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.uix.stacklayout import StackLayout

from ticktape_kivy.parts.base import INKS
from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.widgets import Column, Icon, Panel, Row, Text
from ticktape_kivy.widgets.layout import centre_within
from ticktape_ui import theme
from ticktape_ui.pages.game_page import GamePage
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.result import Result

_ICON_IN_LETTERS = 8  # With the margins. The buttons share the width by their words.
_WIDE_FROM = 720
_FIGURE_HEIGHT = 24


class ResultPanel(Column):
    """Where it is narrow, the commands that keep their words are over a row of icons."""

    def __init__(self) -> None:
        self.commands, self._icons = (parts_in(Row(), stretched=True) for _ in "12")
        self._buttons = Column(self.commands.holder)
        self._headline = Text("", bold=True, max_lines=2)
        self._points = Text("", theme.DISPLAY - 4, theme.ACCENT, fit=True, bold=True)
        self._unit = Text("", colour=theme.MUTED, fit=True)
        self._badge = Row(fit=True, padding=(0, 0, dp(theme.GAP), 0))
        top = Row(self._headline, self._badge, self._points, self._unit)
        self._figures = StackLayout(size_hint_y=None, height=0, spacing=(dp(20), 0))
        self._figures.bind(minimum_height=self._figures.setter("height"))
        self._footnote = Text("", theme.SMALL, theme.MUTED)
        words = Column(top, self._figures, self._footnote, gap=2, padding=(dp(4), 0))
        super().__init__(Panel(words, self._buttons, gap=12))
        centre_within(self, theme.PAGE, top=theme.GAP, bottom=theme.MARGIN)
        self._shown: object = None

    def show(self, page: GamePage, result: Result) -> None:
        wide = self.width >= dp(_WIDE_FROM)
        self._headline.font_size = dp(theme.HEADING if self.width < dp(900) else theme.TITLE - 2)
        self._points.font_size = dp(theme.DISPLAY - 4 if wide else theme.TITLE)
        labels = self._headline, self._points, self._unit, self._footnote
        for label, text in zip(
            labels, (result.headline, *result.points, page.footnote), strict=True
        ):
            label.say(text)
        shown = result.comparison, page.tally, page.remarks, wide
        if shown != self._shown:
            self._shown = shown
            self._show_figures(*shown)
        commands = page.commands()
        self._show_commands(commands, len(commands) if wide else page.worded_when_narrow(commands))

    def _show_figures(
        self, comparison: Note, tally: Sequence[tuple[str, str]], notes: Sequence[Note], wide: bool
    ) -> None:
        badge = [_remark(comparison, bold=True)] if comparison.text else []
        self._badge.hold(*badge * wide)
        self._figures.clear_widgets()
        for one in (*badge * (not wide), *map(_remark, notes), *map(_figure, tally)):
            self._figures.add_widget(one)

    def _show_commands(self, commands: Sequence[Command], cut: int) -> None:
        self.commands.show(commands[:cut])
        self._icons.show(commands[cut:])
        rows = [one.holder for one in (self.commands, self._icons) if one.views]
        if len(rows) != len(self._buttons.children):
            self._buttons.hold(*rows)
        for view in self.commands.views:
            if not view.part.icon_only:
                view.widget.size_hint_x = _ICON_IN_LETTERS + len(view.part.label)
        for view in self._icons.views:
            view.widget.show_text(False)
            view.widget.size_hint_x = 1


def _remark(note: Note, *, bold: bool = False) -> Row:
    ink = INKS[note.tone]
    icon = [Icon(note.icon, 20, ink)] if note.icon else []
    words = Text(note.text, theme.BODY - (not bold), ink, fit=True, bold=bold)
    return Row(*icon, words, gap=6, tall=_FIGURE_HEIGHT, fit=True)


def _figure(pair: tuple[str, str]) -> Row:
    label = Text(pair[0], theme.SMALL + 1, theme.MUTED, fit=True)
    return Row(label, Text(pair[1], fit=True, bold=True), gap=6, tall=_FIGURE_HEIGHT, fit=True)
