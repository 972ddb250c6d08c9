"""What each lemming wants: separation, alignment, cohesion, the lure, and to be far from teeth.

Neighbours are summed by cell, never paired, so a pile-up costs no more than an even spread.
"""

from math import isqrt

import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import FULL_TILT, METRE, ONE, RUN_SPEED
from ticktape.games.lemmings.vectors import Ints, as_indexes, bounded, column, lengths, shrunk

_SEPARATION = 26
_MOST_SEPARATION = 40 * ONE
_ALIGNMENT = 24
_COHESION = 7
_MOST_COHESION = 70 * ONE
_ARRIVAL_DISTANCE = 2 * METRE
_FEAR_DISTANCE = 3 * METRE
_FEAR = 330 * ONE
_WHIM_TICKS = 12

_STEPS = np.mgrid[-1:2, -1:2].reshape(2, 9, 1).astype(np.int64)
_OWN_CELL = 4
# A count and two sums share one integer, so that a single pass adds up all three.
_FIELD_BITS = 23
_FIELD_MASK = (1 << _FIELD_BITS) - 1
_SPEED_BIAS = 512

_WHIMS = np.array([[n * 11 % 31 - 15, n * 17 % 31 - 15] for n in range(31)], np.int64).T.copy()


def wanted_velocity(flock: Flock, state: State) -> Ints:
    to_lure = column(*state.lure) - flock.place
    urge = min(FULL_TILT, isqrt(state.aim[0] ** 2 + state.aim[1] ** 2))
    speed = RUN_SPEED * urge // FULL_TILT
    wanted = to_lure * ((speed << 16) // np.maximum(lengths(to_lure), _ARRIVAL_DISTANCE))

    to_heart = column(*state.heart[:2]) - flock.place
    distance = lengths(to_heart) + 1
    cohesion = bounded((distance - state.flock_radius * 3 // 4) * _COHESION, 0, _MOST_COHESION)
    wanted += to_heart * (cohesion * ONE // distance)

    for predator in state.predators if state.formation is not Formation.TIGHT else ():
        if flock.may_reach(predator.x, predator.y, _FEAR_DISTANCE):
            away = flock.offsets_from(predator.x, predator.y)
            distance = lengths(away) + 1
            fear = np.maximum(_FEAR_DISTANCE - distance, 0) * _FEAR // _FEAR_DISTANCE
            wanted += away * (fear * ONE // distance)

    whim = as_indexes(flock.id * 7 + (state.tick + flock.id) // _WHIM_TICKS)
    velocity: Ints = shrunk(wanted, 16) + _WHIMS.take(whim, axis=1, mode="wrap")
    return velocity


def jostling(flock: Flock, spacing: int) -> Ints:
    """Separation and alignment among those in the nine nearest cells, as a force times ONE."""
    cell, inside = np.divmod(flock.place, spacing)
    left, back, right, front = (edge // spacing for edge in flock.box)
    width, depth = right - left + 3, front - back + 3
    own = cell[1] * width + cell[0] - ((back - 1) * width + left - 1)
    nearby = as_indexes(own + (_STEPS[1] * width + _STEPS[0]))

    places = _summed(inside, own, width * depth).take(nearby)
    count, totals = _unpacked(places)
    # From each cell's centre of mass to the lemming, times the count. It adds nothing to its own.
    apart = (inside[:, None] - _STEPS * spacing) * count - totals
    count[_OWN_CELL] -= 1
    distance = lengths(apart)
    overlap = np.maximum(count * spacing - distance, 0)
    separation = (apart * (overlap * (_SEPARATION * ONE) // (distance + 1))).sum(axis=1)

    biased = flock.velocity + _SPEED_BIAS
    count, totals = _unpacked(_summed(biased, own, width * depth).take(nearby).sum(axis=0))
    alignment = (totals - biased * count) * (_ALIGNMENT * ONE // count)
    return bounded(shrunk(separation + alignment, 8), -_MOST_SEPARATION, _MOST_SEPARATION)


def _summed(vectors: Ints, cells: Ints, cell_count: int) -> Ints:
    sums = np.zeros(cell_count, np.int64)
    np.add.at(sums, cells, (1 << 2 * _FIELD_BITS) + (vectors[1] << _FIELD_BITS) + vectors[0])
    return sums


def _unpacked(sums: Ints) -> tuple[Ints, Ints]:
    return sums >> 2 * _FIELD_BITS, np.array((sums, sums >> _FIELD_BITS)) & _FIELD_MASK
