"""The laid track as one table, so that a whole flock finds its footing in one look-up."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ticktape.games.lemmings.terrain import COLUMNS, terrain_of
from ticktape.games.lemmings.things import Section, things_on
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, ONE, WADING_DEPTH
from ticktape.games.lemmings.vectors import Ints, as_indexes, bounded, column, scalar

_TRUNK_RADIUS = 300
_NEVER_FLOODED = -(1 << 40)
_METRE, _SQUARE_METRE, _COLUMNS = scalar(METRE), scalar(METRE * METRE), scalar(COLUMNS)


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
        self._safe = ((self._table[0] > self._table[4]) & (self._table[5] == 0)).tobytes()
        self._first_y = first.y - METRE
        self._origin = column(-HALF_WIDTH, self._first_y)
        self._last_row = self._table.shape[1] // COLUMNS - 1
        solids = [
            (thing.x, thing.y, thing.radius if thing.kind == "rock" else _TRUNK_RADIUS)
            for section in track
            for thing in section.things
            if thing.kind in ("rock", "tree")
        ]
        self.solids: tuple[tuple[int, int, int], ...] = tuple(solids)
        """The x, y and radius of each rock and trunk."""
        self.sluiced = tuple(dict.fromkeys(section for section, _, _ in things_on(track, "sluice")))

    def under(self, place: Ints, *, on_track: bool = False) -> Footing:
        inside = place - self._origin
        square = inside // _METRE
        inside -= square * _METRE
        file = square[0] if on_track else bounded(square[0], 0, COLUMNS - 1)
        across, along = inside[0], inside[1]
        found = self._table.take(as_indexes(square[1] * _COLUMNS + file), axis=1, mode="clip")
        height = (found[3] * along + found[1]) * across + found[2] * along
        height //= _SQUARE_METRE
        height += found[0]
        return Footing(height, found[4], found[5], found[6], found[7], found[8:10], found[10:12])

    def is_safe(self, x: int, y: int) -> bool:
        """Whether one can stand here, spans aside."""
        row = min(max((y - self._first_y) // METRE, 0), self._last_row)
        return abs(x) < HALF_WIDTH and self._safe[row * COLUMNS + (x + HALF_WIDTH) // METRE] > 0


ground_of = lru_cache(maxsize=4)(Ground)


def _rows_of(section: Section) -> Ints:
    tile, terrain = section.tile, terrain_of(section.tile)
    base, right = terrain.corners[:-1, :-1], terrain.corners[:-1, 1:]
    ahead, opposite = terrain.corners[1:, :-1], terrain.corners[1:, 1:]
    drowning_z = section.z + tile.water_height - WADING_DEPTH if tile.water else _NEVER_FLOODED
    layers = (
        *(base + section.z, (right - base) * METRE, (ahead - base) * METRE),
        opposite - ahead - right + base,
        *(np.full_like(base, drowning_z), terrain.steep, terrain.grip, terrain.pace),
        *terrain.slide,
        *terrain.instinct,
    )
    return np.stack(layers, dtype=np.int64).reshape(len(layers), -1)


def _level_row(z: int) -> Ints:
    square = np.array((z, 0, 0, 0, _NEVER_FLOODED, 0, ONE, ONE, 0, 0, 0, 0), np.int64)
    return np.repeat(square[:, None], COLUMNS, axis=1)
