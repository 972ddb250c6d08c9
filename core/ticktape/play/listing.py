"""What lists show of a replay."""

import re
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

import attrs

from ticktape.engine import Status
from ticktape.play.players import Player, outcome_for
from ticktape.play.variants import Variant, token_of
from ticktape.replay.format import clock_text

_AS_SAVED = re.compile(r".+ \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d( \(\d+\))?")


class Origin(StrEnum):
    """Where a replay came from, which is also its folder within the library."""

    PLAYED = ""
    IMPORTED = "imported"
    REPORT = "reports"
    DEMO = "demos"


def _as_variant(pairs: Iterable[Any]) -> Variant:
    return tuple(map(tuple, pairs))


def _as_players(rows: Iterable[Any]) -> tuple[Player, ...]:
    return tuple(map(Player._make, rows))


@attrs.frozen(kw_only=True)
class Facts:
    """A damaged file has only its `damage` and its `date`."""

    date: float
    damage: str | None = None
    pending: bool = False
    """Nothing from `length_ms` on is known yet. With no `game`, only its date is."""
    game: str = ""
    game_title: str = ""
    mode: str = ""
    mode_title: str = ""
    daily: bool = False
    rules: int = 0
    seed: int = 0
    settings_key: str = ""
    variant: Variant = attrs.field(default=(), converter=_as_variant)
    changes: str = ""
    """Its settings' `changes_key`."""
    branched: bool = False
    rewound: bool = False
    """A branch that took the place of the game that it came from."""
    by_bot: bool = False
    retry: bool = False
    raced: bool = False
    length_ms: int = 0
    status: str = Status.PLAYING.value
    score: int = 0
    """With several seats, the person's own."""
    players: tuple[Player, ...] = attrs.field(default=(), converter=_as_players)
    hinted: bool = False
    empty: bool = False
    """Nothing happened in it. To have seen a daily puzzle is something."""

    @property
    def seconds(self) -> int:
        return self.length_ms // 1000

    @property
    def finished(self) -> bool:
        return self.status != Status.PLAYING


@attrs.frozen
class Listing:
    path: Path
    origin: Origin
    facts: Facts
    favourite: bool = False

    @property
    def title(self) -> str:
        return title_of(self.path)

    @property
    def is_named(self) -> bool:
        """Whether its title is another than the one that games are saved under."""
        return not (
            _AS_SAVED.fullmatch(self.title) and self.title.startswith(self.facts.game_title)
        )

    @property
    def is_dropped(self) -> bool:
        """An empty game is left out of lists, unless the user has shown an interest in it."""
        played = self.origin is Origin.PLAYED
        return self.facts.empty and played and not (self.is_named or self.favourite)

    @property
    def can_continue(self) -> bool:
        facts = self.facts
        return self.origin is Origin.PLAYED and not (
            facts.finished or facts.damage or facts.pending
        )

    @property
    def won(self) -> bool:
        """Whether a person did."""
        return any(player.won and not player.bot for player in self.facts.players)

    @property
    def result(self) -> str:
        """The person's own. Where there are several, who won."""
        facts = self.facts
        if facts.damage:
            return "Damaged"
        if facts.pending:
            return "Reading…"
        if facts.status != Status.OVER:
            return facts.status.capitalize() if facts.finished else "Unfinished"
        people = [player for player in facts.players if not player.bot]
        if len(people) == 1:
            return outcome_for(people[0], facts.players)
        winners = [player.name for player in facts.players if player.won]
        return f"{winners[0]} won" if len(winners) == 1 else "Tied" if winners else "Finished"

    @property
    def length(self) -> str:
        return "" if self.facts.pending else clock_text(self.facts.seconds, 1)

    @property
    def date(self) -> str:
        return datetime.fromtimestamp(self.facts.date).strftime("%Y-%m-%d %H:%M")

    @property
    def tags(self) -> list[str]:
        origins = {Origin.IMPORTED: "Imported", Origin.REPORT: "Bug report", Origin.DEMO: "Demo"}
        facts = self.facts
        marks = {"Rewound" if facts.rewound else "Branched": facts.branched}
        marks |= {"Hints": facts.hinted, "Retry": facts.retry, "Race": facts.raced}
        marks["Bot"] = facts.by_bot and self.origin is not Origin.DEMO
        tags = [origins.get(self.origin), *(mark for mark, holds in marks.items() if holds)]
        return list(filter(None, tags))


@attrs.frozen
class Scan:
    """Every replay of the library, and the share of them whose result is known, from 0 to 1."""

    listings: list[Listing]
    share: float


def settings_key(settings: object) -> str:
    """The same for equal settings."""
    return token_of(settings)


def title_of(path: Path) -> str:
    return path.name.removesuffix(".gz").removesuffix(".jsonl")
