"""A game that is recorded, up to its end: counting down, running, paused, rewound or crashed."""

from collections.abc import Sequence
from math import ceil, inf
from typing import ClassVar

import attrs

from ticktape.play.match import Crash, Match
from ticktape.play.recording import Recording
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import ask_for_report, report_crash, tell_of_crash
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.session import Session
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.rewinding import REWIND_S, Rewinder
from ticktape_ui.sound import cues

UNCOUNTED = "From here on, this game sets no record."

_COUNT_FROM, _BEAT_S = 3, 0.5


class RecordedPage(GamePage):
    corners: ClassVar = {Phase.RUNNING: ("Pause", "pause"), Phase.PAUSED: ("Resume", "play")}
    match: Match

    def __init__(self, session: Session, recording: Recording) -> None:
        super().__init__(session, recording.match, title_of(recording.match.header))
        self.recording = recording
        self._rewinder = Rewinder(self.board)
        self._warning: str | None = None
        self._begun = self._counting = False

    def start_again(self) -> None:
        """A new game in place of this one."""
        raise NotImplementedError

    @property
    def phase(self) -> Phase:
        if self.match.crash:
            return Phase.CRASHED
        if self.match.state.finished:
            return Phase.ENDING if self.result is None else Phase.RESULT
        return Phase.PAUSED if self.match.paused else Phase.RUNNING

    @property
    def board_hidden(self) -> bool:
        if self.phase is Phase.PAUSED:
            return not self.board.kind.shown_while_paused
        kind = self.board.kind
        return self._counting and not (kind.shown_while_waiting or issubclass(kind, PlainPresenter))

    @property
    def takes_game_keys(self) -> bool:
        return self.match.running and not self.board_hidden

    def count_down(self) -> None:
        """Where the clock matters, the player gets time to find their place."""
        if self.game.clocked and self.hold_s != inf:
            self.hold_s, self._counting = _COUNT_FROM * _BEAT_S, True

    def banner(self) -> str:
        shown = self._counting and self.match.running and not self._rewinder.running_backward
        return str(ceil(self.hold_s / _BEAT_S)) if shown else ""

    def enter(self) -> None:
        super().enter()
        self.match.set_pace(self.session.preferences.computer_pace)
        if not self._begun:
            self._begun = True
            self.press_held_keys()
            if self.recording.remark:
                self.session.warn(self.recording.remark)

    def close(self) -> None:
        self._stop_recording()
        self.session.library.drop_if_empty(self.recording.path)

    def frame(self, elapsed_s: float) -> None:
        if self.hold_s == inf and self.host.has_sent:  # A click or a typed move starts it too.
            self.hold_s = 0
        super().frame(elapsed_s)
        if self.session.page is not self:
            return
        self._counting = self._counting and self.hold_s > 0
        if self._rewinder.running_backward:
            self._rewinder.run_backward(elapsed_s)
            self.count_down()
        elif not self.standings.ghosts.all:  # A rival cannot be wound back.
            self._rewinder.watch(self.match.position)
        was, self.board.banner = self.board.banner, self.banner()
        if self.board.banner not in (was, ""):
            self.session.speaker.play(cues.CLICK)
        self._tell_of_trouble()
        if self.match.state.finished:
            self._stop_recording()

    def view_failed(self, error: Exception) -> None:
        if self.match.closed:
            crash, log = Crash(error, in_view=True), self.recording.log()
            report_crash(self.session, crash, log.header, log.entries)
        else:
            super().view_failed(error)

    def message(self) -> Note:
        if self.phase is Phase.PAUSED:
            return Note("")
        words = "Press a key to start." if self.hold_s == inf else self.board.banner
        return Note(words, "accent") if words else super().message()

    def offers(self) -> Sequence[Command]:
        if self.phase is not Phase.RUNNING:
            return ()
        if self._rewinder.running_backward:
            return [Command("Rewinding…", lambda: None, "rewind", look="primary")]
        return [attrs.evolve(one, look="primary") for one in self._rewinds()]

    def commands(self) -> Sequence[Command]:
        if self.phase is not Phase.PAUSED:
            return ()
        return (
            Command("Resume", self.resume, "play", ("p", "pause"), "primary"),
            *self._rewinds(),
            Command("New game", self.restart, "again", ("f2",)),
            *self._options_and_help(),
            Command("Report a bug", self._report, "bug"),
            Command("Leave for now", self.session.go_home, "home"),
        )

    def shortcuts(self) -> Sequence[Command]:
        keys = self._keys()
        if self.phase is not Phase.RUNNING:
            return *super().shortcuts(), keys
        pause = Command("Pause", self.pause, keys=("p", "pause"))
        return keys, Command("New game", self.restart, keys=("f2",)), pause, *self._rewinds()

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if self.phase is Phase.RUNNING and self.hold_s == inf and self.key_map.action_for(press):
            self.hold_s = 0
        return super().key_down(press, focused)

    def suspend(self) -> None:
        super().suspend()
        self.pause()

    def back(self) -> None:
        if self.phase is Phase.RUNNING:
            self.pause()
        elif self.phase is Phase.PAUSED:
            self.resume()
        else:
            super().back()

    def pause(self) -> None:
        if self.match.running:
            self.let_go()
            self.match.pause()

    def resume(self) -> None:
        self.match.resume()
        self.count_down()
        self.press_held_keys()

    def restart(self) -> None:
        if self.phase not in (Phase.RUNNING, Phase.PAUSED):
            self.start_again()
            return
        keep = Answer("Keep playing", self.resume if self.match.running else lambda: None)
        self.pause()
        text = "This one stays in Replays, where you can continue it."
        answers = Answer("New game", self.start_again), keep
        self.session.ask(Dialog("Start a new game?", text, answers, cancelled=keep.action))
        self.session.be_wary()

    def rewind(self) -> None:
        self.let_go()
        self.cancel_work()
        if "parent" not in self.match.header.meta:
            self.session.say(UNCOUNTED)
        point = self._rewinder.go_back()
        self.recording = self.recording.rewound(point.position, point.state)
        self.take_over(self.recording.match)
        self.title, self.result = title_of(self.match.header), None
        self.count_down()
        self.enter()
        self.press_held_keys()

    def _rewinds(self) -> list[Command]:
        rewind = Command(f"Rewind {REWIND_S} s", self.rewind, "rewind", ("backspace",))
        return [rewind] if self._rewinder.target else []

    def _report(self) -> None:
        ask_for_report(self.session, self.match.header, self.match.log_bytes())

    def _tell_of_trouble(self) -> None:
        match, session = self.match, self.session
        if match.warning != self._warning:
            self._warning = match.warning
            if self._warning:
                session.warn(f"{self._warning} Play goes on.")
        if match.crash and not match.closed:
            self._stop_recording()
            answers = Answer("Menu", session.go_home), Answer("New game", self.start_again)
            tell_of_crash(session, match.crash, match.header, match.log_bytes(), answers)

    def _stop_recording(self) -> None:
        if not self.match.closed:
            self.recording.close()
            if self.match.state.finished:
                self.session.scores.submit(self.recording.path)
