"""What a search learns from a failure: which cards were to blame, and what they lacked.

A failure depends only on the surroundings of a few cards. It will happen again in any state where
those cards are still loose and have nothing new around them, whatever has changed elsewhere.
"""

from typing import TypeAlias

from ticktape.games.vatikan.solver.heaps import EVERY_CELL, PLANE, Cells, Ends, Heap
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
_MOST_ROWS = 36


def helps(copies: Heap, may_stay: Heap, untouched: Rows, ends: Ends) -> Helps:
    """In `copies`, each copy of a card has a bit of its own."""
    others = (ends << _MOST_ROWS | untouched) << PLANE | may_stay
    return (others << PLANE | copies) << PLANE | copies ^ _TWO_OF_EACH


def blame_by_cards(placings: Placings, old: OldMelds) -> Remembered[Blame]:
    def blame(cards: Cells) -> Blame:
        if (card := cards & -cards) != cards:
            return known[card] | known[cards ^ card]
        own, near = _TWO_COPIES * card, _TWO_COPIES * placings.neighbours[card]
        rows, ends = old.near[card] | old.with_jokers, _ANY_COUNT * placings.ends[card]
        return (((ends << _MOST_ROWS | rows) << PLANE | own) << PLANE | near) << PLANE | own

    known = Remembered(blame)
    return known
