"""A race through one racer's ghost, for an onlooker or a racer who is done."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from ticktape.engine import Event
from ticktape.play.background import Job, in_one_step
from ticktape.play.computers import Move
from ticktape.play.ghosts import Ghost, Ghosts
from ticktape.replay.writer import encode
from ticktape.rooms.remote_race import RemoteRace
from ticktape_ui.host import Role
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.result import Result
from ticktape_ui.pages.rooms import race_wording
from ticktape_ui.pages.rooms.room_menu import ask_to_leave_race, race_commands
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


class _Followed:
    """A ghost as a `Playable` that takes no input."""

    paused, whole, seat = False, True, 0

    def __init__(self, ghost: Ghost) -> None:
        self.ghost, self._alone = ghost, Ghosts([ghost])
        self.header, self.game = ghost.log.header, ghost.log.header.game
        self.advance(0)

    def advance(self, elapsed_s: float) -> None:
        self._alone.advance(elapsed_s)
        ghost = self.ghost
        self.state, self.previous, self.blend = ghost.state, ghost.previous, ghost.blend
        self.running, self.position = not ghost.state.finished, ghost.position

    def log_bytes(self) -> bytes:
        return encode(self.header, self.ghost.log.runs)

    def hint(self) -> Job[Move]:
        return Job(in_one_step(tuple))

    def send(self, event: Event) -> None: ...

    def press(self, action: str) -> None: ...

    def release(self, action: str) -> None: ...

    def release_all(self) -> None: ...

    def note(self, kind: str, **details: Any) -> None: ...

    def fail(self, error: Exception, *, in_view: bool = False) -> None: ...

    def close(self) -> None: ...


class RaceWatchingPage(GamePage):
    """With no `seat`, it follows someone who is still racing."""

    corners: ClassVar = {
        Phase.RUNNING: ("Menu", "options"),
        Phase.PAUSED: ("Back to the race", "play"),
    }

    def __init__(self, session: Session, visit: Visit, race: RemoteRace, seat: int | None = None):
        if seat is None:
            seat = min(race.racers.values(), key=lambda one: (one.place, bool(one.stopped))).seat
        super().__init__(session, _Followed(race.ghosts[seat]), title_of(race.header))
        self.visit, self._race, self._seat = visit, race, seat
        self.host.role = Role.WATCH
        self._menu_open = False
        self.race([ghost for other, ghost in race.ghosts.items() if other != seat])

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.RESULT
        return Phase.PAUSED if self._menu_open else Phase.RUNNING

    @property
    def takes_game_keys(self) -> bool:
        return False

    @property
    def needs_typing(self) -> bool:
        return False

    @property
    def heading(self) -> str:
        return self.result.headline if self.result else "The race goes on"

    @property
    def footnote(self) -> str:
        return race_wording.results(self.visit, self._race)

    def company(self) -> Note:
        standings = Note(f"{self._race.ghosts[self._seat].name}: {self.standings.words}")
        return race_wording.company(self.visit, self._race, standings)

    def frame(self, elapsed_s: float) -> None:
        race = self._race
        self.board.banner = race_wording.countdown(race)
        super().frame(elapsed_s)
        if race.is_over and self.result is None:
            winner = next(racer for racer in race.racers.values() if racer.place == 1)
            verdict = (winner if race.seat is None else race.racers[race.seat]).verdict
            finish = verdict.finish if verdict else None
            self.result = Result(race_wording.headline(race), finish.score if finish else 0)
            self.session.be_wary()

    def view_failed(self, error: Exception) -> None:
        self.session.warn(f"The game's own board has failed: {error_text(error)}")

    def commands(self) -> Sequence[Command]:
        session, visit = self.session, self.visit
        if self.phase is Phase.PAUSED:
            back = Command("Back to the race", self.back, "play", look="primary")
            return back, self._next_racer(), *race_commands(session, visit)
        if self.phase is not Phase.RESULT:
            return ()
        watch = partial(session.watch, visit.replay) if visit.replay else None
        return (
            *filter(None, [visit.rematch()]),
            Command("Watch the winner", watch, "replays"),
            *race_commands(session, visit),
        )

    def shortcuts(self) -> Sequence[Command]:
        return [self._next_racer()] if self.phase is Phase.RUNNING else super().shortcuts()

    def back(self) -> None:
        if self.phase is Phase.RESULT:
            ask_to_leave_race(self.session, self.visit)
        else:
            self._menu_open = not self._menu_open

    def restart(self) -> None:
        pass

    def _next_racer(self) -> Command:
        def follow() -> None:
            session.replace(RaceWatchingPage(session, self.visit, self._race, seat))

        session, seats = self.session, list(self._race.ghosts)
        seat = seats[(seats.index(self._seat) + 1) % len(seats)]
        return Command(f"Follow {self._race.ghosts[seat].name}", follow, "next", ("n",))
