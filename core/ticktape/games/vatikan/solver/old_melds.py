"""What the melds on the table can give to a search: their ends, or their cards if broken up."""

from collections.abc import Sequence
from typing import TypeAlias

from ticktape.games.vatikan.cards import JOKER
from ticktape.games.vatikan.melds import Meld
from ticktape.games.vatikan.solver.heaps import BITS, EVERY_CELL, PLANE, Bit, Cells, Ends, heap_of
from ticktape.games.vatikan.solver.placings import Placings, Surroundings
from ticktape.games.vatikan.solver.remembered import Remembered

Rows: TypeAlias = int
"""A set of old melds: a bit for each."""


class OldMelds:
    """A meld with a joker gives no cards here: the task says whether it is broken up."""

    def __init__(self, melds: Sequence[Meld], placings: Placings) -> None:
        self._placings = placings
        self.cards: list[tuple[Rows, Cells]] = []
        self.holding: dict[Bit, tuple[tuple[Rows, Cells], ...]] = dict.fromkeys(BITS.values(), ())
        self._with_jokers: Rows = 0
        self._ends: list[tuple[Rows, Ends, Cells]] = []
        self._offers: list[tuple[Rows, int]] = []
        """The cards of each, and above them all its ends."""
        for place, meld in enumerate(melds):
            self._add(1 << place, meld)
        self.offered_by = Remembered(self._offered_by)
        self.ending_at = Remembered(self._ending_at)

    def near(self, card: Surroundings) -> Rows:
        """Those that may have a neighbour of `card`, or an end for it."""
        rows = self._with_jokers
        for neighbour in card.neighbour_bits:
            for row, _ in self.holding[neighbour]:
                rows |= row
        return rows

    def _add(self, row: Rows, meld: Meld) -> None:
        if JOKER in meld.cards:
            cards = 0
            self._with_jokers |= row
        else:
            cards = heap_of(meld.cards)
            self.cards.append((row, cards))
            for card in meld.cards:
                self.holding[BITS[card]] += ((row, cards),)
        offer = cards
        for ends in self._placings.ends_of(meld):
            self._ends.append((row, ends, cards))
            offer |= ends << PLANE
        self._offers.append((row, offer))

    def _offered_by(self, rows: Rows) -> tuple[Cells, Ends]:
        offered = 0
        for row, offer in self._offers:
            if row & rows:
                offered |= offer
        return offered & EVERY_CELL, offered >> PLANE

    def _ending_at(self, end: Ends) -> list[tuple[Rows, Ends, Cells]]:
        """Each such meld with all its ends, and the cards that may miss it if it is kept whole."""
        reach = self._placings.reach
        return [(row, ends, reach[cards]) for row, ends, cards in self._ends if ends & end]
