"""Cards as the bits of an int, so that a few shifts answer a question about all of them at once.

Each card has a cell of three bits. Four cells make a rank, and fourteen ranks make a plane.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from ticktape.games.vatikan.cards import ACE, HIGH_ACE, JOKER, KING, SUITS, Card, card_of

Cells: TypeAlias = int
"""A set of cards: the lowest bit of each one's cell. An ace is in the lowest rank."""

Heap: TypeAlias = int
"""A count in each cell. Heaps are added and subtracted as ints."""

Ends: TypeAlias = int
"""Three planes of counts. They say where one more card would fit: ABOVE a run, BELOW a run, or
as the LAST that a meld can take. Here a high ace is in the highest rank."""

_SUIT, _TWO_SUITS, _RANK, _TWO_RANKS = 3, 6, 12, 24
_ACE_TO_ACE = _RANK * (HIGH_ACE - ACE)
PLANE = _RANK * HIGH_ACE
ABOVE, BELOW, LAST = 0, PLANE, 2 * PLANE


def cell(rank: int, suit: str) -> Cells:
    return 1 << _RANK * (rank - ACE) + _SUIT * SUITS.index(suit)


CELLS = {card_of(rank, suit): cell(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS}
ACES: Cells = sum(cell(ACE, suit) for suit in SUITS)
_CLUBS: Cells = sum(cell(rank, "C") for rank in range(ACE, HIGH_ACE + 1))
EVERY_CELL: Cells = ACES * _CLUBS
EVERY_END: Ends = EVERY_CELL << ABOVE | EVERY_CELL << BELOW | EVERY_CELL << LAST


def heap_of(cards: Iterable[Card]) -> Heap:
    """Jokers are left out."""
    return sum([CELLS[card] for card in cards if card != JOKER])


def each(cells: Cells) -> Iterator[Cells]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


def misfits(cards: Cells, ends: Ends, high_aces: Cells) -> Cells:
    """Those of `cards` that are in no meld of them, and reach no end. `high_aces` is ACES or 0."""
    alone, both = _in_no_meld(cards, high_aces)
    if not alone:
        return 0
    above, below = ends & both, ends >> BELOW & both
    fit = above << _RANK | above | below | below >> _RANK
    if high_aces:
        fit |= fit >> _ACE_TO_ACE & high_aces
    return alone ^ alone & (fit | ends >> LAST)


@lru_cache(maxsize=4096)
def _in_no_meld(cards: Cells, high_aces: Cells) -> tuple[Cells, Cells]:
    """With the cards again, each ace in both its ranks."""
    both = cards | (cards & high_aces) << _ACE_TO_ACE if high_aces else cards
    runs = both & both >> _RANK & both >> _TWO_RANKS
    pairs = cards + (cards >> _TWO_SUITS)
    groups = (pairs + (pairs >> _SUIT) + _CLUBS >> 2 & _CLUBS) * ACES  # Three suits and 1 make 4.
    fit = (runs << _RANK | runs) << _RANK | runs
    return cards ^ cards & (fit | fit >> _ACE_TO_ACE & high_aces | groups), both


def near_others(cards: Cells, ends: Ends, high_aces: Cells) -> Cells:
    """The cells that one joker could join to another of `cards`, or to the end of a run."""
    both = cards | (cards & high_aces) << _ACE_TO_ACE
    pairs = cards + (cards >> _TWO_SUITS)
    groups = (pairs + (pairs >> _SUIT) + 2 * _CLUBS >> 2 & _CLUBS) * ACES
    near = (both << _RANK | both | ends) << _RANK | (both >> _RANK | both | ends >> BELOW) >> _RANK
    return near | near >> _ACE_TO_ACE & high_aces | groups


def fitting_twice(cards: Cells, ends: Ends) -> Cells:
    """Roughly, those that fit in two ways or more."""
    runs = cards & cards >> _RANK & cards >> _TWO_RANKS
    above, below = ends & cards, ends >> BELOW & cards
    pairs = cards + (cards >> _TWO_SUITS)
    once, twice = (pairs + (pairs >> _SUIT) + _CLUBS >> 2 & _CLUBS) * ACES, 0
    in_runs = runs, runs << _RANK, runs << _TWO_RANKS
    for way in (*in_runs, above, above << _RANK, below, below >> _RANK, ends >> LAST):
        twice |= once & way
        once |= way
    return twice
