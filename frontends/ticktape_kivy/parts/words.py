"""Parts that only say something, and buttons."""

from collections.abc import Hashable
from typing import Any

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.fonts import MONOSPACED
from ticktape_kivy.parts.base import INKS, PartView
from ticktape_kivy.widgets import Button, Column, Icon, Panel, Row, Text
from ticktape_kivy.widgets.logo import LogoMark
from ticktape_ui import theme
from ticktape_ui.pages.parts import Command, Facts, Logo, Note

_SIZES = {"small": theme.SMALL + 1, "body": theme.BODY, "title": theme.TITLE - 4}
_CODE_LINE = 19
_FIGURES_HEIGHT = 72


class CommandView(PartView[Command]):
    @staticmethod
    def shape(part: Command) -> Hashable:
        return part.icon_only, part.icon is None

    def build(self, part: Command) -> Button:
        text = "" if part.icon_only else part.label
        return Button(text, self._run, icon=part.icon, fit=self.beside)

    def update(self, part: Command) -> None:
        self.widget.name, self.widget.disabled = part.label, part.run is None
        self.widget.label.say("" if part.icon_only else part.label)
        self.widget.restyle(part.look)
        if part.icon:
            self.widget.show_icon(part.icon)

    def _run(self) -> None:
        if self.part.run is not None:
            self.part.run()


class NoteView(PartView[Note]):
    @staticmethod
    def shape(part: Note) -> Hashable:
        return part.size, part.centred, part.icon

    def build(self, part: Note) -> Widget:
        if part.size == "code":
            line: dict[str, Any] = {"size_hint_y": None, "height": dp(_CODE_LINE), "strip": False}
            self.text = Text("", theme.SMALL, single_line=True, font=MONOSPACED, **line)
        else:
            side = "center" if part.centred else "left"
            self.text = Text("", _SIZES[part.size], halign=side, bold=part.size == "title")
        if part.icon is None:
            return self.text
        row = Row(Icon(part.icon, 16, INKS[part.tone]), self.text, tall=0)
        row.bind(minimum_height=row.setter("height"))
        return row

    def update(self, part: Note) -> None:
        self.text.say(part.text)
        is_ticked = part.icon and part.tone == "good"  # Only what is wrong should catch the eye.
        self.text.color = INKS["plain" if is_ticked else part.tone]


class FactsView(PartView[Facts]):
    @staticmethod
    def shape(part: Facts) -> Hashable:
        return part.large

    def build(self, part: Facts) -> Widget:
        return Row(tall=_FIGURES_HEIGHT) if part.large else Column()

    def update(self, part: Facts) -> None:
        if part.large:
            self.widget.hold(*(_figure(*pair, first=not at) for at, pair in enumerate(part.pairs)))
        else:
            lines = [_fact(*pair) for pair in part.pairs]
            for line, icon in zip(lines, part.icons, strict=False):
                face = Icon(icon, 20) if icon else Widget(size_hint_x=None, width=dp(20))
                line.add_widget(face, index=len(line.children))
            self.widget.hold(*lines)


class LogoView(PartView[Logo]):
    def build(self, part: Logo) -> Widget:
        return Row(LogoMark(72), Text(part.name, theme.DISPLAY, bold=True), tall=80, gap=20)


def _fact(name: str, meaning: str) -> Row:
    term = Text(name, theme.BODY - 1, theme.ACCENT, bold=True, size_hint_x=0.55)
    line = Row(term, Text(meaning, theme.BODY - 1), tall=0)
    line.bind(minimum_height=line.setter("height"))
    return line


def _figure(name: str, value: str, *, first: bool) -> Panel:
    ink = theme.ACCENT if first else theme.TEXT
    return Panel(
        Text(
            value,
            theme.BODY if Window.width < dp(520) else theme.HEADING + 2,
            ink,
            single_line=True,
            bold=True,
            halign="center",
        ),
        Text(name, theme.SMALL, theme.MUTED, single_line=True, halign="center", size_hint_y=0.6),
        fill=True,
        gap=0,
        padding=(dp(2), dp(10)),
    )
