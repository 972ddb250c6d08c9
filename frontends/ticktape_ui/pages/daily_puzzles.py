"""The installed games' daily puzzles, and how far the user has got with each."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import Enum

import attrs

from ticktape.engine import AnyGame, Mode
from ticktape.play.launch import Launch
from ticktape.play.listing import Listing
from ticktape.scores.dailies import Tried, first_tries, seed_of, streak, today
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.session import Session


class PuzzleStatus(Enum):
    """Its value is its icon."""

    OPEN = "play"
    BEGUN = "pause"
    DONE = "check"


@attrs.frozen
class DailyPuzzle:
    game: AnyGame
    mode: Mode
    day: date
    first_try: Listing | None
    status: PuzzleStatus

    @property
    def title(self) -> str:
        is_one_of_several = sum(mode.daily for mode in self.game.modes) > 1
        return f"{self.game.title} {self.mode.title}" if is_one_of_several else self.game.title

    def play(self, session: Session) -> None:
        """An unfinished first try goes on, as a new one would not count."""
        if self.first_try and self.status is PuzzleStatus.BEGUN:
            resume_game(session, self.first_try.path)
        else:
            settings = {self.game.mode_setting: self.mode.name}
            session.get_ready(Launch(self.game, settings, seed_of(self.day)))


class DailyPuzzles:
    def __init__(
        self, session: Session, games: Iterable[AnyGame], listings: Sequence[Listing] = ()
    ) -> None:
        self._modes = [(game, mode) for game in games for mode in game.modes if mode.daily]
        self._tried, self._firsts = Tried(session.platform.home), first_tries(listings)
        self._by_day: dict[date, list[DailyPuzzle]] = {}
        self._streaks: dict[date, int] = {}

    @property
    def streak(self) -> int:
        if (day := today()) not in self._streaks:
            self._streaks[day] = streak(self._firsts.values(), day)
        return self._streaks[day]

    def of(self, day: date) -> list[DailyPuzzle]:
        if day not in self._by_day:
            self._by_day[day] = [self._puzzle(game, mode, day) for game, mode in self._modes]
        return self._by_day[day]

    def _puzzle(self, game: AnyGame, mode: Mode, day: date) -> DailyPuzzle:
        puzzle = game.name, mode.name, seed_of(day)
        if first := self._firsts.get(puzzle):
            status = PuzzleStatus.DONE if first.facts.finished else PuzzleStatus.BEGUN
        else:
            status = PuzzleStatus.DONE if puzzle in self._tried else PuzzleStatus.OPEN
        return DailyPuzzle(game, mode, day, first, status)
