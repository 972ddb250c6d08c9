"""What each lemming wants: separation, alignment, cohesion, the lure, and to be far from teeth.

Neighbours are summed by cell, never paired, so a pile-up costs no more than an even spread.
"""

from functools import lru_cache
from math import isqrt

import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import FULL_TILT, METRE, ONE, RUN_SPEED
from ticktape.games.lemmings.vectors import Ints, as_indexes, bounded, lengths, scalar, shrunk

_SEPARATION = scalar(26 * ONE)
_MOST_SEPARATION = 40 * ONE
_ALIGNMENT = scalar(24 * ONE)
_COHESION = scalar(7 * ONE)
_MOST_COHESION = 70 * ONE * ONE
_ARRIVAL_DISTANCE = scalar(2 * METRE)
_FEAR_DISTANCE = 3 * METRE
_FEAR = 330 * ONE
_WHIM_TICKS = 12
_ZERO, _UNIT = scalar(0), scalar(1)

_STEPS = np.mgrid[-1:2, -1:2].reshape(2, 9, 1).astype(np.int64)
_OWN_CELL = 4
# An x and a y share one integer, so that one pass adds up both. Above them goes a head count.
_BITS = 25
_Y_SHIFT, _COUNT_SHIFT, _HALF_FIELD = scalar(_BITS), scalar(2 * _BITS), scalar(1 << _BITS - 1)
_ONE_HEAD = scalar((1 << 2 * _BITS) + (512 << _BITS))

_whims = np.array([[n * 11 % 31 - 15, n * 17 % 31 - 15] for n in range(31)], np.int64).T
_WHIMS = _whims.repeat(_WHIM_TICKS, axis=1)
_WHIM_PERIOD, _WHIM_STRIDE = scalar(_WHIMS.shape[1]), scalar(7 * _WHIM_TICKS + 1)
_gaps = np.arange(1, _FEAR_DISTANCE + 1, dtype=np.int64)
_FEAR_BY_DISTANCE = -((_FEAR_DISTANCE - _gaps) * _FEAR // _FEAR_DISTANCE * ONE // _gaps)


class Bearings:
    """From each lemming to the lure, to the heart, and to each predator near enough to matter."""

    def __init__(self, flock: Flock, state: State) -> None:
        sight = state.gait.seen_from
        near = [(one.x, one.y) for one in state.predators if flock.may_reach(one.x, one.y, sight)]
        points = np.array(tuple(zip(state.lure, state.heart, *near, strict=False)), np.int64)
        self.offsets: Ints = points[:, :, None] - flock.place[:, None]
        self.distances = lengths(self.offsets)
        self._rows = {place: row for row, place in enumerate(near, 2)}

    def to_predator_at(self, x: int, y: int) -> Ints | None:
        row = self._rows.get((x, y))
        return None if row is None else self.distances[row]

    @property
    def to_heart(self) -> Ints:
        distances: Ints = self.distances[1]
        return distances


def wanted_velocity(flock: Flock, state: State, bearings: Bearings) -> Ints:
    distances = bearings.distances
    pulls = _FEAR_BY_DISTANCE.take(as_indexes(distances), mode="clip")
    if state.formation is Formation.TIGHT:
        pulls[2:] = 0

    urge = min(FULL_TILT, isqrt(state.aim[0] ** 2 + state.aim[1] ** 2))
    speed = RUN_SPEED * urge // FULL_TILT
    np.floor_divide(scalar(speed << 16), np.maximum(distances[0], _ARRIVAL_DISTANCE), out=pulls[0])

    distance = distances[1] + _UNIT
    cohesion = (distance - scalar(state.flock_radius * 3 // 4)) * _COHESION
    np.floor_divide(bounded(cohesion, 0, _MOST_COHESION), distance, out=pulls[1])

    whim = as_indexes((flock.id * _WHIM_STRIDE + state.tick) % _WHIM_PERIOD)
    velocity = shrunk(np.add.reduce(bearings.offsets * pulls, axis=1), 16)
    velocity += _WHIMS.take(whim, axis=1)
    return velocity


def jostling(flock: Flock, spacing: int) -> Ints:
    """Separation and alignment among those in the nine nearest cells, as a force times ONE."""
    left, back, right, front = flock.box
    width = right // spacing - left // spacing + 3
    cell_count = width * (front // spacing - back // spacing + 3)
    cell = flock.place // scalar(spacing)
    own = cell[1] * scalar(width)
    own += cell[0]
    own -= (back // spacing - 1) * width + left // spacing - 1
    nearby = as_indexes(own + _steps_in(width))

    place = ((flock.y - back) << _Y_SHIFT) + flock.x
    motion = (flock.vy << _Y_SHIFT) + flock.vx + _ONE_HEAD
    motions = _summed(motion, own, cell_count).take(nearby)
    count = motions >> _COUNT_SHIFT
    all_motion = np.add.reduce(motions)
    all_count = all_motion >> _COUNT_SHIFT

    # Nine rows lead from each cell's centre of mass to the lemming, times the count: it adds
    # nothing to its own. The tenth leads from its velocity to that of its neighbours.
    vectors = np.empty((2, 10, len(flock)), np.int64)
    x, y = vectors[0], vectors[1]
    np.subtract(count * place, _summed(place, own, cell_count).take(nearby), out=x[:9])
    np.subtract(all_motion, motion * all_count, out=x[9])
    np.right_shift(x + _HALF_FIELD, _Y_SHIFT, out=y)
    x -= y << _Y_SHIFT

    weights = lengths(vectors)
    distance = weights[:9]
    count[_OWN_CELL] -= _UNIT
    count *= scalar(spacing)
    count -= distance
    overlap = np.maximum(count, _ZERO, out=count)
    overlap *= _SEPARATION
    distance += _UNIT
    np.floor_divide(overlap, distance, out=distance)
    np.floor_divide(_ALIGNMENT, all_count, out=weights[9])
    force = np.einsum("ikn,kn->in", vectors, weights)
    return bounded(shrunk(force, 8), -_MOST_SEPARATION, _MOST_SEPARATION)


@lru_cache(maxsize=64)
def _steps_in(width: int) -> Ints:
    steps: Ints = _STEPS[1] * width + _STEPS[0]
    return steps


def _summed(values: Ints, cells: Ints, cell_count: int) -> Ints:
    sums = np.zeros(cell_count, np.int64)
    np.add.at(sums, cells, values)
    return sums
