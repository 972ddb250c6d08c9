"""Mazes grown from a seed: mirrored, with one tunnel, and two ways out of everywhere.

Corridors start as a full lattice around the ghosts' home. The gaps between its posts are then
walled up in random order, wherever the wall stays short and no open gap is left with the same wall
on both sides: such a gap would be the only way into some part of the maze.
"""

from typing import TypeAlias

from ticktape.engine import Rng
from ticktape.games.pacman.grid import STEPS

_Place: TypeAlias = tuple[int, int]
_Posts: TypeAlias = tuple[_Place, _Place]
_Sides: TypeAlias = dict[_Place, _Posts]
"""For each open gap, the walls on its two sides."""

WIDTH, HEIGHT = 25, 21
_LONGEST_WALL = 9
_START = (12, 15)
_PELLETS = ((1, 3), (23, 3), (1, 17), (23, 17))
_TUNNEL_ROWS = (5, 7, 9, 11, 13)
_DOOR = (12, 8)
_HOME_ROW = 9
_HOME_COLUMNS = (11, 13, 9, 15)  # In the order of leaving, so that none has to wait for another.


def _block(left: int, top: int, right: int, bottom: int) -> frozenset[_Place]:
    return frozenset((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


_INSIDE = _block(1, 1, WIDTH - 2, HEIGHT - 2)
_AROUND = {(x, y): _INSIDE & {(x + dx, y + dy) for dx, dy in STEPS} for x, y in _INSIDE}
_HOME = _block(8, 8, 16, 10)
_KEPT_OPEN = _block(7, 7, 17, 11) | {_START}


def generate_rows(rng: Rng, ghosts_at_home: int) -> tuple[tuple[str, ...], Rng]:
    """With no ghost at home, the home is a solid block."""
    floor, rng = _corridors(rng)
    tunnel, rng = rng.choice(_TUNNEL_ROWS)
    symbols = dict.fromkeys([*floor, (0, tunnel), (WIDTH - 1, tunnel)], ".")
    symbols |= dict.fromkeys(_PELLETS, "o") | {_START: "P"}
    if ghosts_at_home:
        symbols |= dict.fromkeys(_block(9, _HOME_ROW, 15, _HOME_ROW), " ") | {_DOOR: "-"}
        for number, x in enumerate(_HOME_COLUMNS[:ghosts_at_home], start=1):
            symbols[x, _HOME_ROW] = str(number)
    rows = ("".join(symbols.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT))
    return tuple(rows), rng


def _corridors(rng: Rng) -> tuple[set[_Place], Rng]:
    floor = {(x, y) for x, y in _INSIDE - _HOME if x % 2 or y % 2}
    gaps = {(x, y): _posts_beside(x, y) for x, y in sorted(floor) if (x + y) % 2}
    sides = {gap: (_first_wall(one), _first_wall(other)) for gap, (one, other) in gaps.items()}
    order, rng = rng.shuffled(gap for gap in gaps if gap not in _KEPT_OPEN and gap[0] <= _START[0])
    for x, y in order:
        closing = sorted({(x, y), (WIDTH - 1 - x, y)})
        joins_a_lone_post = any(_is_lone(post, floor) for post in gaps[x, y])
        narrowed = floor.difference(closing)
        if not joins_a_lone_post and _is_too_long((x, y), narrowed):
            continue
        if (joined := _joined(sides, closing)) is not None:
            floor, sides = narrowed, joined
    return floor, rng


def _posts_beside(x: int, y: int) -> _Posts:
    return ((x - 1, y), (x + 1, y)) if x % 2 else ((x, y - 1), (x, y + 1))


def _first_wall(post: _Place) -> _Place:
    """A wall is known by one of its places. At first, most posts are walls by themselves."""
    if post in _HOME:
        return _DOOR
    return post if post in _INSIDE else (0, 0)


def _joined(sides: _Sides, closing: list[_Place]) -> _Sides | None:
    """What is left once these gaps are walled up, or None if a wall would then meet itself."""
    sides = sides.copy()
    for gap in closing:
        kept, merged = sides.pop(gap)
        for other, (one, two) in [item for item in sides.items() if merged in item[1]]:
            if kept in (one, two):
                return None
            sides[other] = kept, two if one == merged else one
    return sides


def _is_lone(post: _Place, floor: set[_Place]) -> bool:
    return post in _INSIDE and floor.issuperset(_AROUND[post])


def _is_too_long(first: _Place, floor: set[_Place]) -> bool:
    """An inner wall counts up to where it meets the outer one."""
    found = [first]
    for place in found:
        found += [p for p in _AROUND[place] if p not in floor and p not in found]
        if len(found) > _LONGEST_WALL:
            return True
    return False
