"""A camera that follows the flock from behind, or is turned around it by hand."""

from math import cos, dist, exp, hypot, pi, radians, sin, tan

import numpy as np

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import FULL_TILT, METRE
from ticktape_ui.boards.lemmings.landscape import height_at
from ticktape_ui.boards.lemmings.shapes import Floats, unit

CLEARANCE = 1.8
"""The least height over the land: more than the corners of the near plane reach."""

_NEAR = 0.9
_PITCH = radians(25)
_GAZE_LIFT = 0.15
"""The eye looks this far above the flock, at the way ahead."""
_FIELD_OF_VIEW = radians(54)
_LEAST_WIDTH_OF_VIEW = radians(50)
_LEAN = radians(5)
_SWING = radians(7)
_EASING_S = 0.28
_CUT_DISTANCE = 18
_LAVA_IN_SIGHT = 13
_SIGHT = 82


class Camera:
    def __init__(self) -> None:
        self.eye: Floats = np.zeros(3)
        self.aspect = 4 / 3
        self._axes: Floats = np.eye(3)  # Right, up and forward.
        self._rig: Floats | None = None  # The focus, distance, steering and a lift over hills.
        self._yaw = self._pitch = 0.0
        self._zoom = 1.0

    @property
    def range(self) -> float:
        """How far one sees before all is fog."""
        return _SIGHT + (0 if self._rig is None else float(self._rig[3]) * self._zoom)

    @property
    def forward(self) -> Floats:
        forward: Floats = self._axes[2]
        return forward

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

    def follow(self, state: State, heart: Floats, seconds: float, *, lean: bool = True) -> None:
        """Move on by `seconds`. After a seek it cuts, instead of flying there."""
        radius = state.flock_radius / METRE
        threat = max(0, 1 - state.lava_gap / METRE / _LAVA_IN_SIGHT)
        steering = state.aim[0] / FULL_TILT if lean else 0
        focus = heart + np.array((0, 1.5 - 3 * threat, 0.8))
        distance = 9.5 + 1.9 * radius + 4 * threat
        wanted = np.array((*focus, distance, steering, self._lift(state, focus, distance)))
        if self._rig is None or np.abs(wanted - self._rig)[:3].max() > _CUT_DISTANCE:
            self._rig = wanted
        self._rig = wanted + (self._rig - wanted) * exp(-seconds / _EASING_S)
        # At high replay speeds, easing alone would leave the flock out of the picture.
        self._rig[:2] = np.clip(self._rig[:2], focus[:2] - 2.5, focus[:2] + 2.5)

        focus, (distance, steering, lift) = self._rig[:3], self._rig[3:]
        eye = self._eye_for(focus, distance, steering)
        eye[2] = max(eye[2] + lift, height_at(state.track, eye[0], eye[1]) + CLEARANCE)
        above = np.array((0, 0, _GAZE_LIFT * dist(focus[:2], eye[:2])))
        self._look(eye, focus + above, steering * _LEAN)

    def lens(self) -> Floats:
        """From a place relative to the eye to clip space."""
        width, height = self._half_view()
        far = self.range + 5
        matrix = np.zeros((4, 4))
        matrix[:3, :3] = self._axes * [[1 / width], [1 / height], [(far + _NEAR) / (far - _NEAR)]]
        matrix[2, 3] = -2 * far * _NEAR / (far - _NEAR)
        matrix[3, :3] = self.forward
        return matrix

    def span_seen(self) -> tuple[float, float]:
        """The least and the greatest y that can be in the picture."""
        width, height = self._half_view()
        right, up, forward = self._axes[:, 1].tolist()
        spread = abs(right) * width + abs(up) * height
        back, front = min(max(forward - spread, -1), 0), max(min(forward + spread, 1), 0)
        return self.eye[1] + back * self.range - 4, self.eye[1] + front * self.range + 4

    def ray(self, x: float, y: float) -> Floats:
        """The direction from the eye through a point of the picture, each from -1 to 1."""
        width, height = self._half_view()
        return unit(np.array((x * width, y * height, 1)) @ self._axes)

    def project(self, place: Floats) -> tuple[float, float] | None:
        """The opposite of `ray`. None for a place behind the eye."""
        x, y, depth = self._axes @ (place - self.eye)
        width, height = self._half_view()
        return (x / depth / width, y / depth / height) if depth > _NEAR else None

    def _half_view(self) -> tuple[float, float]:
        height = max(tan(_FIELD_OF_VIEW / 2), tan(_LEAST_WIDTH_OF_VIEW / 2) / self.aspect)
        return height * self.aspect, height

    def _eye_for(self, focus: Floats, distance: float, steering: float) -> Floats:
        upright = radians(9) * min(max(1.2 - self.aspect, 0) / 0.5, 1)
        yaw, pitch = self._yaw + steering * _SWING, min(_PITCH + upright + self._pitch, radians(86))
        backward = np.array((-sin(yaw) * cos(pitch), -cos(yaw) * cos(pitch), sin(pitch)))
        eye: Floats = focus + backward * distance * self._zoom
        return eye

    def _lift(self, state: State, focus: Floats, distance: float) -> float:
        """How much higher the eye must be to see the flock over the land between them."""
        eye = self._eye_for(focus, distance, 0)
        lift = 0.0
        for share in (0.55, 0.8, 1.0):
            x, y, z = (focus + (eye - focus) * share).tolist()
            lift = max(lift, (height_at(state.track, x, y) + 2 * CLEARANCE * share - z) / share)
        return lift

    def _look(self, eye: Floats, focus: Floats, roll: float) -> None:
        forward = (focus - eye) / dist(focus, eye)
        x, y, z = forward.tolist()
        level = hypot(x, y)
        right, up = np.array(((y, -x, 0), (-x * z, -y * z, level * level))) / level
        leaning = (right * cos(roll) - up * sin(roll), up * cos(roll) + right * sin(roll))
        self.eye, self._axes = eye, np.array((*leaning, forward))
