"""The viewer: the game's own view, fed by a timeline."""

from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.relativelayout import RelativeLayout

from ticktape.play.catalogue import describe_header
from ticktape.play.match import Crash
from ticktape.play.playback import Playback
from ticktape.play.recording import Recording, report_crash
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape.replay.writer import encode, encode_note
from ticktape_ui import theme
from ticktape_kivy.board import Board
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.screens.base import Screen, top_bar
from ticktape_kivy.screens.dialog import Dialog
from ticktape_kivy.screens.resuming import picked_up
from ticktape_kivy.screens.viewer.inspector import Inspector
from ticktape_kivy.screens.viewer.legend import legend
from ticktape_kivy.screens.viewer.overlay import Overlay
from ticktape_kivy.screens.viewer.transport import Transport
from ticktape_kivy.status_line import StatusLine
from ticktape_kivy.view import Host, Role
from ticktape_kivy.widgets import Button, Column, Text

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_INSPECTOR_WIDTH = 320
_INSPECTOR_SHARE = 0.25
_LOUD_UP_TO_SPEED = 2
_REPEATING = ("left", "right", ",", ".", "pageup", "pagedown")
_FOCUS_KEYS = ("enter", "space", "up", "down", "left", "right", "pageup", "pagedown")


class ViewerScreen(Screen):
    def __init__(self, shell: "Shell", log: Log, at: int | None = None) -> None:
        super().__init__(shell)
        self.playback = Playback(Timeline(log), at)
        self.inspector: Inspector | None = None
        self.board = Board(
            Host(log.header, Role.WATCH, shell.preferences), self._report, pos_hint={"x": 0, "y": 0}
        )
        self.overlay = Overlay(self.playback)
        self.transport = Transport(self.playback, self.play_from_here)
        self.status = StatusLine()
        self._reported = False
        self._seats = _seats_with_secrets(self.playback)
        self._seat_button = Button("All hands", self._next_seat, fit=True)
        self._inspect = Button("", self._toggle_inspector, icon="inspect")
        self._title = Text(describe_header(log.header), theme.BODY, single_line=True, bold=True)
        bar = top_bar(
            self.go_up,
            self._title,
            self.status,
            *([self._seat_button] if self._seats else []),
            self._inspect,
            Button("", self._show_shortcuts, icon="help"),
        )
        bar.spacing = dp(theme.GAP)
        stage = RelativeLayout()
        stage.add_widget(self.board)
        stage.add_widget(self.overlay)
        self._body = BoxLayout(spacing=dp(theme.GAP))
        self._body.add_widget(stage)
        page = Column(bar, self._body, self.transport, fill=True, gap=0)
        page.padding = dp(theme.GAP), 0, dp(theme.GAP), dp(theme.GAP)
        self.add_widget(page)
        self._shortcuts = self.transport.actions | {
            "i": self._toggle_inspector,
            "v": self._next_seat,
            "p": self.play_from_here,
            "f1": self._show_shortcuts,
        }
        if log.warnings:
            shell.toast.warn(f"{log.source}: {log.warnings[0]}")

    def leave(self) -> None:
        self.board.rebuild()

    def arrange(self) -> None:
        self._body.orientation = "vertical" if self.upright else "horizontal"
        if self.inspector is not None:
            self.inspector.size_hint = (1, 0.6) if self.upright else (None, 1)
            wanted = max(dp(_INSPECTOR_WIDTH), _INSPECTOR_SHARE * self.width)
            self.inspector.width = min(wanted, self.width / 2)

    def suspend(self) -> None:
        self.playback.playing = False

    def frame(self, elapsed_s: float) -> None:
        playback, host = self.playback, self.board.host
        playback.advance(0 if self.transport.scrub_bar.dragging else elapsed_s)
        host.muted = playback.speed > _LOUD_UP_TO_SPEED
        self.board.follow(playback, elapsed_s * (playback.speed if playback.playing else 1))
        self.music = self.board.kind.music if playback.playing else None
        if self.board.view is not None:
            self.status.show(self.board.view.status(self.board.shown or playback.state))
        self._title.opacity = 1 if self._title.width > dp(90) else 0
        self.overlay.follow(with_inputs=host.seat is None)
        self.transport.follow()
        if self.inspector is not None:
            self.inspector.follow(elapsed_s)

    def recover(self, error: Exception) -> bool:
        if self._reported:
            return False
        self.board.give_up(error)
        return True

    def on_key(self, press: KeyPress) -> bool:
        if self.focus.control is not None and press.name == "escape":
            self.focus.give(None)
            return True
        action = self._shortcuts.get(press.name) or self._shortcuts.get(press.position)
        if action is None and self.board.offer_key(press.position):
            return True
        if action is None or (self.focus.control is not None and press.name in _FOCUS_KEYS):
            return super().on_key(press)
        if not press.repeat or press.name in _REPEATING:
            action()
        return True

    def play_from_here(self) -> None:
        playback = self.playback
        if playback.state.finished or playback.waiting:
            return
        playback.playing = False
        recording = Recording.branch(self.shell.library, playback.timeline, playback.position)
        self.shell.open(picked_up(self.shell, recording))

    def _toggle_inspector(self) -> None:
        if self.inspector is None:
            self.inspector = Inspector(self.playback)
            self._body.add_widget(self.inspector)
        else:
            self._body.remove_widget(self.inspector)
            self.inspector = None
        self._inspect.restyle("plain" if self.inspector is None else "chosen")
        self.arrange()

    def _next_seat(self) -> None:
        host = self.board.host
        order: list[int | None] = [None, *range(len(self._seats))]
        host.seat = order[(order.index(host.seat) + 1) % len(order)]
        self._seat_button.label.say("All hands" if host.seat is None else self._seats[host.seat])
        self.board.rebuild()

    def _show_shortcuts(self) -> None:
        self.shell.ask(Dialog(self.shell, "Buttons and keys", body=[legend()]))

    def _report(self, error: Exception) -> None:
        """The view has raised. The plain one carries on, and a report says where."""
        if self._reported:
            return
        self._reported = True
        log, position = self.playback.log, self.playback.position
        note = encode_note(Crash(error, log.event_at(position) if position else None).note())
        data = encode(log.header, log.entries_until(position)) + note
        where = report_crash(self.shell.library, log.header, data)
        self.shell.tell("The view has hit a bug", f"{type(error).__name__}: {error}\n\n{where}")


def _seats_with_secrets(playback: Playback) -> list[str]:
    """The seats' names, if the game looks different from one seat than from another."""
    game, state = playback.timeline.game, playback.timeline.state_at(0)
    seats = game.seats(state)
    views = {game.view(state, number) for number in range(len(seats))}
    return [seat.name[:12] for seat in seats] if len(views) > 1 else []
