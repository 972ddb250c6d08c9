"""What one frame shows, as rows for the solid and blob shaders."""

from collections import defaultdict
from collections.abc import Sequence
from math import sin, tau
from struct import Struct

import numpy as np
from numpy.typing import ArrayLike

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape.games.lemmings.units import METRE, TICKS_PER_S
from ticktape_ui import Point
from ticktape_ui.boards.lemmings.landscape import footing_at
from ticktape_ui.boards.lemmings.shapes import Floats, Shape, Vector

POSE = Struct("12f")
LEVEL = (0.0, 0.0)

_RISING_TICKS = 45
_BEHIND, _AHEAD = 30 * METRE, 72 * METRE
_SHADOW, _SHADOW_OPACITY = (0.04, 0.06, 0.1), 0.42


class Poses:
    """Collects poses for the moment `fraction` of a tick after a state.

    Effects go on playing in the `overtime_s` after a game's end. `solid`, `blob` and `shadow` pose
    one thing, with no NumPy. Their plurals take one value for all, or one for each place.
    """

    def __init__(
        self, state: State, fraction: float, *, overtime_s: float = 0, calm: bool = False
    ) -> None:
        self.state, self.fraction, self.calm = state, fraction, calm
        self.tick = state.tick + fraction + overtime_s * TICKS_PER_S
        self.seconds = self.tick / TICKS_PER_S
        self.solid_rows: dict[Shape, bytearray] = defaultdict(bytearray)
        self.ghost_rows: dict[Shape, bytearray] = defaultdict(bytearray)
        self.blob_rows = bytearray()
        last = state.track[-1]
        share = min((self.tick - last.laid_tick) / _RISING_TICKS, 1) if last.laid_tick else 1
        self.risen = share * share * (3 - 2 * share)
        """How far the newest section has risen from the plain."""

    def risen_at(self, y: int) -> float:
        """And 0 for a place that is out of sight."""
        if not -_BEHIND < y - self.state.heart[1] < _AHEAD:
            return 0
        return self.risen if y >= self.state.track[-1].y else 1

    def shows(self, y: int) -> bool:
        """Whether to draw what stands on the ground there."""
        return y > self.state.lava_y and self.risen_at(y) == 1

    def progress(self, obstacle: Obstacle) -> float:
        """How far the tap that opened it has come, from 0 to 1."""
        if obstacle.opened_tick is None:
            return 0
        return min((self.tick - obstacle.opened_tick) / obstacle.opening_ticks, 1)

    @property
    def work_done(self) -> float:
        """The same for the tap that is being carried out now."""
        if (work := self.state.work) is None:
            return 0
        return min((self.tick - work.began_tick) / (work.done_tick - work.began_tick), 1)

    def footing(self, x: float, y: float) -> tuple[Vector, Point]:
        """For a place in millimetres: the point of the ground in metres, and its slopes."""
        return footing_at(self.state.track, x / METRE, y / METRE)

    def pulse(self, per_s: float) -> float:
        """From 0 to 1 and back; steady with reduced motion."""
        return 0.5 if self.calm else 0.5 + 0.5 * sin(self.seconds * per_s * tau)

    def solid(
        self,
        model: Shape,
        place: Vector,
        *,
        size: float = 1,
        yaw: float = 0,
        pitch: float = 0,
        roll: float = 0,
        stride: float = 0,
        tint: Vector = (1, 1, 1),
        glow: float = 0,
    ) -> None:
        self.solid_rows[model] += POSE.pack(*place, size, yaw, pitch, roll, stride, *tint, glow)

    def solids(
        self,
        model: Shape,
        places: Floats,
        *,
        size: ArrayLike = 1,
        yaw: ArrayLike = 0,
        pitch: ArrayLike = 0,
        roll: ArrayLike = 0,
        stride: ArrayLike = 0,
        tint: ArrayLike = 1,
        glow: ArrayLike = 0,
    ) -> None:
        self.solid_rows[model] += _rows(places, (size, yaw, pitch, roll, stride), tint, glow)

    def ghosts(
        self, model: Shape, places: Floats, size: float, *, yaw: ArrayLike = 0, pitch: float = 0
    ) -> None:
        self.ghost_rows[model] += _rows(places, (size, yaw, pitch, 0, 0), 1, 0)

    def blob(
        self,
        place: Vector,
        radius: float,
        colour: Vector,
        opacity: float,
        *,
        slope: Point | None = None,
        ring: bool = False,
    ) -> None:
        """A disc on a slope, or without one a puff that faces the eye."""
        form = (0, 0, 1) if slope is None else (*slope, 0)
        self.blob_rows += POSE.pack(*place, radius, *form, ring, *colour, opacity)

    def blobs(
        self,
        places: Floats,
        radius: ArrayLike,
        colour: ArrayLike,
        opacity: ArrayLike,
        *,
        slope: Floats | Point | None = None,
        ring: bool = False,
    ) -> None:
        """`slope` has a row for x and one for y."""
        form = (0, 0, 1) if slope is None else (slope[0], slope[1], 0)
        self.blob_rows += _rows(places, (radius, *form, ring), colour, opacity)

    def shadow(self, place: Vector, radius: float, slope: Point) -> None:
        self.blob(place, radius, _SHADOW, _SHADOW_OPACITY, slope=slope)

    def shadows(self, places: Floats, radius: ArrayLike, slope: Floats) -> None:
        self.blobs(places, radius, _SHADOW, _SHADOW_OPACITY, slope=slope)


def raised(place: Vector, by: float) -> Vector:
    return place[0], place[1], place[2] + by


def _rows(places: Floats, five: Sequence[ArrayLike], colour: ArrayLike, last: ArrayLike) -> bytes:
    rows = np.empty((places.size // 3, 12), np.float32)
    rows[:, :3], rows[:, 8:11], rows[:, 11] = places.reshape(-1, 3), colour, last
    for index, values in enumerate(five, 3):
        rows[:, index] = values
    return rows.tobytes()
