"""The ways to place a card: in a new meld of three, or at an end of a meld that is there.

Every meld is one of three cards that has been made longer, so these are all that a search needs.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from ticktape.games.vatikan.cards import ACE, HIGH_ACE, KING, SUITS, Card, Cards, card_of
from ticktape.games.vatikan.melds import SHORTEST_MELD, Meld
from ticktape.games.vatikan.solver.heaps import (
    ABOVE,
    BELOW,
    BITS,
    CELLS,
    LAST,
    PLANE,
    Cells,
    Ends,
    cell,
    each,
    heap_of,
)
from ticktape.games.vatikan.solver.remembered import Remembered

POINTS = 3 * PLANE
"""The points of what has been laid are summed in the bits above the ends."""


class Placing(NamedTuple):
    cards: Cards
    cells: Cells
    end: Ends
    """The end that it takes, or 0 for a new meld."""
    change: Ends
    """To the ends, and to the points."""
    is_group: bool
    may_be_wild: Cells
    """A joker in a new group is the lowest suit that it can be, since no other would do more."""


_Spread: TypeAlias = tuple[Cells, Ends, Ends, Cells, Placing]
"""A placing's cells, end, change and reach, in a plain tuple for speed."""


class Surroundings:
    """All that has to do with the placing of one card."""

    def __init__(self, card: Cells, placings: list[Placing], reach: Remembered[Cells]) -> None:
        self._placings, self._reach = placings, reach
        self.card = card
        self.neighbours: Cells = reduce(or_, [one.cells for one in placings])
        """Itself, and those that share a placing with it."""
        self.neighbour_bits = [neighbour.bit_length() for neighbour in each(self.neighbours)]
        self.ends: Ends = reduce(or_, [one.end for one in placings])
        self.placings_given = Remembered(self._placings_given)
        """For those of its `ends` that are there, the placings that need no other."""

    def _placings_given(self, ends: Ends) -> list[_Spread]:
        return [
            (one.cells, one.end, one.change, self._reach[one.cells], one)
            for one in self._placings
            if one.end & ends == one.end
        ]


class Placings:
    def __init__(self, top_rank: int) -> None:
        self._top_rank = top_rank
        every = [*self._at_ends(), *self._new_melds()]
        self.single = [placing for placing in every if len(placing.cards) == 1]
        self.reach = Remembered(self._reach)
        """The cards that may miss these, once they are taken."""
        own: dict[Card, list[Placing]] = {card: [] for card in CELLS}
        for placing in every:
            for card in placing.cards:
                own[card].append(placing)
        self.around = {BITS[card]: Surroundings(CELLS[card], own[card], self.reach) for card in own}

    def _reach(self, cards: Cells) -> Cells:
        return reduce(or_, [self.around[card.bit_length()].neighbours for card in each(cards)], 0)

    def ends_of(self, meld: Meld) -> list[Ends]:
        """Where there are several, a play can use only one."""
        low, high, suit = meld.ranks[0], meld.ranks[-1], meld.suit
        if not suit:
            lacking = [other for other in SUITS if card_of(low, other) not in meld.cards]
            has_room = len(meld.cards) < len(SUITS)
            return [cell(low, other) << LAST for other in lacking] if has_room else []
        below, above = self._end(low - 1, suit, BELOW), self._end(high + 1, suit, ABOVE)
        if self._top_rank == KING or low > ACE + 2 or high < HIGH_ACE - 2:
            return [below + above]
        # From ace to ace is too long, and neither addition could go off as a run of its own.
        to_the_king = below + (cell(KING, suit) << LAST if high < KING else 0)
        from_the_two = above + (cell(2, suit) << LAST if low > 2 else 0)
        return [to_the_king] * (high < HIGH_ACE) + [from_the_two] * (low > ACE)

    def _end(self, rank: int, suit: str, side: int) -> Ends:
        return cell(rank, suit) << side if ACE <= rank <= self._top_rank else 0

    def _at_ends(self) -> Iterator[Placing]:
        for suit in SUITS:
            for rank in range(ACE, KING + 1):
                yield _placing([rank], suit, cell(rank, suit) << LAST, 0)
            for size in (1, 2):
                for low in range(ACE, self._top_rank - size + 2):
                    ranks, high = range(low, low + size), low + size - 1
                    if low > SHORTEST_MELD:
                        after = self._end(high + 1, suit, ABOVE)
                        yield _placing(ranks, suit, cell(low, suit) << ABOVE, after)
                    if high <= self._top_rank - SHORTEST_MELD:
                        after = self._end(low - 1, suit, BELOW)
                        yield _placing(ranks, suit, cell(high, suit) << BELOW, after)

    def _new_melds(self) -> Iterator[Placing]:
        for suit in SUITS:
            for low in range(ACE, self._top_rank - 1):
                ranks = range(low, low + SHORTEST_MELD)
                ends = self._end(low - 1, suit, BELOW) + self._end(ranks.stop, suit, ABOVE)
                yield _placing(ranks, suit, 0, ends)
        for lacking in SUITS:
            for rank in range(ACE, KING + 1):
                yield _placing([rank], SUITS.replace(lacking, ""), 0, cell(rank, lacking) << LAST)


placings_up_to = cache(Placings)


def _placing(ranks: Sequence[int], suits: str, end: Ends, new_ends: Ends) -> Placing:
    cards = tuple(card_of(rank, suit) for rank in ranks for suit in suits)
    change = new_ends - end + (sum(ranks) * len(suits) << POINTS)
    cells, is_group = heap_of(cards), len(suits) > 1
    may_be_wild = cells & (new_ends >> LAST) - 1 if is_group else cells
    return Placing(cards, cells, end, change, is_group, may_be_wild)
