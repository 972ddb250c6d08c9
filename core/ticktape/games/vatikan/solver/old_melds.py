"""What the melds on the table can give to a search: their ends, or their cards if broken up."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from ticktape.games.vatikan.cards import JOKER
from ticktape.games.vatikan.melds import Meld
from ticktape.games.vatikan.solver.heaps import Cells, Ends, heap_of
from ticktape.games.vatikan.solver.placings import Placings

T = TypeVar("T")

Rows: TypeAlias = int
"""A set of old melds: a bit for each."""


class Remembered(dict[int, T]):
    """Calls a function once for each key. It is quicker to make and to ask than a `cache`."""

    def __init__(self, function: Callable[[int], T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> T:
        value = self[key] = self._function(key)
        return value


class OldMelds:
    """A meld with a joker gives no cards here: the task says whether it is broken up."""

    def __init__(self, melds: Sequence[Meld], placings: Placings) -> None:
        self._placings = placings
        self.cards = [
            (1 << row, heap_of(meld.cards))
            for row, meld in enumerate(melds)
            if JOKER not in meld.cards
        ]
        self._with_jokers: Rows = (1 << len(melds)) - 1 - sum(row for row, _ in self.cards)
        cards = dict(self.cards)
        self._ends = [
            (1 << row, ends, cards.get(1 << row, 0))
            for row, meld in enumerate(melds)
            for ends in placings.ends_of(meld) or [0]
        ]
        self.offered_by = Remembered(self._offered_by)
        self.holding = Remembered(self._holding)
        self.ending_at = Remembered(self._ending_at)

    def near(self, card: Cells) -> Rows:
        """Those that may have a neighbour of `card`, or an end for it."""
        neighbours = self._placings.neighbours[card]
        return sum([row for row, cards in self.cards if cards & neighbours]) | self._with_jokers

    def _offered_by(self, rows: Rows) -> tuple[Cells, Ends]:
        all_cards = all_ends = 0
        for row, ends, cards in self._ends:
            if row & rows:
                all_cards |= cards
                all_ends |= ends
        return all_cards, all_ends

    def _holding(self, card: Cells) -> list[tuple[Rows, Cells]]:
        return [meld for meld in self.cards if meld[1] & card]

    def _ending_at(self, end: Ends) -> list[tuple[Rows, Ends, Cells]]:
        """Each such meld with all its ends, and the cards that may miss it if it is kept whole."""
        reach = self._placings.reach
        return [(row, ends, reach(cards)) for row, ends, cards in self._ends if ends & end]
