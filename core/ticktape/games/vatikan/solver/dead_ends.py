"""What a search learns from a failure: which cards were to blame, and what they lacked.

A failure depends only on the surroundings of a few cards. It will happen again in any state where
those cards are still loose and have nothing new around them, whatever has changed elsewhere.
"""

from collections import defaultdict, deque
from functools import partial
from typing import TypeAlias

from ticktape.games.vatikan.solver.heaps import CELLS, EVERY_CELL, PLANE, Cells, Ends, Heap
from ticktape.games.vatikan.solver.old_melds import OldMelds, Remembered, Rows
from ticktape.games.vatikan.solver.placings import Placings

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
_REMEMBERED = 256  # To look through more takes longer than to meet them again.


def helps(copies: Heap, may_stay: Heap, untouched: Rows, ends: Ends) -> Helps:
    """In `copies`, each copy of a card has a bit of its own."""
    own = (may_stay << PLANE | copies) << PLANE | copies ^ _TWO_OF_EACH
    return (ends << _MOST_ROWS | untouched) << _THREE_PLANES | own


class DeadEnds:
    def __init__(self, placings: Placings, old: OldMelds) -> None:
        self._placings, self._old = placings, old
        self._failures = dict.fromkeys(CELLS.values(), 1)
        self._failed: Cells = 0
        self.blame = Remembered(self._blame)
        self.by_budget: dict[tuple[int, ...], deque[tuple[Helps, Blame]]] = defaultdict(
            partial(deque, maxlen=_REMEMBERED)
        )
        """What each lacked, and its blame, the latest first."""

    @property
    def count(self) -> int:
        return sum(self._failures.values()) - len(CELLS)

    def met_at(self, cards: Cells) -> Blame:
        """Any one of `cards` is enough to blame."""
        card = cards & -cards
        self._failures[card] += 1
        self._failed |= card
        return self.blame[card]

    def hardest(self, cards: Cells, in_reach: Cells) -> Cells:
        """The one that has failed most often, for the fewest neighbours."""
        cards = cards & self._failed or cards
        if not cards & cards - 1:
            return cards
        hardest, most, failures, by_place = 0, 0.0, self._failures, self._placings.by_place
        while cards:
            card, neighbours = by_place[cards.bit_length()]
            cards ^= card
            count = (neighbours & in_reach).bit_count()
            if (hardness := failures[card] / (count * count)) >= most:
                hardest, most = card, hardness
        return hardest

    def _blame(self, cards: Cells) -> Blame:
        if (card := cards & -cards) != cards:
            return self.blame[card] | self.blame[cards ^ card]
        own, near = _TWO_COPIES * card, _TWO_COPIES * self._placings.neighbours[card]
        rows, ends = self._old.near(card), _ANY_COUNT * self._placings.ends[card]
        return (((ends << _MOST_ROWS | rows) << PLANE | own) << PLANE | near) << PLANE | own
