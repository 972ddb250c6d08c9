"""How a real game starts, and what follows its end: the result, and the ways on from it."""

from collections.abc import Sequence
from functools import partial
from math import inf

import attrs

from ticktape.engine import DataError, GameState
from ticktape.play.launch import Launch
from ticktape.play.listing import Scan
from ticktape.play.recording import Recording
from ticktape.replay.format import Header
from ticktape.replay.timeline import Timeline
from ticktape.scores.local import standing
from ticktape_ui.afterwards import NextGame
from ticktape_ui.pages.campaign import CampaignPage, Ending, conclude
from ticktape_ui.pages.duel import Duel
from ticktape_ui.pages.faults import report_failed_start
from ticktape_ui.pages.first_header import as_begun_now
from ticktape_ui.pages.game_page import Phase
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.recorded import UNCOUNTED, RecordedPage
from ticktape_ui.pages.result import Result, best_to_beat
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.share import SharePage
from ticktape_ui.sound import cues

_MOST_WORDED = 5


def start_game(session: Session, launch: Launch, header: Header) -> "PlayPage | None":
    """In place of the page on top, unless the game fails to start."""
    header = as_begun_now(session, header, launch.rival)
    library, background = session.library, session.platform.background
    try:
        recording = Recording.start(
            library, header, launch.record, background=background, cache=session.seek_cache
        )
    except Exception as error:
        report_failed_start(session, header, error)
        return None
    duel = Duel(session.platform.home, header, launch.rival) if launch.rival else None
    if duel:
        duel.keep()
    session.replace(page := PlayPage(session, recording, launch, duel))
    return page


def play_from(session: Session, timeline: Timeline, position: int) -> None:
    background = session.platform.background
    recording = Recording.branch(session.library, timeline, position, background=background)
    session.open(PlayPage(session, recording))
    session.say(UNCOUNTED)


class PlayPage(RecordedPage):
    """With no `launch`, it starts in the middle of a game."""

    def __init__(
        self,
        session: Session,
        recording: Recording,
        launch: Launch | None = None,
        duel: Duel | None = None,
    ) -> None:
        super().__init__(session, recording)
        again = launch.again() if launch else recording.again()
        self._again, self._duel = Launch.against(duel.ghost.log) if duel else again, duel
        self._best: tuple[str, str] | None = None
        self._ending: Ending | None = None
        self._next: NextGame | None = None
        if duel:
            self.race([duel.ghost])
        if self._moves_by_itself and not session.platform.graphics:
            self.hold_s = inf  # Ready could not show the board.
        elif launch is None:
            self.count_down()

    @property
    def tally(self) -> Sequence[tuple[str, str]]:
        return [*(self._duel.tally if self._duel else ()), *super().tally]

    @property
    def remarks(self) -> Sequence[Note]:
        return [one for one in self._ending.parts if isinstance(one, Note)] if self._ending else ()

    @property
    def footnote(self) -> str:
        return self.session.scores.status

    def enter(self) -> None:
        super().enter()
        if self.result is not None:
            self._look_up()
        elif not self.standings.ghosts.all:
            self.work(self.session.library.scan(), self._show_best)

    def close(self) -> None:
        super().close()
        if self._duel and (self.match.state.finished or not self.recording.path.exists()):
            self._duel.forget()

    def status(self) -> Sequence[tuple[str, str]]:
        return *super().status(), *filter(None, [None if self.result else self._best])

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        if self._has_played_out(elapsed_s):
            self._show_result()

    def company(self) -> Note:
        if self.result and self._duel:  # The result compares the whole of both games.
            return Note(f"Race against {self._duel.ghost.name}", "muted")
        return super().company()

    def commands(self) -> Sequence[Command]:
        if self.phase is Phase.PAUSED and self.recording.origin:
            resume, *others = super().commands()
            return resume, Command("Try the moment again", self._retry, "undo"), *others
        if self.phase is not Phase.RESULT:
            return super().commands()
        first, *others = *self._ways_on(), *self._ways_to_look_back(), *self._ways_out()
        worded = len(others) if len(others) < _MOST_WORDED else 2
        return (
            attrs.evolve(first, look="primary"),
            *others[:worded],
            *(attrs.evolve(one, icon_only=True) for one in others[worded:]),
            Command("Report a bug", self._report, "bug", icon_only=True),
        )

    def back(self) -> None:
        if self.phase is Phase.ENDING:
            self._skip_the_end()
        else:
            super().back()

    def start_again(self) -> None:
        mode = self.game.mode_of(self.match.header.settings)
        if mode and mode.daily and not self._duel:  # Ready says that a second try does not count.
            self._get_ready(attrs.evolve(self._again, seed=self.match.header.seed))
        else:
            self._start(self._again)

    @property
    def _moves_by_itself(self) -> bool:
        return self.board.kind.shown_while_waiting and self.game.clocked

    def _ways_on(self) -> list[Command]:
        again = self._retry if self.recording.origin else self.start_again
        ways = [Command("Race again" if self._duel else "Play again", again, "again", ("f2",))]
        if self._next and not (self._duel or self.recording.origin):
            follow = partial(self._start, Launch(self._again.game, self._next.settings))
            ways = [Command(self._next.label, follow, "next", ("f2",))]
        if self._ending and (level := self._ending.next):
            ways.insert(0, Command("Next level", partial(self._get_ready, level), "next"))
        return [*self._rewinds(), *ways]

    def _ways_to_look_back(self) -> list[Command]:
        session, log = self.session, self.recording.log
        ways = [Command("Watch replay", lambda: session.watch(log()), "replays")]
        if self.board.kind.has_review and self.game.bots:
            ways.insert(0, Command("Review", lambda: session.review(log()), "hint"))
        if self._duel:
            return [Command("Send challenge", self._share, "share"), *ways]
        daily = self.result.commands(session) if self.result else []
        return [*daily, *ways, Command("Share", self._share, "share")]

    def _ways_out(self) -> list[Command]:
        session = self.session
        ways = [Command("Menu", session.go_home, "home")]
        if self._ending and any(isinstance(page, CampaignPage) for page in session.pages[-2:]):
            ways = [Command("Map", session.back, "flag")]
        return ways + (
            [Command("Quit", leave, "close")] if (leave := session.platform.quit) else []
        )

    def _start(self, launch: Launch) -> None:
        try:
            header = self.session.scores.extended(launch).header()
        except DataError as error:
            self.session.tell("This game cannot be started", str(error))
        else:
            if (page := start_game(self.session, launch, header)) and self._moves_by_itself:
                page.count_down()

    def _get_ready(self, launch: Launch) -> None:
        self.session.back()
        self.session.get_ready(launch)

    def _retry(self) -> None:
        self.session.replace(PlayPage(self.session, self.recording.retried()))

    def _share(self) -> None:
        log = self.recording.log()
        self.session.open(SharePage(self.session, log, as_challenge=self._duel is not None))

    def _show_best(self, scan: Scan) -> None:
        self._best = best_to_beat(self.session, self.match.header, scan)

    def _show_result(self) -> None:
        state = self.match.state
        self.result = Result.of(self.board.outcome() or state.status.capitalize(), self.game, state)
        self._ending = conclude(self.session, self.match.header, state)
        self._next = self.board.ask(lambda one: one.next_game(state), None)
        self.session.be_wary()
        self._look_up()

    def _look_up(self) -> None:
        """What takes a while. Leaving the page cancels it."""
        if self.result and self.result.standing is None:
            self.work(self.session.library.scan(), self._show_standing, as_it_grows=True)
        if self._duel and not self._duel.headline:
            self.work(self._duel.ghost.last_state(self.session.seek_cache), self._compare)

    def _compare(self, last: GameState) -> None:
        if self.result and self._duel:
            self._duel.judge(self.match.state, last)
            self.result = attrs.evolve(self.result, headline=self._duel.headline)

    def _show_standing(self, scan: Scan) -> None:
        if self.result is None or self.result.standing is not None:
            return
        found = standing(scan.listings, self.recording.path, *self.session.scores.pools(self.game))
        self.result = attrs.evolve(self.result, standing=found)
        if found and found.is_best:
            self.session.speaker.play(cues.NEW_BEST)
