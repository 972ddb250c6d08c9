"""Best scores and statistics, worked out from the library: a score is its replay."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs

from ticktape.engine import AnyGame, Mode, Status
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Facts, Listing, Origin
from ticktape.scores.ranking import Levels, day_of, is_standard, modes_of, ranked_modes


@attrs.frozen
class Standing:
    """`best` is the best score of a game's mode, that game included."""

    is_best: bool
    """It beats every other game. With no other to beat, it must have been won."""
    best: int
    is_first: bool = False


@attrs.frozen(kw_only=True)
class Record:
    """How the user has done in one mode. The counts take in games with any settings."""

    best: tuple[Listing, ...]
    """The games that count, best first. With several seats, the score is the winner's."""
    single_player: bool
    played: int
    finished: int
    won: int
    seconds: int

    @property
    def average(self) -> int | None:
        scores = [listing.facts.score for listing in self.best]
        return round(sum(scores) / len(scores)) if scores else None


def record_of(listings: Iterable[Listing], game: AnyGame, mode: Mode, *pools: Levels) -> Record:
    """`pools` are the shared levels that count as standard, one list for each server.

    Listings that are still pending are left out.
    """
    played = [
        listing
        for listing in listings
        if _is_own(listing) and _is_of(listing, game, mode) and not listing.facts.pending
    ]
    finished = [listing for listing in played if listing.facts.status != Status.PLAYING]
    single_player = mode in ranked_modes(game)
    counted = _standard_among(finished, game, mode, pools) if single_player else finished
    return Record(
        best=tuple(sorted(counted, key=lambda one: (-one.facts.score, one.facts.date))),
        single_player=single_player,
        played=len(played),
        finished=len(finished),
        won=sum(listing.facts.status == Status.WON for listing in finished),
        seconds=sum(listing.facts.seconds for listing in played),
    )


def standing(listings: Sequence[Listing], path: Path, *pools: Levels) -> Standing | None:
    """How the game at `path` compares. A tie is no new best.

    None if it does not count, and while a listing that might beat it is pending.
    """
    this = next((listing for listing in listings if listing.path == path), None)
    if this is None or not _is_own(this) or this.facts.pending:
        return None
    game = GAMES.get(this.facts.game)
    mode = next((mode for mode in modes_of(game) if mode.name == this.facts.mode), None)
    if mode is None or _has_pending_rival(listings, game, mode, pools):
        return None
    record = record_of(listings, game, mode, *pools)
    if not record.single_player or this not in record.best:
        return None
    others = [other.facts.score for other in record.best if other != this]
    earned = bool(others) or this.facts.status == Status.WON
    is_best = earned and this.facts.score > max(others, default=0)
    return Standing(is_best, record.best[0].facts.score, is_first=not others)


def _is_own(listing: Listing) -> bool:
    facts = listing.facts
    return listing.origin is Origin.PLAYED and not (facts.damage or facts.by_bot or facts.branched)


def _is_of(listing: Listing, game: AnyGame, mode: Mode) -> bool:
    return (listing.facts.game, listing.facts.mode) == (game.name, mode.name)


def _has_pending_rival(
    listings: Sequence[Listing], game: AnyGame, mode: Mode, pools: Sequence[Levels]
) -> bool:
    pending = [listing for listing in listings if listing.facts.pending and _is_own(listing)]
    alike = [listing for listing in pending if _is_of(listing, game, mode)]
    unread = any(not listing.facts.game for listing in pending)
    return unread or bool(_standard_among(alike, game, mode, pools))


def _standard_among(
    listings: Sequence[Listing], game: AnyGame, mode: Mode, pools: Sequence[Levels]
) -> list[Listing]:
    def kind(facts: Facts) -> tuple[int, str]:
        return facts.rules, facts.settings_key

    standard = {
        (rules, key)
        for rules, key in {kind(listing.facts) for listing in listings}
        if any(is_standard(game.under_rules(rules), mode, key, pool) for pool in pools or [()])
    }
    return [
        listing
        for listing in listings
        if kind(listing.facts) in standard and (not mode.daily or day_of(listing.facts.seed))
    ]
