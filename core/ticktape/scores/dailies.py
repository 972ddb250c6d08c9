"""Daily puzzles: the one try of each that counts, and the streak."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from ticktape.play.listing import Facts, Listing, Origin
from ticktape.replay.files import write_atomically
from ticktape.scores.ranking import day_of

Puzzle: TypeAlias = tuple[str, str, int]
"""A game, its daily mode, and a day's seed."""


class Tried:
    """A mark for each puzzle that was begun here, so that deleting a replay gives no new try."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "dailies"

    def __contains__(self, puzzle: Puzzle) -> bool:
        with suppress(OSError):
            return self._mark(puzzle).exists()
        return False

    def add(self, puzzle: Puzzle) -> None:
        with suppress(OSError):  # The library still knows, for as long as it has the replay.
            write_atomically(self._mark(puzzle), b"")

    def _mark(self, puzzle: Puzzle) -> Path:
        return self._folder / " ".join(quote(str(part), safe="") for part in puzzle)


def today() -> date:
    return datetime.now(UTC).date()


def seed_of(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def puzzle_of(facts: Facts) -> Puzzle:
    return facts.game, facts.mode, facts.seed


def first_tries(listings: Iterable[Listing]) -> dict[Puzzle, Listing]:
    """The first release marked no retry, so the earliest try is looked for too."""
    tries = [
        one
        for one in listings
        if one.facts.daily
        and one.origin is Origin.PLAYED
        and not (one.facts.retry or one.facts.by_bot)
    ]
    tries.sort(key=lambda one: (one.facts.date, one.facts.branched, one.title), reverse=True)
    return {puzzle_of(one.facts): one for one in tries}


def extends_streak(first_try: Listing) -> bool:
    """It was begun on its own day, and played to a win or to some points."""
    facts = first_try.facts
    on_its_day = datetime.fromtimestamp(facts.date, UTC).date() == day_of(facts.seed)
    earned = first_try.won or (facts.finished and facts.score > 0)
    return on_its_day and earned and not facts.branched


def streak(firsts: Iterable[Listing], day: date) -> int:
    """Days in a row up to `day`, which does not break the row while it is still to be played."""
    days = {day_of(one.facts.seed) for one in firsts if extends_streak(one)}
    last, count = day if day in days else day - timedelta(1), 0
    while last - timedelta(count) in days:
        count += 1
    return count
