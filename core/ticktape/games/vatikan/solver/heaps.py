"""Cards as the bits of an int, so that a few shifts answer a question about all of them at once.

Each card has a cell of three bits. Four cells make a rank, and fourteen ranks make a plane.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ticktape.games.vatikan.cards import ACE, HIGH_ACE, KING, SUITS, Card, card_of

Cells: TypeAlias = int
"""A set of cards: the lowest bit of each one's cell. An ace is in the lowest rank."""

Bit: TypeAlias = int
"""The `bit_length` of one card. It is a quicker key than the card, whose hash is one bit."""

Heap: TypeAlias = int
"""A count in each cell. Heaps are added and subtracted as ints."""

Ends: TypeAlias = int
"""Three planes of counts. They say where one more card would fit: ABOVE a run, BELOW a run, or
as the LAST that a meld can take. Here a high ace is in the highest rank."""

SUIT, RANK = 3, 12
"""The shifts from one to the next."""
PLANE = RANK * HIGH_ACE
ABOVE, BELOW, LAST = 0, PLANE, 2 * PLANE


def cell(rank: int, suit: str) -> Cells:
    return 1 << RANK * (rank - ACE) + SUIT * SUITS.index(suit)


CELLS = {card_of(rank, suit): cell(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS}
BITS: dict[Card, Bit] = {card: cells.bit_length() for card, cells in CELLS.items()}
ACES: Cells = sum(cell(ACE, suit) for suit in SUITS)
CLUBS: Cells = sum(cell(rank, "C") for rank in range(ACE, HIGH_ACE + 1))
EVERY_CELL: Cells = ACES * CLUBS
EVERY_END: Ends = EVERY_CELL << ABOVE | EVERY_CELL << BELOW | EVERY_CELL << LAST


def heap_of(cards: Iterable[Card]) -> Heap:
    """Jokers are left out."""
    heap = 0
    for card in cards:
        heap += CELLS.get(card, 0)
    return heap


def each(cells: Cells) -> Iterator[Cells]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest
