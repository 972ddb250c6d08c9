"""Best scores and statistics, worked out from the library: a score is its replay."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path

import attrs

from ticktape.engine import AnyGame, Mode
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Facts, Listing, Origin
from ticktape.play.variants import Variant
from ticktape.scores.dailies import first_tries, puzzle_of, streak, today
from ticktape.scores.ranking import Levels, day_of, is_standard, modes_of
from ticktape.scores.rivalries import Rivalry, Tally, tallies_of


class Uncounted(Enum):
    """Why a game is in no record."""

    REWOUND = auto()
    NO_PERSON = auto()
    RETRY = auto()
    KNOWN_DEAL = auto()
    CUSTOM = auto()
    NO_DAY = auto()


@attrs.frozen(kw_only=True)
class Record:
    """How the user has done in one variant of a mode. Its three lists hold finished games."""

    best: tuple[Listing, ...]
    """Those that were played alone and count, best first. Of equal scores, the quicker leads."""
    matches: tuple[Listing, ...]
    """Those with several seats that count, newest first."""
    uncounted: Mapping[Listing, Uncounted]
    played: int
    seconds: int

    @property
    def won(self) -> int:
        return sum(listing.won for listing in (*self.best, *self.matches))

    @property
    def average(self) -> int | None:
        scores = [listing.facts.score for listing in self.best]
        return round(sum(scores) / len(scores)) if scores else None

    @property
    def tallies(self) -> dict[Rivalry, Tally]:
        return tallies_of(listing.facts.players for listing in self.matches)


@attrs.frozen
class Standing:
    """One finished game, and the record that it is part of."""

    game: Listing
    record: Record
    streak: int = 0

    @property
    def is_first(self) -> bool:
        return self.record.best == (self.game,)

    @property
    def is_best(self) -> bool:
        """It beats every other game. To be the only one, or just quicker, it must be a win."""
        best, facts = self.record.best, self.game.facts
        if best[:1] != (self.game,) or facts.score <= 0:
            return False
        if self.game.won:
            return self.is_first or _merit(facts) > _merit(best[1].facts)
        return not self.is_first and facts.score > best[1].facts.score


def record_of(
    listings: Iterable[Listing], game: AnyGame, mode: Mode, *pools: Levels, variant: Variant = ()
) -> Record:
    """`pools` are the shared levels that count as standard, one list for each server.

    Listings that are still pending are left out.
    """
    own = own_games(listings, game, mode)
    firsts = first_tries(own)
    played = [one for one in own if one.facts.variant == variant and not one.facts.pending]
    played.sort(key=lambda one: -one.facts.date)
    reasons: dict[Listing, Uncounted | None] = {}
    for one in (one for one in played if one.facts.finished):
        is_retry = one.facts.daily and firsts.get(puzzle_of(one.facts)) is not one
        reasons[one] = why_uncounted(one.facts, game, mode, pools, is_retry=is_retry)
    counted = [one for one, reason in reasons.items() if reason is None]
    alone = [one for one in reversed(counted) if len(one.facts.players) == 1]
    return Record(
        best=tuple(sorted(alone, key=lambda one: _merit(one.facts), reverse=True)),
        matches=tuple(one for one in counted if len(one.facts.players) > 1),
        uncounted={one: reason for one, reason in reasons.items() if reason},
        played=len(played),
        seconds=sum(one.facts.seconds for one in played),
    )


def own_games(listings: Iterable[Listing], game: AnyGame, mode: Mode) -> list[Listing]:
    return [
        one
        for one in listings
        if _is_own(one) and (one.facts.game, one.facts.mode) == (game.name, mode.name)
    ]


def why_uncounted(
    facts: Facts, game: AnyGame, mode: Mode, pools: Sequence[Levels], *, is_retry: bool
) -> Uncounted | None:
    if facts.branched:
        return Uncounted.REWOUND
    if facts.players and all(player.bot for player in facts.players):
        return Uncounted.NO_PERSON
    if is_retry:
        return Uncounted.RETRY
    if facts.raced and not (game.records.races_count or mode.daily):
        return Uncounted.KNOWN_DEAL
    ruled = game.under_rules(facts.rules)
    if not any(is_standard(ruled, mode, facts.changes, pool) for pool in pools or [()]):
        return Uncounted.CUSTOM
    return Uncounted.NO_DAY if mode.daily and not day_of(facts.seed) else None


def standing(listings: Sequence[Listing], path: Path, *pools: Levels) -> Standing | None:
    """None if the game at `path` is not one's own, and while one that might beat it is pending."""
    this = next((listing for listing in listings if listing.path == path), None)
    if this is None or not _is_own(this) or not this.facts.finished:
        return None
    game, facts = GAMES.get(this.facts.game), this.facts
    mode = next((mode for mode in modes_of(game) if mode.name == facts.mode), None)
    if mode is None or any(_may_matter(one, facts, game, mode, pools) for one in listings):
        return None
    record = record_of(listings, game, mode, *pools, variant=facts.variant)
    return Standing(this, record, facts.daily and streak(first_tries(listings).values(), today()))


def _merit(facts: Facts) -> tuple[int, int]:
    return facts.score, -facts.length_ms


def _is_own(listing: Listing) -> bool:
    return listing.origin is Origin.PLAYED and not (listing.facts.damage or listing.facts.by_bot)


def _may_matter(
    other: Listing, this: Facts, game: AnyGame, mode: Mode, pools: Sequence[Levels]
) -> bool:
    facts = other.facts
    if not (facts.pending and _is_own(other)):
        return False
    if not facts.game or (facts.daily and this.daily):
        return True
    alike = (facts.game, facts.mode, facts.variant) == (this.game, this.mode, this.variant)
    return alike and not why_uncounted(facts, game, mode, pools, is_retry=False)
