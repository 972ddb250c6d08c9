"""What one frame shows, as rows for the solid and blob shaders."""

from collections import defaultdict
from collections.abc import Sequence
from math import sin, tau

import numpy as np
from numpy.typing import ArrayLike

from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.state import Section, State
from ticktape.games.lemmings.units import GRAVITY, METRE, ONE, TICKS_PER_S
from ticktape_ui.boards.lemmings.shapes import Floats, Shape

_RISING_TICKS = 45
_SHADOW = (0.04, 0.09, 0.1)


class Poses:
    """Collects poses for the moment `fraction` of a tick after a state.

    Effects go on playing in the `overtime_s` after a game's end.
    Each argument of a pose is one value for all, or one for each place.
    """

    def __init__(
        self, state: State, fraction: float, *, overtime_s: float = 0, calm: bool = False
    ) -> None:
        self.state, self.fraction, self.calm = state, fraction, calm
        self.tick = state.tick + fraction + overtime_s * TICKS_PER_S
        self.seconds = self.tick / TICKS_PER_S
        self.solids: dict[Shape, list[Floats]] = defaultdict(list)
        self.blobs: list[Floats] = []
        self.ghosts: list[Floats] = []
        last = state.track[-1]
        share = min((self.tick - last.laid_tick) / _RISING_TICKS, 1) if last.laid_tick else 1
        self.risen = share * share * (3 - 2 * share)
        """How far the newest section has risen from the plain."""

    def risen_at(self, y: int) -> float:
        return self.risen if y >= self.state.track[-1].y else 1

    def pulse(self, per_s: float) -> float:
        """From 0 to 1 and back; steady with reduced motion."""
        return 0.5 if self.calm else 0.5 + 0.5 * sin(self.seconds * per_s * tau)

    def solid(
        self,
        model: Shape,
        place: ArrayLike,
        *,
        size: ArrayLike = 1,
        yaw: ArrayLike = 0,
        pitch: ArrayLike = 0,
        roll: ArrayLike = 0,
        stride: ArrayLike = 0,
        tint: ArrayLike = 1,
        glow: ArrayLike = 0,
    ) -> None:
        self.solids[model].append(_rows(place, (size, yaw, pitch, roll, stride), tint, glow))

    def ghost(self, place: ArrayLike, yaw: ArrayLike) -> None:
        self.ghosts.append(_rows(place, (0.95, yaw, 0.12, 0, 0), 1, 0))

    def blob(
        self,
        place: ArrayLike,
        radius: ArrayLike,
        colour: ArrayLike,
        opacity: ArrayLike,
        *,
        slope: Floats | None = None,
        ring: bool = False,
    ) -> None:
        """A disc on a slope, or without one a puff that faces the eye."""
        form = (0, 0, 1) if slope is None else (slope[..., 0], slope[..., 1], 0)
        self.blobs.append(_rows(place, (radius, *form, ring), colour, opacity))

    def shadow(self, place: ArrayLike, radius: ArrayLike, slope: Floats) -> None:
        self.blob(place, radius, _SHADOW, 0.42, slope=slope)


def ground_at(track: tuple[Section, ...], x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """For places in millimetres: the points of the ground in metres, and its slopes there."""
    place = np.array((x, y)).reshape(2, -1)
    footing = ground_of(track).under(place.astype(np.int64))
    return np.array((*place, footing.height)).T / METRE, footing.slide.T / (-GRAVITY * ONE)


def _rows(
    place: ArrayLike, five: Sequence[ArrayLike], colour: ArrayLike, last: ArrayLike
) -> Floats:
    places = np.asarray(place).reshape(-1, 3)
    rows = np.empty((len(places), 12))
    rows[:, :3], rows[:, 8:11], rows[:, 11] = places, colour, last
    for index, values in enumerate(five, 3):
        rows[:, index] = values
    return rows
