"""Deals for "lay your whole hand". They are part of the rules: a change here changes old games.

A deal begins as its own solution. Its cards are packed into other melds, which are the table,
and those left over are the hand. So that no tuning of the solver can change a deal, the grade is
counted here, by a search that is fit only for such small tables with no jokers.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import TypeAlias

import attrs

from ticktape.engine import Rng
from ticktape.games.vatikan.cards import COPIES, KING, SUITS, Cards, Table, card_of, in_order

GRADES = range(1, 6)
"""The fewest melds that must be broken up. To make one longer does not break it."""

_RANKS = 6  # Neighbours, so that the melds have much to do with each other.
_HAND_SIZES = range(3, 8)
_SOLUTION_MELDS = {1: 5, 2: 6, 3: 7, 4: 7, 5: 8}

_Heap: TypeAlias = int
"""Three bits for each card: its count, and a spare bit that shows when a subtraction borrows."""

_CARDS = {
    1 << 3 * (len(SUITS) * rank + suit): (rank, suit)
    for rank in range(_RANKS)
    for suit in range(len(SUITS))
}
_SPARE_BITS: _Heap = 4 * sum(_CARDS)
_RUNS = [
    sum(card for card, (rank, suit) in _CARDS.items() if suit == own and low <= rank < low + size)
    for own in range(len(SUITS))
    for size in range(3, _RANKS + 1)
    for low in range(_RANKS - size + 1)
]
_GROUPS = [
    sum(card for card, (rank, suit) in _CARDS.items() if rank == own and suit in suits)
    for own in range(_RANKS)
    for size in (3, 4)
    for suits in combinations(range(len(SUITS)), size)
]
_MELDS = _RUNS + _GROUPS


@attrs.frozen
class Puzzle:
    table: Table
    hand: Cards


@lru_cache(maxsize=8)
def puzzle(seed: int, grade: int) -> Puzzle:
    if grade not in GRADES:
        raise ValueError(f"a puzzle's grade is from {GRADES[0]} to {GRADES[-1]}, not {grade}")
    rng = Rng(Rng(seed).bits()[0] ^ grade)
    lowest, rng = rng.below(KING - _RANKS + 1)
    while True:
        solution, rng = _packed(COPIES * sum(_CARDS), _MELDS, _SOLUTION_MELDS[grade], rng)
        cards = sum(solution)
        # What lies within one meld of the solution would not need to be broken up.
        crossing = [meld for meld in _within(cards, _MELDS) if not _lies_in(meld, solution)]
        table, rng = _packed(cards, crossing, 2 * grade - 1, rng)
        if len(table) < grade:
            continue
        others, rng = _packed(cards - sum(table), _MELDS, len(solution), rng)
        table, rng = rng.shuffled(table + others)
        hand = _named(cards - sum(table), lowest)
        if len(hand) in _HAND_SIZES and _fewest_broken(cards, table) == grade:
            return Puzzle(tuple(_named(meld, lowest) for meld in table), hand)


def _within(cards: _Heap, melds: list[_Heap]) -> list[_Heap]:
    cards |= _SPARE_BITS
    return [meld for meld in melds if (cards - meld) & _SPARE_BITS == _SPARE_BITS]


def _lies_in(meld: _Heap, melds: tuple[_Heap, ...]) -> bool:
    return any(other & meld == meld for other in melds)


def _packed(cards: _Heap, melds: list[_Heap], most: int, rng: Rng) -> tuple[tuple[_Heap, ...], Rng]:
    """Random `melds` out of `cards`, until there are `most` or no more can be made."""
    packed: list[_Heap] = []
    while len(packed) < most and (melds := _within(cards, melds)):
        meld, rng = rng.choice(melds)
        packed.append(meld)
        cards -= meld
    return tuple(packed), rng


def _fewest_broken(cards: _Heap, table: tuple[_Heap, ...]) -> int:
    melds = _within(cards, _MELDS)
    starting_with = {card: [meld for meld in melds if meld & -meld == card] for card in _CARDS}

    @cache
    def endings(left: _Heap) -> set[int]:
        """For each way to make melds of all that is `left`, the table's rows it keeps, as bits."""
        if not left:
            return {0}
        lowest = left & -left
        found = set()
        for meld in _within(left, starting_with.get(lowest) or starting_with.get(lowest >> 1, [])):
            if rest := endings(left - meld):
                rows = [1 << row for row, old in enumerate(table) if meld & old == old]
                found |= {kept | row for kept in rest for row in rows or [0]}
        return found

    return len(table) - max(kept.bit_count() for kept in endings(cards))


def _named(cards: _Heap, lowest: int) -> Cards:
    named = (
        card_of(lowest + rank + 1, SUITS[suit])
        for card, (rank, suit) in _CARDS.items()
        for _ in range(cards // card & 3)
    )
    return in_order(tuple(named), "suit")
