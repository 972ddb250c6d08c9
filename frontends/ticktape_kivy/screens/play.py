"""A match on screen: the board, the status line, and the keys. Subclasses add what surrounds it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.relativelayout import RelativeLayout

from ticktape.engine import Notice
from ticktape.engine.events import RAW_KEY_PREFIX
from ticktape.play.match import Match
from ticktape_ui import theme
from ticktape_kivy.board import Board
from ticktape_kivy.key_map import KeyMap
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.play_host import PlayHost
from ticktape_kivy.screens.base import Screen, top_bar
from ticktape_kivy.status_line import StatusLine
from ticktape_kivy.widgets import Column, Text, TextField
from ticktape_kivy.widgets.buttons import is_wheel

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_RESIZE_SETTLES_S = 0.3
_DOWN_SINCE = "ticktape.down_since"


class PlayScreen(Screen):
    def __init__(self, shell: "Shell", match: Match, title: str, icon: str) -> None:
        super().__init__(shell)
        self.match = match
        self.host = PlayHost(match, shell.preferences, self.restart)
        self.board = Board(self.host, match.fail, pos_hint={"x": 0, "y": 0})
        self.status = StatusLine()
        self.stage = RelativeLayout()
        self.stage.add_widget(self.board)
        self.title = Text(title, theme.HEADING, theme.MUTED, single_line=True, bold=True)
        self.bar = top_bar(self.go_up, self.title, self.status, icon=icon)
        self.bar.padding = dp(theme.GAP), 0
        self.page = Column(self.bar, self.stage, fill=True, gap=0)
        self.add_widget(self.page)
        self.hold_s = 0.0
        """The clock stands still for this long, so that the player can find their place."""
        self._key_map = KeyMap(shell.preferences, match.game)
        self._held: dict[str, str] = {}
        self._notice: Notice | None = match.state.notice
        self._note_size = Clock.create_trigger(
            lambda _: match.note("resize", width=int(self.width), height=int(self.height)),
            _RESIZE_SETTLES_S,
        )
        self._frames = 0

    @property
    def halted(self) -> bool:
        """Whether the clock stands until the player says so."""
        return self.match.paused

    def restart(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        super().enter()
        self.host.preferences = self.shell.preferences
        self._key_map = KeyMap(self.shell.preferences, self.match.game)

    def leave(self) -> None:
        self._note_size.cancel()
        self.host.rest()
        self.board.rebuild()

    def close(self) -> None:
        self.match.close()

    def arrange(self) -> None:
        self.title.opacity = 0 if self.narrower_than(760) else 1
        self._note_size()

    def frame(self, elapsed_s: float) -> None:
        match, view = self.match, self.board.view
        # Making the view may take a while, and that time is not the player's.
        self._frames = self._frames + 1 if view is not None else 0
        self.hold_s = max(0.0, self.hold_s - elapsed_s) if self._frames > 1 else self.hold_s
        if self._frames > 1 and not self.hold_s and not self.halted:
            match.advance(elapsed_s)
        self.board.show(match.state, match.previous, match.blend, elapsed_s, paused=self.halted)
        self.music = self.board.kind.music if match.running else None
        if (view := self.board.view) is not None:
            self.status.show(view.status(match.state))
            self._word_notice(shown=view.shows_notices)
        self.host.poll()

    def recover(self, error: Exception) -> bool:
        if self.match.crash:
            return False
        self.board.give_up(error)
        return True

    def on_import(self, path: Path) -> None:
        """A game is not interrupted for it."""

    def on_key(self, press: KeyPress) -> bool:
        if not self.match.running or (self.typing() is not None and press.name != "escape"):
            return super().on_key(press)
        if not press.repeat:
            self.on_game_key(press, self._log_key(press))
        return True

    def on_game_key(self, press: KeyPress, bound: bool) -> None:
        """A key that was pressed, and logged, while the game ran."""
        if press.name == "escape":
            self.go_up()
        elif press.name == "tab" and not bound:
            fields = (
                control for control in self.focus.controls() if isinstance(control, TextField)
            )
            self.focus.give(next(fields, None))

    def on_key_up(self, press: KeyPress) -> None:
        action = self._held.pop(press.position, None)
        if action is None:  # It went down on the Ready screen.
            action = self._key_map.action_for(press)
        if action is not None and action not in self._held.values():
            self.match.release(action)

    def on_touch_down(self, touch: Any) -> bool:
        if touch.y < self.bar.y and not is_wheel(touch):
            touch.ud[_DOWN_SINCE] = Clock.get_time()
        self._note_touch("down", touch)
        return super().on_touch_down(touch)

    def on_touch_move(self, touch: Any) -> bool:
        self._note_touch("move", touch)
        return super().on_touch_move(touch)

    def on_touch_up(self, touch: Any) -> bool:
        self._note_touch("up", touch)
        return super().on_touch_up(touch)

    def pause(self) -> None:
        self._held.clear()
        self.host.rest()
        self.match.pause()

    def _log_key(self, press: KeyPress) -> bool:
        action, view = self._key_map.action_for(press), self.board.view
        bound = action is not None
        if action is None or (view is not None and view.takes_key(action)):
            action = RAW_KEY_PREFIX + press.name
        elif action in self._held.values():  # A second key for the same action is a new press.
            self.match.release(action)
        self._held[press.position] = action
        self.match.press(action)
        return bound

    def _note_touch(self, phase: str, touch: Any) -> None:
        if _DOWN_SINCE in touch.ud and self.board.width and self.board.height:
            held_s = Clock.get_time() - touch.ud[_DOWN_SINCE]
            left, bottom = self.board.to_window(*self.board.pos)
            across, up = (touch.x - left) / self.board.width, (touch.y - bottom) / self.board.height
            self.host.touched(phase, round(100 * across), round(100 * (1 - up)), held_s)

    def _word_notice(self, *, shown: bool) -> None:
        notice = self.match.state.notice
        if notice is not self._notice and notice is not None and not shown:
            self.shell.toast.say(self.match.game.explain(notice))
        self._notice = notice
