"""The life of a real game: waiting, running, paused, ended or crashed, and always recorded."""

from collections.abc import Sequence
from math import inf

import attrs

from ticktape.engine import DataError, GameState
from ticktape.play.ghosts import Ghost
from ticktape.play.launch import Launch, new_meta
from ticktape.play.listing import Scan
from ticktape.play.match import Crash, Match
from ticktape.play.racing import Finish, name_of_player
from ticktape.play.recording import Recording
from ticktape.replay.format import Header
from ticktape.scores.local import standing
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import (
    ask_for_report,
    report_crash,
    report_failed_start,
    tell_of_crash,
)
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.help import HelpPages, keys_table
from ticktape_ui.pages.options import OptionsPage
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.result import Result
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.share import SharePage
from ticktape_ui.sound import cues
from ticktape_ui.standings import duel_headline, finish_text

_HOLD_AFTER_PAUSE_S = 0.5
_HOLD_IN_THE_MIDDLE_S = 1.5


def start_game(session: Session, launch: Launch, header: Header) -> "PlayPage | None":
    """In place of the page on top, unless the game fails to start."""
    header = attrs.evolve(header, meta=new_meta(header.game))
    background = session.platform.background
    try:
        recording = Recording.start(session.library, header, launch.record, background=background)
    except Exception as error:
        report_failed_start(session, header, error)
        return None
    session.replace(page := PlayPage(session, recording, launch))
    return page


class PlayPage(GamePage):
    """With no `launch`, it starts in the middle of a game."""

    match: Match

    def __init__(self, session: Session, recording: Recording, launch: Launch | None = None):
        super().__init__(session, recording.match, title_of(recording.match.header))
        self.recording = recording
        self._again = launch.again() if launch else recording.again()
        self._moves_by_itself = self.board.kind.shown_while_waiting and self.game.clocked
        self._warning: str | None = None
        self._over_for_s = 0.0
        self._begun = False
        self._ghost: Ghost | None = None
        self._comparison = ""
        if launch and launch.rival:
            self._ghost = Ghost(name_of_player(launch.rival.header), launch.rival)
            self.race([self._ghost])
        if self._moves_by_itself and not session.platform.graphics:
            self.hold_s = inf  # Ready could not show the board.
        elif self._moves_by_itself and launch is None:
            self.hold_s = _HOLD_IN_THE_MIDDLE_S

    @property
    def phase(self) -> Phase:
        if self.match.crash:
            return Phase.CRASHED
        if self.match.state.finished:
            return Phase.ENDING if self.result is None else Phase.RESULT
        return Phase.PAUSED if self.match.paused else Phase.RUNNING

    @property
    def board_hidden(self) -> bool:
        return self.phase is Phase.PAUSED and not self.board.kind.shown_while_paused

    def enter(self) -> None:
        super().enter()
        if not self._begun:
            self._begun = True
            self.press_held_keys()
            if self.recording.remark:
                self.session.warn(self.recording.remark)
        if self.result is not None and self.result.standing is None:
            self.work(self.session.library.scan(), self._show_standing)
        if self.result is not None and self._ghost and not self._comparison:
            self.work(self._ghost.last_state(), self._compare)

    def close(self) -> None:
        self._stop_recording()

    def frame(self, elapsed_s: float) -> None:
        if self.hold_s == inf and self.host.has_sent:  # A click or a typed move starts it too.
            self.hold_s = 0
        super().frame(elapsed_s)
        match, session = self.match, self.session
        if session.page is not self:
            return
        if match.warning != self._warning:
            self._warning = match.warning
            if self._warning:
                session.warn(f"{self._warning} Play goes on.")
        if match.crash and not match.closed:
            self._stop_recording()
            answers = Answer("Menu", session.go_home), Answer("New game", self._start_again)
            tell_of_crash(session, match.crash, match.header, match.log_bytes(), answers)
        elif self.phase is Phase.ENDING:
            self._stop_recording()
            self._over_for_s += elapsed_s
            if self._over_for_s >= self.board.kind.result_delay_s:
                self._show_result()

    def view_failed(self, error: Exception) -> None:
        if self.match.closed:
            crash, log = Crash(error, in_view=True), self.recording.log()
            report_crash(self.session, crash, log.header, log.entries)
        else:
            super().view_failed(error)

    def message(self) -> Note:
        if self.phase is Phase.PAUSED:
            return Note("")
        return Note("Press a key to start.", "accent") if self.hold_s == inf else super().message()

    def company(self) -> Note:
        if self.result and self._ghost:  # The result compares the whole of both games.
            return Note(f"Race against {self._ghost.name}", "muted")
        return super().company()

    def corner(self) -> Command:
        faces = {Phase.RUNNING: ("Pause", "pause"), Phase.PAUSED: ("Resume", "play")}
        label, icon = faces.get(self.phase, ("Back", "back"))
        return Command(label, self.back, icon, icon_only=True)

    @property
    def footnote(self) -> str:
        return "  ".join(filter(None, [self._comparison, self.session.scores.status]))

    def commands(self) -> Sequence[Command]:
        session = self.session
        report = Command("Report a bug", self._report, "bug")
        if self.phase is Phase.PAUSED:
            return (
                Command("Resume", self.resume, "play", ("p", "pause"), "primary"),
                Command("New game", self.restart, "again", ("f2",)),
                Command("Options", lambda: session.open(OptionsPage(session)), "options"),
                Command("Help", lambda: session.open(HelpPages(session, self.game)), "help"),
                report,
                Command("Leave for now", session.go_home, "home"),
            )
        if self.phase is Phase.RESULT:
            again = "Race again" if self._ghost else "Play again"
            return (
                Command(again, self.restart, "again", ("f2",), "primary"),
                Command("Watch replay", lambda: session.watch(self.recording.log()), "replays"),
                Command("Share", self._share, "share"),
                Command("Menu", session.go_home, "home"),
                *([Command("Quit", leave, "close")] if (leave := session.platform.quit) else []),
                attrs.evolve(report, icon_only=True),
            )
        return ()

    def shortcuts(self) -> Sequence[Command]:
        keys = Command("Keys", self._show_keys, keys=("f1", "?"))
        if self.phase is not Phase.RUNNING:
            return *super().shortcuts(), keys
        pause = Command("Pause", self.pause, keys=("p", "pause"))
        return keys, Command("New game", self.restart, keys=("f2",)), pause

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
        elif self.phase is Phase.ENDING:
            self._over_for_s = inf
        else:
            super().back()

    def pause(self) -> None:
        if self.match.running:
            self.let_go()
            self.match.pause()

    def resume(self) -> None:
        self.hold_s = max(self.hold_s, _HOLD_AFTER_PAUSE_S * self._moves_by_itself)
        self.match.resume()
        self.press_held_keys()

    def restart(self) -> None:
        if self.phase not in (Phase.RUNNING, Phase.PAUSED):
            self._start_again()
            return
        keep = Answer("Keep playing", self.resume if self.match.running else lambda: None)
        self.pause()
        text = "This one stays in Replays, where you can continue it."
        answers = Answer("New game", self._start_again), keep
        self.session.ask(Dialog("Start a new game?", text, answers, cancelled=keep.action))
        self.session.be_wary()

    def _start_again(self) -> None:
        try:
            header = self.session.scores.extended(self._again).header()
        except DataError as error:
            self.session.tell("This game cannot be started", str(error))
        else:
            start_game(self.session, self._again, header)

    def _report(self) -> None:
        ask_for_report(self.session, self.match.header, self.match.log_bytes())

    def _share(self) -> None:
        self.session.open(SharePage(self.session, self.recording.log()))

    def _show_keys(self) -> None:
        self.pause()
        self.session.ask(Dialog("Keys", parts=[keys_table(self.key_map)]))

    def _stop_recording(self) -> None:
        if not self.match.closed:
            self.recording.close()
            if self.match.state.finished:
                self.session.scores.submit(self.recording.path)

    def _show_result(self) -> None:
        state = self.match.state
        self.result = Result(self.board.outcome() or state.status.capitalize(), state.score)
        self.session.be_wary()
        self.work(self.session.library.scan(), self._show_standing, as_it_grows=True)
        if self._ghost:
            self.work(self._ghost.last_state(), self._compare)

    def _compare(self, last: GameState) -> None:
        if self.result and self._ghost:
            own, name, theirs = Finish.of(self.match.state), self._ghost.name, Finish.of(last)
            self.result = attrs.evolve(self.result, headline=duel_headline(own, name, theirs))
            self._comparison = (
                f"You: {finish_text(own, self.game)}. {name}: {finish_text(theirs, self.game)}."
            )

    def _show_standing(self, scan: Scan) -> None:
        if self.result is None or self.result.standing is not None:
            return
        found = standing(scan.listings, self.recording.path, *self.session.scores.pools(self.game))
        self.result = attrs.evolve(self.result, standing=found)
        if found and found.is_best:
            self.session.speaker.play(cues.NEW_BEST)
