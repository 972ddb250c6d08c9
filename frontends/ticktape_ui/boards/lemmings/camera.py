"""A camera that follows the flock from behind, or is turned around it by hand."""

from itertools import chain
from math import atan, cos, dist, exp, hypot, pi, radians, sin, tan

import numpy as np

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import FULL_TILT, METRE
from ticktape_ui.boards.lemmings.landscape import height_at
from ticktape_ui.boards.lemmings.shapes import Floats, Vector, unit

CLEARANCE = 1.8
"""The least height over the land: more than the corners of the near plane reach."""

_NEAR = 0.9
_PITCH = radians(28)
_GAZE_LIFT = 0.15
"""The eye looks this far above the flock, at the way ahead."""
_HALF_HEIGHT, _LEAST_HALF_WIDTH = tan(radians(31)), tan(radians(25))
_LEAN = radians(3)
_SWING = radians(5)
_EASING_S = 0.28
_EASINGS_S = (*[_EASING_S] * 3, 0.9, _EASING_S, _EASING_S)
_CUT_DISTANCE = 18
_LAVA_IN_SIGHT, _LAVA_SHOWN, _LAVA_FELT = 10, 1.8, 6
_SIGHT = 76


class Camera:
    def __init__(self) -> None:
        self.eye: Vector = (0, 0, 0)
        self.aspect = 4 / 3
        self._axes: tuple[Vector, ...] = (1, 0, 0), (0, 0, 1), (0, 1, 0)  # Right, up and forward.
        self._rig: list[float] | None = None  # Focus, distance, steering, a lift over hills.
        self._yaw = self._pitch = 0.0
        self._zoom = 1.0

    @property
    def range(self) -> float:
        """How far one sees before all is fog."""
        return _SIGHT + (0 if self._rig is None else self._rig[3] * self._zoom)

    def orbit(self, yaw: float, pitch: float) -> None:
        self._yaw = (self._yaw + yaw + pi) % (2 * pi) - pi
        self._pitch = min(max(self._pitch + pitch, radians(3) - _PITCH), radians(85) - _PITCH)

    def zoom(self, factor: float) -> None:
        self._zoom = min(max(self._zoom / factor, 0.3), 3.0)

    def recentre(self) -> None:
        self._yaw, self._pitch, self._zoom = 0.0, 0.0, 1.0

    def return_behind(self, seconds: float) -> None:
        """Ease out of free look."""
        kept = exp(-seconds / _EASING_S)
        self._yaw, self._pitch = self._yaw * kept, self._pitch * kept
        self._zoom = 1 + (self._zoom - 1) * kept

    def follow(self, state: State, heart: Vector, seconds: float, *, lean: bool = True) -> None:
        """Move on by `seconds`. After a seek it cuts, instead of flying there."""
        steering = state.aim[0] / FULL_TILT if lean else 0
        focus, distance = (heart[0], heart[1] + 1, heart[2] + 0.8), self._distance_for(state)
        wanted = [*focus, distance, steering, self._lift(state, focus, distance)]
        if self._rig is None or dist(focus, self._rig[:3]) > _CUT_DISTANCE:
            self._rig = wanted
        eased = zip(wanted, self._rig, _EASINGS_S, strict=True)
        self._rig = rig = [to + (was - to) * exp(-seconds / easing) for to, was, easing in eased]
        for axis in (0, 1):  # At high replay speeds, easing alone would lose sight of the flock.
            rig[axis] = min(max(rig[axis], focus[axis] - 2.5), focus[axis] + 2.5)

        across, along, up, distance, steering, lift = rig
        x, y, z = self._eye_for((across, along, up), distance, steering)
        z = max(z + lift, height_at(state.track, x, y) + CLEARANCE)
        gaze = up + _GAZE_LIFT * hypot(across - x, along - y) + (_tremor(state) if lean else 0)
        self._look((x, y, z), (across, along, gaze), steering * _LEAN)

    def lens(self) -> tuple[float, ...]:
        """From a place relative to the eye to clip space, column by column."""
        (width, height), far = self._half_view(), self.range + 5
        depth = (far + _NEAR) / (far - _NEAR)
        columns = (
            (a / width, b / height, c * depth, c) for a, b, c in zip(*self._axes, strict=True)
        )
        return *chain(*columns), 0, 0, -2 * far * _NEAR / (far - _NEAR), 0

    def span_seen(self) -> tuple[float, float]:
        """The least and the greatest y that can be in the picture."""
        width, height = self._half_view()
        right, up, forward = (axis[1] for axis in self._axes)
        spread = abs(right) * width + abs(up) * height
        back, front = min(max(forward - spread, -1), 0), max(min(forward + spread, 1), 0)
        return self.eye[1] + back * self.range - 1, self.eye[1] + front * self.range

    def ray(self, x: float, y: float) -> Floats:
        """The direction from the eye through a point of the picture, each from -1 to 1."""
        width, height = self._half_view()
        return unit(np.array((x * width, y * height, 1)) @ self._axes)

    def project(self, place: Vector) -> tuple[float, float] | None:
        """The opposite of `ray`. None for a place behind the eye."""
        dx, dy, dz = place[0] - self.eye[0], place[1] - self.eye[1], place[2] - self.eye[2]
        x, y, depth = [a * dx + b * dy + c * dz for a, b, c in self._axes]
        width, height = self._half_view()
        return (x / depth / width, y / depth / height) if depth > _NEAR else None

    def _half_view(self) -> tuple[float, float]:
        height = max(_HALF_HEIGHT, _LEAST_HALF_WIDTH / self.aspect)
        return height * self.aspect, height

    def _usual_pitch(self) -> float:
        """An upright picture has its extra height for the ground, and not for the sky."""
        return _PITCH + atan(self._half_view()[1]) - atan(_HALF_HEIGHT)

    def _distance_for(self, state: State) -> float:
        """Far enough back to have the lava in the picture, unless that is far behind."""
        radius, gap = state.flock_radius / METRE, state.lava_gap / METRE
        pitch, usual = self._usual_pitch(), 12 + 1.9 * radius + 5 * max(1 - self.aspect, 0)
        lowest = atan(tan(pitch) - _GAZE_LIFT) + atan(self._half_view()[1])
        seen_behind = cos(pitch) - sin(pitch) / tan(lowest)
        needed = (radius + min(gap, _LAVA_IN_SIGHT) + _LAVA_SHOWN) / seen_behind
        return usual + max(needed - usual, 0) * min(max(2.2 - gap / _LAVA_IN_SIGHT, 0), 1)

    def _eye_for(self, focus: Vector, distance: float, steering: float) -> Vector:
        yaw, pitch = (
            self._yaw + steering * _SWING,
            min(self._usual_pitch() + self._pitch, radians(86)),
        )
        level, up = distance * self._zoom * cos(pitch), distance * self._zoom * sin(pitch)
        return focus[0] - level * sin(yaw), focus[1] - level * cos(yaw), focus[2] + up

    def _lift(self, state: State, focus: Vector, distance: float) -> float:
        """How much higher the eye must be to see the flock over the land between them."""
        eye = self._eye_for(focus, distance, 0)
        lift = 0.0
        for share in (0.5, 0.75, 1.0):
            x, y, z = [near + (far - near) * share for near, far in zip(focus, eye, strict=True)]
            lift = max(lift, (height_at(state.track, x, y) + 2 * CLEARANCE * share - z) / share)
        return lift

    def _look(self, eye: Vector, focus: Vector, roll: float) -> None:
        length = dist(focus, eye)
        x, y, z = [(to - at) / length for to, at in zip(focus, eye, strict=True)]
        level = hypot(x, y)
        c, s = cos(roll) / level, sin(roll) / level
        right = (y * c + x * z * s, -x * c + y * z * s, -level * level * s)
        up = (y * s - x * z * c, -x * s - y * z * c, level * level * c)
        self.eye, self._axes = eye, (right, up, (x, y, z))


def _tremor(state: State) -> float:
    """The ground shakes as the lava closes in, and heaves when it bites."""
    nearness = max(0, 1 - state.lava_gap / METRE / _LAVA_FELT) + 1.5 * state.lava_stalled
    return 0.07 * nearness * sin(1.9 * state.tick) * (not state.finished)
