"""For learners: an action picks one card, and each slot is a row of the observation."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from ticktape.engine import Event
from ticktape.engine.learning import Actions, Learning
from ticktape.games.set_puzzle.events import SLOT_ACTIONS, SeatPick
from ticktape.games.set_puzzle.grid import MOST_SLOTS
from ticktape.games.set_puzzle.state import SetState

SELECTED, OWN_CLAIM, FOUND_WITH = 12, 13, 14
"""The columns after the three for each of a card's four features."""


def _pick(view: SetState, seat: int, action: int) -> Sequence[Event]:
    return (SeatPick(seat, action - 1),) if action else ()


def _cards_in_reach(view: SetState, seat: int) -> Sequence[bool]:
    cards = len(view.table) if view.may_move(seat) else 0
    return [action <= cards for action in range(1 + MOST_SLOTS)]


def _rows(view: SetState, seat: int) -> Any:
    import numpy as np

    rows = np.zeros((MOST_SLOTS, FOUND_WITH + MOST_SLOTS), np.uint8)
    for slot, card in enumerate(view.table):
        for feature, digit in enumerate(card):
            rows[slot, 3 * feature + int(digit)] = 1
    rows[list(view.selected), SELECTED] = 1
    rows[: len(view.table), OWN_CLAIM] = view.turn is not None and view.turn.seat == seat
    for found in view.found if view.is_puzzle else ():
        for slot, other in permutations(map(view.table.index, found.cards), 2):
            rows[slot, FOUND_WITH + other] = 1
    return rows


LEARNING = Learning(
    actions=Actions(("wait", *SLOT_ACTIONS), _pick, _cards_in_reach), observe=_rows, step_ticks=5
)
