"""The laid track as one table, so that a whole flock finds its footing in one look-up."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ticktape.games.lemmings.state import Section
from ticktape.games.lemmings.terrain import COLUMNS, terrain_of
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, ONE, WADING_DEPTH
from ticktape.games.lemmings.vectors import Ints, as_indexes, bounded, column

_TRUNK_RADIUS = 300
_NEVER_FLOODED = -(1 << 40)


class Footing(NamedTuple):
    """What is under each of some places. See `Terrain`."""

    height: Ints
    drowning_z: Ints
    steep: Ints
    grip: Ints
    pace: Ints
    slide: Ints
    instinct: Ints


class Ground:
    """Before the first section and after the last, the ground goes on level."""

    def __init__(self, track: tuple[Section, ...]) -> None:
        first, last = track[0], track[-1]
        parts = (
            _level_row(first.z + first.tile.entry_height),
            *map(_rows_of, track),
            _level_row(last.z + last.tile.exit_height),
        )
        self._table = np.concatenate(parts, axis=1)
        self._origin = column(-HALF_WIDTH, first.y - METRE)
        self._last_row = self._table.shape[1] // COLUMNS - 1
        solids = [
            (thing.x, thing.y, thing.radius if thing.kind == "rock" else _TRUNK_RADIUS)
            for section in track
            for thing in section.things
            if thing.kind in ("rock", "tree")
        ]
        self.solids: tuple[tuple[int, int, int], ...] = tuple(solids)
        """The x, y and radius of each rock and trunk."""
        self.sluiced = tuple(section for section in track if section.every("sluice"))

    def under(self, place: Ints) -> Footing:
        square, inside = np.divmod(place - self._origin, METRE)
        x, y, across, along = square[0], square[1], inside[0], inside[1]
        index = bounded(y, 0, self._last_row) * COLUMNS + bounded(x, 0, COLUMNS - 1)
        found = self._table.take(as_indexes(index), axis=1)
        base, per_x, per_y, twist, drowning_z, steep, grip, pace = found[:8]
        lift = (per_x * across + per_y * along) * METRE + twist * across * along
        height = base + lift // (METRE * METRE)
        return Footing(height, drowning_z, steep, grip, pace, found[8:10], found[10:12])

    def is_safe(self, x: int, y: int) -> bool:
        """Whether one can stand here, spans aside."""
        row = min(max((y - self._origin.item(1)) // METRE, 0), self._last_row)
        if abs(x) >= HALF_WIDTH:
            return False
        square = self._table[:6, row * COLUMNS + (x + HALF_WIDTH) // METRE]
        base, _, _, _, drowning_z, steep = square.tolist()
        return bool(base > drowning_z and not steep)


ground_of = lru_cache(maxsize=4)(Ground)


def _rows_of(section: Section) -> Ints:
    tile, terrain = section.tile, terrain_of(section.tile)
    base, right = terrain.corners[:-1, :-1], terrain.corners[:-1, 1:]
    ahead, opposite = terrain.corners[1:, :-1], terrain.corners[1:, 1:]
    drowning_z = section.z + tile.water_height - WADING_DEPTH if tile.water else _NEVER_FLOODED
    layers = (
        *(base + section.z, right - base, ahead - base, opposite - ahead - right + base),
        *(np.full_like(base, drowning_z), terrain.steep, terrain.grip, terrain.pace),
        *terrain.slide,
        *terrain.instinct,
    )
    return np.stack(layers, dtype=np.int64).reshape(len(layers), -1)


def _level_row(z: int) -> Ints:
    square = np.array((z, 0, 0, 0, _NEVER_FLOODED, 0, ONE, ONE, 0, 0, 0, 0), np.int64)
    return np.repeat(square[:, None], COLUMNS, axis=1)
