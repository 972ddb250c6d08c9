"""Searching and sorting a list of replays."""

from collections.abc import Callable, Iterable
from typing import Any

from ticktape.play.listing import Listing

ORDERS: dict[str, Callable[[Listing], Any]] = {
    "Newest": lambda listing: -listing.facts.date,
    "Oldest": lambda listing: listing.facts.date,
    "Best score": lambda listing: -listing.facts.score,
    "Longest": lambda listing: -listing.facts.seconds,
    "Name": lambda listing: listing.title.casefold(),
}


def select(
    listings: Iterable[Listing], *, game: str = "", words: str = "", order: str = "Newest"
) -> list[Listing]:
    """Those of `game` (or of any) whose name, mode, result, tags or date hold all the `words`."""
    wanted = words.casefold().split()

    def matches(listing: Listing) -> bool:
        facts = listing.facts
        parts = [listing.title, facts.game_title, facts.mode_title, listing.result, listing.date]
        text = " ".join(parts + listing.tags).casefold()
        return all(word in text for word in wanted)

    of_game = (listing for listing in listings if game in ("", listing.facts.game))
    return sorted(filter(matches, of_game) if wanted else of_game, key=ORDERS[order])
