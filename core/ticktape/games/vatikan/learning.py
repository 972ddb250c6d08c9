"""For learners: choose cards from the hand one by one, and the solver finds a table for them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import attrs

from ticktape.engine import Event
from ticktape.engine.learning import Actions, Learning
from ticktape.games.vatikan.cards import DECK, PACK, Cards, Table
from ticktape.games.vatikan.events import HAND, Draw, Play, Select
from ticktape.games.vatikan.solver import best_table
from ticktape.games.vatikan.state import VatikanState

DRAW, LAY, FIRST_CARD = range(3)
_MOST_SEATS = 5

_solved = lru_cache(maxsize=16)(best_table)  # The mask and the move ask the same.


def _chosen(view: VatikanState, seat: int) -> Cards:
    return tuple(view.hands[seat][at] for row, at in view.pointers[seat].selected if row == HAND)


def _choices(view: VatikanState, seat: int) -> dict[str, int]:
    """Where in the hand each card lies that can still be chosen."""
    if view.finished or view.must_draw or seat != view.turn:
        return {}
    taken = view.pointers[seat].selected
    return {card: at for at, card in enumerate(view.hands[seat]) if (HAND, at) not in taken}


def _table_for_chosen(view: VatikanState, seat: int) -> Table | None:
    chosen = _chosen(view, seat)
    return _solved(attrs.evolve(view.this_turn, hand=chosen)) if chosen else None


def _act(view: VatikanState, seat: int, action: int) -> Sequence[Event]:
    if action == DRAW:
        return (Draw(),)
    if action == LAY:
        table = _table_for_chosen(view, seat)
        return (Play(table),) if table else ()
    at = _choices(view, seat).get(PACK[action - FIRST_CARD])
    return () if at is None else (Select((HAND, at)),)


def _allowed(view: VatikanState, seat: int) -> Sequence[bool]:
    choices = _choices(view, seat)
    return [True, bool(_table_for_chosen(view, seat)), *(card in choices for card in PACK)]


def _counts(view: VatikanState, seat: int) -> Any:
    """Each card's copies in three places; each seat from this one on; the stock and the deals."""
    import numpy as np

    counts = np.zeros((3, len(PACK)), np.uint8)
    for row, cards in enumerate((view.hands[seat], _chosen(view, seat), chain(*view.table))):
        for card in cards:
            counts[row, PACK.index(card)] += 1
    seats = np.zeros((_MOST_SEATS, 2), np.uint8)
    for step in range(len(view.players)):
        other = (seat + step) % len(view.players)
        seats[step] = len(view.hands[other]), view.opened[other]
    rest = np.array((len(view.stock), view.deals - view.deal), np.uint8)
    return np.concatenate((counts.ravel(), seats.ravel(), rest))


LEARNING = Learning(
    actions=Actions(("draw", "lay", *PACK), _act, _allowed),
    observe=_counts,
    bounds=(0, len(DECK)),
    step_ticks=3,
)
