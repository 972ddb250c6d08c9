"""Searching and sorting a list of replays."""

from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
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


class Search:
    """Finds replays by name, kind, players, result, tags or date. It remembers each one's text.

    A date is also found by its month's name, and as today or yesterday.
    """

    def __init__(self, kind_of: Callable[[Listing], str] = lambda listing: "") -> None:
        self._kind_of, self._today = kind_of, date.today()
        self._texts: dict[Path, tuple[Listing, str]] = {}

    def find(self, listings: Iterable[Listing], words: str) -> Iterable[Listing]:
        """Those that have all the `words`."""
        if self._today != (today := date.today()):
            self._today, self._texts = today, {}
        for word in words.casefold().split():
            listings = [one for one in listings if word in self.text_of(one)]
        return listings

    def text_of(self, listing: Listing) -> str:
        known, text = self._texts.get(listing.path, (None, ""))
        if known is not listing:
            text = self._describe(listing)
            self._texts[listing.path] = listing, text
        return text

    def _describe(self, listing: Listing) -> str:
        facts, day = listing.facts, date.fromtimestamp(listing.facts.date)
        parts = [listing.title, facts.game_title, facts.mode_title, self._kind_of(listing)]
        parts += *listing.tags, names_of(facts.players), listing.result
        parts += listing.date, f"{day:%B}", _RECENT_DAYS.get((self._today - day).days, "")
        return " ".join([*parts, "favourites" * listing.favourite]).casefold()


def select(
    listings: Iterable[Listing], *, game: str = "", order: str = "Newest", favourites: bool = False
) -> list[Listing]:
    """Those of `game`, or of any."""
    kept = (one for one in listings if game in ("", one.facts.game) and one.favourite >= favourites)
    return sorted(kept, key=ORDERS[order])
