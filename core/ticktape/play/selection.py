"""Searching and sorting a list of replays."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from ticktape.play.listing import Listing
from ticktape.play.players import names_of

ORDERS: dict[str, Callable[[Listing], Any]] = {
    "Newest": lambda listing: -listing.facts.date,
    "Oldest": lambda listing: listing.facts.date,
    "Best score": lambda listing: (-listing.facts.score, listing.facts.length_ms),
    "Longest": lambda listing: -listing.facts.seconds,
    "Name": lambda listing: listing.title.casefold(),
}
_RECENT_DAYS = {0: "today", 1: "yesterday"}


def select(
    listings: Iterable[Listing],
    *,
    game: str = "",
    words: str = "",
    order: str = "Newest",
    favourites: bool = False,
    kind_of: Callable[[Listing], str] = lambda listing: "",
) -> list[Listing]:
    """Those of `game` (or of any) whose name, kind, players, result, tags or date hold the `words`.

    A date is also found by its month's name, and as today or yesterday.
    """
    wanted, today = words.casefold().split(), date.today()

    def matches(listing: Listing) -> bool:
        facts, day = listing.facts, date.fromtimestamp(listing.facts.date)
        parts = [listing.title, facts.game_title, facts.mode_title, kind_of(listing), *listing.tags]
        parts += names_of(facts.players), listing.result, "favourites" * listing.favourite
        parts += listing.date, f"{day:%B}", _RECENT_DAYS.get((today - day).days, "")
        text = " ".join(parts).casefold()
        return all(word in text for word in wanted)

    kept = (one for one in listings if game in ("", one.facts.game) and one.favourite >= favourites)
    return sorted(filter(matches, kept) if wanted else kept, key=ORDERS[order])
