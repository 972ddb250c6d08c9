"""Where cards fit, found for all of them at once.

To see which counts in a heap reach some number, add what would make that number a four.
"""

from ticktape.games.vatikan.cards import ACE, HIGH_ACE
from ticktape.games.vatikan.solver.heaps import (
    ACES,
    BELOW,
    CLUBS,
    EVERY_CELL,
    LAST,
    RANK,
    SUIT,
    Cells,
    Ends,
    Heap,
    cell,
)

_TWO_SUITS, _TWO_RANKS = 2 * SUIT, 2 * RANK
_ACE_TO_ACE = RANK * (HIGH_ACE - ACE)
_TWO_CLUBS, _THREE_OF_EACH = 2 * CLUBS, 3 * EVERY_CELL

# Multiplied by this, a card becomes a run of its suit.
_LOWEST_RUN = sum(cell(rank, "C") for rank in (ACE, 2, 3))


class Fits:
    """It remembers each set of cards, since a search meets the same ones with other ends."""

    def __init__(self, top_rank: int) -> None:
        self._high_aces = ACES if top_rank == HIGH_ACE else 0
        self._known: dict[Cells, tuple[Heap, Cells, Cells]] = {}

    def misfits(self, asked: Cells, cards: Cells, ends: Ends) -> Cells:
        """Those `asked` about that are in no meld of `cards`, and reach no end through them."""
        _, alone, both = self._known.get(cards) or self._among_themselves(cards)
        if not (alone := alone & asked):
            return 0
        below = ends >> BELOW
        fit = (ends & both) << RANK | ends | below | (below & both) >> RANK
        if both != cards:  # There are aces that can be high.
            fit |= fit >> _ACE_TO_ACE & ACES
        return alone ^ alone & (fit | ends >> LAST)

    def fitting_once(self, cards: Cells, ends: Ends) -> Cells:
        """Roughly, those that fit in one way at most."""
        melds, _, _ = self._known.get(cards) or self._among_themselves(cards)
        above, below, last = ends & cards, ends >> BELOW & cards, ends >> LAST & cards
        at_ends = above + (above << RANK) + below + (below >> RANK) + last
        ways = (melds & cards) + at_ends | melds  # A full sum could be too much for a cell.
        return cards ^ cards & (ways >> 1 | ways >> 2)

    def near_others(self, cards: Cells, ends: Ends) -> Cells:
        """The cells that one joker could join to another of `cards`, or to the end of a run."""
        both = cards | (cards & self._high_aces) << _ACE_TO_ACE
        pairs = cards + (cards >> _TWO_SUITS)
        groups = (pairs + (pairs >> SUIT) + _TWO_CLUBS >> 2 & CLUBS) * ACES
        near = (both << RANK | both | ends) << RANK | (both >> RANK | both | ends >> BELOW) >> RANK
        return near | near >> _ACE_TO_ACE & self._high_aces | groups

    def _among_themselves(self, cards: Cells) -> tuple[Heap, Cells, Cells]:
        """How many melds each is in, those in none, and all with each ace in both its ranks."""
        pairs = cards + (cards >> _TWO_SUITS)
        groups = (pairs + (pairs >> SUIT) + CLUBS >> 2 & CLUBS) * ACES  # Three suits and 1 make 4.
        aces = cards & self._high_aces
        both = cards | aces << _ACE_TO_ACE if aces else cards
        melds = (both & both >> RANK & both >> _TWO_RANKS) * _LOWEST_RUN + groups
        if aces:
            melds += melds >> _ACE_TO_ACE
        alone = cards ^ cards & melds + _THREE_OF_EACH >> 2
        self._known[cards] = found = melds, alone, both
        return found
