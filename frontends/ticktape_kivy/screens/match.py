"""A match: the board under its status line, with a lesson's words, the pause menu or the result."""

from collections.abc import Sequence
from typing import Any, TypeVar

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.widget import Widget

from ticktape_kivy.parts.base import INKS
from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen, primary_of
from ticktape_kivy.screens.result import ResultPanel
from ticktape_kivy.widgets import Column, Panel, Row, Scroll, Text
from ticktape_kivy.widgets.layout import centre_within
from ticktape_kivy.widgets.scenes import BoardWidget
from ticktape_kivy.widgets.status_line import StatusLine
from ticktape_ui import theme
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.parts import Command

PageT = TypeVar("PageT", bound=MatchPage)

_COMPANY_HEIGHT = 24
_LESSON_HEIGHT = 84
_WIDEST_LESSON = 1000
_COUNT_SIZE = 64
_ABOVE_A_THUMB = 176
_WORDS_EVERY_S = 0.06


class MatchScreen(Screen[PageT]):
    def build(self) -> None:
        self.board = BoardWidget(self.page.touch, pos_hint={"x": 0, "y": 0})
        self.status, self._words_due_s = StatusLine(), 0.0
        self.stage = RelativeLayout()
        self.stage.add_widget(self.board)
        self._offers = parts_in(Row(fit=True, pos=(dp(theme.MARGIN), dp(_ABOVE_A_THUMB))))
        self._count = Text("", _COUNT_SIZE, theme.ACCENT, bold=True, fit=True)
        self._count.pos_hint = {"center_x": 0.5, "center_y": 0.6}
        self.stage.add_widget(self._offers.holder)
        self.stage.add_widget(self._count)
        self._corner = parts_in(Row(fit=True))
        self._title = Text(self.page.title, theme.HEADING, theme.MUTED, single_line=True, bold=True)
        bar = Row(self._corner.holder, self._title, self.status, tall=theme.BAR, gap=12)
        bar.padding = dp(theme.GAP), 0
        self._typing = parts_in(Column(padding=(dp(theme.GAP), 0)))
        self._company = Text("", theme.SMALL + 1, single_line=True, halign="center")
        company = [Row(self._company, tall=_COMPANY_HEIGHT)] if self.page.company().text else []
        self.sheet = Column(bar, *company, self.stage, self._typing.holder, fill=True, gap=0)
        self.add_widget(self.sheet)

    def arrange(self) -> None:
        self._title.opacity = 0 if self.narrower_than(760) else 1
        self.page.resized(int(self.width), int(self.height))

    def refresh(self) -> None:
        page = self.page
        self.board.show(page.board_in_sight())
        now_s, is_running = self.app.now_s, page.match.running
        if now_s >= self._words_due_s or not is_running:
            self._words_due_s = now_s + _WORDS_EVERY_S * is_running
            self._show_words()

    def _show_words(self) -> None:
        page = self.page
        self._title.say(page.title)
        self._corner.show([page.corner()])
        self._typing.show(page.typing_in_sight())
        self._count.say(page.count)
        self._offers.show(page.offers())
        self.status.show(page.status())
        company = page.company()
        self._company.say(company.text)
        self._company.color = INKS[company.tone]

    def on_key(self, press: KeyPress) -> bool:
        if not self.page.takes_game_keys or self.typing() is not None:
            return super().on_key(press)
        if not self.app.key_down(press):  # Only Tab is left over, and only for typing a move.
            self.focus.give(next((one for one in self.focus.controls() if one.takes_text), None))
        return True

    def offer(self, scope: Widget, default: Any) -> None:
        """Keep the focus within `scope`."""
        self.focus.give(None)
        self.focus.scope, self.default = scope, default
        self.focus_default()


class LessonScreen(MatchScreen[LessonPage]):
    def build(self) -> None:
        super().build()
        self._heading = Text("", theme.SMALL, theme.ACCENT, bold=True)
        self._words = Text("", theme.BODY + 2)
        self._narration = Column(self._heading, self._words, gap=2)
        self._command = parts_in(Row(fit=True))
        self._row = Row(self._narration, self._command.holder, gap=theme.MARGIN)
        strip = Column(Panel(self._row, padding=(dp(20), dp(theme.GAP))))
        centre_within(strip, _WIDEST_LESSON, top=theme.GAP, bottom=theme.GAP)
        self.sheet.add_widget(strip)

    def refresh(self) -> None:
        self._heading.say(self.page.heading.upper())
        self._words.say(self.page.words)
        self._row.height = max(dp(_LESSON_HEIGHT), self._narration.height)
        self._command.show(self.page.commands())
        if primary_of(self._command) is not self.default:
            self.offer(self._row, primary_of(self._command))
        super().refresh()


class PlayScreen(MatchScreen[GamePage]):
    def build(self) -> None:
        super().build()
        self._phase = Phase.RUNNING
        self.panel: _PausePanel | ResultPanel | None = None

    def refresh(self) -> None:
        if self.page.phase is not self._phase:
            self._phase = self.page.phase
            self._change_panel()
        self._fill_panel()
        super().refresh()

    def _fill_panel(self) -> None:
        if isinstance(self.panel, _PausePanel):
            self.panel.show(self.page.commands())
        elif self.panel is not None and self.page.result:
            self.panel.show(self.page, self.page.result)

    def _change_panel(self) -> None:
        page = self.page
        if self.panel is not None:
            self.panel.parent.remove_widget(self.panel)
        self.panel = None
        if self._phase is Phase.PAUSED:
            self.panel = _PausePanel(page.heading, aside=not page.board_hidden)
            self.stage.add_widget(self.panel)
        elif self._phase is Phase.RESULT:
            self.panel = ResultPanel()
            self.panel.width = self.width
            self.sheet.add_widget(self.panel)
            if not self.app.preferences.reduced_motion:
                self.panel.opacity = 0
                Animation(opacity=1, duration=theme.TRANSITION_S).start(self.panel)
        if self.panel is None:
            self.offer(self, None)
        else:
            self._fill_panel()
            self.offer(self.panel, primary_of(self.panel.commands))


class _PausePanel(AnchorLayout):
    """In the middle, or else `aside`, to leave the board in sight."""

    def __init__(self, heading: str, *, aside: bool) -> None:
        super().__init__(anchor_x="left" if aside else "center", padding=dp(theme.MARGIN))
        self.commands = parts_in(Column())
        title = Text(heading, theme.TITLE, bold=True, halign="center")
        self._least_width = dp(232 if aside else 320)
        self._scroll = Scroll(Column(title, self.commands.holder), size_hint_y=None)
        self._panel = Panel(self._scroll, size_hint_x=None, width=self._least_width)
        self.add_widget(self._panel)
        self.bind(size=self._fit)
        self._scroll.content.bind(height=self._fit)

    def show(self, commands: Sequence[Command]) -> None:
        self.commands.show(commands)
        self._fit()

    def _fit(self, *_: object) -> None:
        margins = dp(2 * theme.MARGIN)
        wanted = (view.widget.fitting_width + margins for view in self.commands.views)
        self._panel.width = min(max((self._least_width, *wanted)), self.width - margins)
        self._scroll.height = min(self._scroll.content.height, self.height - margins)

    def on_touch_down(self, touch: Any) -> bool:
        return super().on_touch_down(touch) or self._panel.collide_point(*touch.pos)
