"""Thin ice bears a flock that is spread out. Under a crowd it cracks, and then gives way."""

from typing import TYPE_CHECKING

from ticktape.games.lemmings.formations import GAIT_1
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Sheet
from ticktape.games.lemmings.units import ONE

if TYPE_CHECKING:
    from ticktape.games.lemmings.flock import Flock

HOLE_RADIUS = 900

_MOST_HOLES = 12
_CROWD = 20
"""More than this stand too far away to add to the load on any one spot."""
_BEARS = 9


def strained(sheet: Sheet, flock: "Flock", state: State) -> Sheet:
    patch, load = sheet.patch, 0
    if flock.may_reach(patch.x, patch.y, patch.radius):
        on_it = flock.within(patch.x, patch.y, patch.radius).nonzero()[0]
        load = min(len(on_it), _CROWD) * GAIT_1.spacing**2 // state.spacing**2
    strain = max(0, sheet.strain + load - _BEARS)
    if strain < ONE:
        return sheet if strain == sheet.strain else Sheet(patch, strain, sheet.holes)
    x, y = flock.place[:, on_it[flock.y[on_it].argsort(kind="stable")[len(on_it) // 4]]].tolist()
    return Sheet(patch, 0, (*sheet.holes, (x, y))[-_MOST_HOLES:])
