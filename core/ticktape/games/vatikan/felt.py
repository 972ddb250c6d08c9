"""Where the melds lie. A meld keeps its spot until it is touched, or the table is tidied.

No one shape suits every screen, so each meld has a spot on a wide felt and on a tall one.
A felt has lines, along which lengths are in tenths of a card.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

import attrs

from ticktape.engine.copying import evolve
from ticktape.games.vatikan.cards import Cards, Table
from ticktape.games.vatikan.melds import SHORTEST_MELD

Shape: TypeAlias = Literal["wide", "tall"]
Spot: TypeAlias = tuple[int, int, int]
"""A meld's line, left end and width. Its cards overlap where it is short of room."""
Origins: TypeAlias = Sequence[int | None]
"""For each row of a new table, the row of the old one that it comes from."""

CARD = 10
GAP = 4
_ROOM_TO_GROW = GAP + CARD
_LEAST_PITCH = 6  # The rank and the suit still show.
_COST_OF_A_LINE = 4 * CARD


@attrs.frozen
class Felt:
    shape: Shape
    width: int
    lines: int
    """More are added only for melds that fit nowhere."""
    spots: tuple[Spot, ...] = ()


Felts: TypeAlias = tuple[Felt, ...]

FELTS: Felts = Felt("wide", 200, 6), Felt("tall", 140, 10)
PUZZLE_FELTS: Felts = Felt("wide", 140, 4), Felt("tall", 100, 7)


@attrs.frozen
class Drop:
    """Where a player has put a new meld down."""

    shape: Shape
    line: int
    left: int


def spread(felt: Felt, table: Table) -> Felt:
    """The melds in their order: in a loose block, or else so close that one more would fit."""
    counts = [*map(len, table), SHORTEST_MELD]
    ways = [
        *((n, felt.width * n // felt.lines, _ROOM_TO_GROW, CARD) for n in range(1, felt.lines)),
        *((felt.lines, felt.width, gap, CARD) for gap in range(_ROOM_TO_GROW, GAP, -2)),
        *((felt.lines, felt.width, GAP, pitch) for pitch in range(CARD, _LEAST_PITCH - 1, -1)),
    ]
    for lines, width, gap, pitch in ways:
        spots, line, left = [], 0, 0
        for count in counts:
            length = min(felt.width, CARD + pitch * (count - 1))
            if left and left + length > width:
                line, left = line + 1, 0
            spots.append((line, left, length))
            left += length + gap
        if line < lines:
            break
    return evolve(felt, spots=tuple(spots[:-1]))


def followed(felt: Felt, old: Table, new: Table, origins: Origins, drop: Drop | None) -> Felt:
    """The spots for `new`. A changed meld stays as near as it can, and pushes no other aside."""
    heirs = {row: origin for row, origin in enumerate(origins) if origin is not None}
    spots = {row: felt.spots[origin] for row, origin in heirs.items() if new[row] == old[origin]}
    changed = [row for row in heirs if row not in spots]
    reserved = {heirs[row]: felt.spots[heirs[row]] for row in changed}
    for row in sorted(changed, key=lambda row: len(new[row]) - len(old[heirs[row]])):
        reserved.pop(origin := heirs[row], None)
        line, left = _in_place(felt.spots[origin], old[origin], new[row])
        spots[row] = nearest(felt, [*spots.values(), *reserved.values()], len(new[row]), line, left)
    for row, cards in enumerate(new):
        if row in spots:
            continue
        if drop and drop.shape == felt.shape:
            spots[row] = nearest(felt, list(spots.values()), len(cards), drop.line, drop.left)
        else:
            spots[row] = free_spot(felt, list(spots.values()), len(cards))
    return evolve(felt, spots=tuple(spots[row] for row in range(len(new))))


def likely_origins(old: Table, new: Table) -> Origins:
    """For a table that comes whole, with no word of what was moved."""
    origins: dict[int, int] = {}
    gone = dict(enumerate(old))
    for row, cards in enumerate(new):
        if same := [origin for origin, was in gone.items() if was == cards]:
            origins[row] = min(same, key=lambda origin: abs(origin - row))
            del gone[origins[row]]
    likeness = sorted(
        (-len(shared), abs(origin - row), row, origin)
        for row, cards in enumerate(new)
        for origin, was in gone.items()
        if row not in origins and (shared := set(was).intersection(cards))
    )
    for less_shared, _, row, origin in likeness:
        if less_shared < -1 or origin not in origins.values():
            origins.setdefault(row, origin)
    return [origins.get(row) for row in range(len(new))]


def nearest(felt: Felt, taken: Sequence[Spot], count: int, line: int, left: int) -> Spot:
    """The free spot for `count` cards that is most like the one wished for."""
    full = count * CARD
    least = min(felt.width, CARD + _LEAST_PITCH * (count - 1))

    def cost(spot: Spot) -> int:
        astray = abs(spot[1] - left) + abs(spot[1] + spot[2] - left - full)
        return astray + _COST_OF_A_LINE * abs(spot[0] - line)

    spots = (
        (at, max(start, min(left, end - full)), min(full, end - start))
        for at, start, end in _stretches(felt, taken, GAP)
        if end - start >= least
    )
    return min(spots, key=cost, default=(lines_of(felt, taken), 0, min(full, felt.width)))


def free_spot(felt: Felt, taken: Sequence[Spot], count: int) -> Spot:
    """The table grows from its corner, so that a small screen need show only that."""
    full, needed = count * CARD, max(count, SHORTEST_MELD) * CARD

    def reach(spot: Spot) -> int:
        return max((spot[0] + 1) * felt.width, (spot[1] + needed) * felt.lines)

    for margin in (_ROOM_TO_GROW, GAP):
        stretches = _stretches(felt, taken, margin)
        if spots := [(at, start, full) for at, start, end in stretches if end - start >= needed]:
            return min(spots, key=reach)
    return nearest(felt, taken, count, 0, 0)


def lines_of(felt: Felt, spots: Iterable[Spot]) -> int:
    return max([felt.lines, *(line + 1 for line, _, _ in spots)])


def _stretches(felt: Felt, taken: Sequence[Spot], margin: int) -> Iterator[tuple[int, int, int]]:
    """The line, start and end of all that is further than `margin` from a meld."""
    starts = [0] * lines_of(felt, taken)
    for line, left, width in sorted(taken):
        yield line, starts[line], left - margin
        starts[line] = left + width + margin
    for line, start in enumerate(starts):
        yield line, start, felt.width


def _in_place(spot: Spot, was: Cards, now: Cards) -> tuple[int, int]:
    """The line and left end with which the first card that the meld has kept would lie still."""
    line, left, width = spot
    for index, card in enumerate(now):
        if card in was:
            return line, left + (width - CARD) * was.index(card) // max(
                1, len(was) - 1
            ) - index * CARD
    return line, left
