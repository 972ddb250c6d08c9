"""What a search learns from a failure: which cards were to blame, and what they lacked.

A failure depends only on the surroundings of a few cards. It will happen again in any state where
those cards are still loose and have nothing new around them, whatever has changed elsewhere.
"""

from collections import defaultdict
from functools import cache
from typing import TypeAlias

from ticktape.games.vatikan.solver.heaps import EVERY_CELL, PLANE, Bit, Cells, Ends, Heap
from ticktape.games.vatikan.solver.old_melds import OldMelds, Rows
from ticktape.games.vatikan.solver.placings import Placings, Surroundings
from ticktape.games.vatikan.solver.remembered import Remembered

Helps: TypeAlias = int
"""All that could help to place a card, as bits. From the lowest: that a card is not loose, that it
is, that it may stay in the hand, that an old meld is untouched, and that there is an end."""

Blame: TypeAlias = Helps
"""The bits on which a failure depends. The lowest plane has the cards that could not be placed."""

SOLVED: Blame = 0
EVERYTHING: Blame = -1

_TWO_COPIES, _ANY_COUNT = 3, 7
_TWO_OF_EACH = _TWO_COPIES * EVERY_CELL
_MOST_ROWS, _THREE_PLANES = 36, 3 * PLANE
_EASE = [neighbours**4 for neighbours in range(9)]  # Of a card, by how many are in reach.
REMEMBERED = 64  # To look through more takes longer than to meet them again.


def helps(copies: Heap, may_stay: Heap, untouched: Rows, ends: Ends) -> Helps:
    """In `copies`, each copy of a card has a bit of its own."""
    own = (may_stay << PLANE | copies) << PLANE | copies ^ _TWO_OF_EACH
    return (ends << _MOST_ROWS | untouched) << _THREE_PLANES | own


@cache
def _blame_on_any_table(around: Surroundings) -> Blame:
    own, near = _TWO_COPIES * around.card, _TWO_COPIES * around.neighbours
    ends = _ANY_COUNT * around.ends
    return ((ends << _MOST_ROWS + PLANE | own) << PLANE | near) << PLANE | own


class DeadEnds:
    def __init__(self, placings: Placings, old: OldMelds) -> None:
        self._around, self._old = placings.around, old
        self._failures = dict.fromkeys(self._around, 1)
        self.failed: Cells = 0
        """The cards that have been to blame so far."""
        self.blame = Remembered(self._blame)
        self.blame_all = Remembered(self._blame_all)
        self.by_budget: dict[tuple[int, ...], list[tuple[Helps, Blame]]] = defaultdict(list)
        """What each lacked, and its blame, the latest first."""

    @property
    def count(self) -> int:
        return sum(self._failures.values()) - len(self._failures)

    def met_at(self, cards: Cells) -> Blame:
        """Any one of `cards` is enough to blame."""
        card = cards & -cards
        bit = card.bit_length()
        self._failures[bit] += 1
        self.failed |= card
        return self.blame[bit]

    def hardest(self, cards: Cells, in_reach: Cells) -> Bit:
        """The one that has failed most often, for the fewest neighbours."""
        if cards.bit_count() == 1:
            return cards.bit_length()
        hardest, most, failures, around = 0, 0.0, self._failures, self._around
        while bit := cards.bit_length():
            surroundings = around[bit]
            cards ^= surroundings.card
            count = (surroundings.neighbours & in_reach).bit_count()
            if (hardness := failures[bit] / _EASE[count]) >= most:
                hardest, most = bit, hardness
        return hardest

    def _blame(self, bit: Bit) -> Blame:
        around = self._around[bit]
        return _blame_on_any_table(around) | self._old.near(around) << _THREE_PLANES

    def _blame_all(self, cards: Cells) -> Blame:
        blame = 0
        while bit := cards.bit_length():
            blame |= self.blame[bit]
            cards ^= self._around[bit].card
        return blame
