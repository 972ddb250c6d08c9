"""The safest way over a tile, found from its terrain alone."""

import heapq
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ticktape.games.lemmings.terrain import (
    COLUMNS,
    Terrain,
    around,
    covered_by,
    deck_and_funnel,
    terrain_of,
)
from ticktape.games.lemmings.tiles import Tile
from ticktape.games.lemmings.units import DEADLY_DROP, METRE, ONE, Point
from ticktape.games.lemmings.vectors import Ints, Mask

_STEPS = ((0, 1, 10), (-1, 1, 14), (1, 1, 14), (-1, 0, 10), (1, 0, 10), (0, -1, 10))
_HIGHEST_CLIMB = 740
_BERTH = 5


class Signpost(NamedTuple):
    onward: Point
    cost: int
    """Of all the rest of the way. A metre of open ground costs 100."""


@lru_cache(maxsize=128)
def signposts(tile: Tile, ladders: bool = True, goal: Point | None = None) -> dict[Point, Signpost]:
    """For each (column, row) that leads to the square `goal`, or else to the far edge."""
    terrain = terrain_of(tile)
    barred = _barred(tile, terrain, ladders)
    tolls, heights = _tolls(tile, terrain, barred).tolist(), terrain.surface.tolist()
    rows = len(heights)
    open_squares = {(x, y) for y, x in np.argwhere(~barred).tolist()}
    frontier = [(20 * abs(2 * x + 1 - COLUMNS), (x, rows - 1), (x, rows)) for x in range(COLUMNS)]
    if goal is not None:
        frontier = [(0, goal, goal)] if goal in open_squares else []
    heapq.heapify(frontier)
    posts: dict[Point, Signpost] = {}
    while frontier:
        cost, (x, y), onward = heapq.heappop(frontier)
        if (x, y) in posts:
            continue
        posts[x, y] = Signpost(onward, cost)
        for dx, dy, length in _STEPS:
            before = (x - dx, y - dy)
            fresh = before in open_squares and before not in posts
            if fresh and heights[y][x] - heights[y - dy][x - dx] <= _HIGHEST_CLIMB:
                heapq.heappush(frontier, (cost + length * tolls[y][x], before, (x, y)))
    return posts


@lru_cache(maxsize=256)
def can_be_crossed(tile: Tile, ladders: bool = True) -> bool:
    return any(row == 0 for _, row in signposts(tile, ladders))


@lru_cache(maxsize=16)
def narrows(tile: Tile) -> Mask:
    """The squares with water or a drop close by on both sides."""
    terrain = terrain_of(tile)
    depths = np.where(terrain.flooded, -DEADLY_DROP, terrain.surface)
    drops = {
        step: there < terrain.surface - DEADLY_DROP // 2
        for step, there in around(depths, _BERTH).items()
    }
    left, right = (np.any([drops[side * n, 0] for n in range(6)], axis=0) for side in (-1, 1))
    narrow: Mask = left & right
    return narrow


def _barred(tile: Tile, terrain: Terrain, ladders: bool) -> Mask:
    nearby = np.array(list(around(terrain.surface, 2).values()))
    sheer = terrain.steep & (np.ptp(nearby, axis=0) > DEADLY_DROP * 3 // 4)
    barred: Mask = (terrain.flooded | sheer) & ~terrain.decked
    for thing in tile.objects:
        if thing.kind in ("rock", "tree"):
            barred |= covered_by(tile, thing)
        elif thing.kind == "stream" and not ladders:
            barred |= deck_and_funnel(tile, thing)[0]
    return barred


def _tolls(tile: Tile, terrain: Terrain, barred: Mask) -> Ints:
    """The cost of a step: more on bad going, and much more where the flock's edge is in peril."""
    perils = barred.astype(np.int64)
    perils[:, [0, -1]] = 1
    for thing in tile.objects:
        if thing.kind == "vent":
            perils |= covered_by(tile, thing, -METRE // 2)
    nearness = np.zeros_like(perils)
    for (dx, dy), there in around(perils, _BERTH).items():
        nearness = np.maximum(nearness, there * (_BERTH * _BERTH - dx * dx - dy * dy))
    slippery = (terrain.grip < ONE) & ~terrain.decked
    tolls: Ints = 10 + nearness * nearness // 10 + 34 * (terrain.pace < ONE) + 10 * slippery
    return tolls
