"""What fingers mean: a stick that steers while playing, and free look at other times."""

from math import dist, hypot

from ticktape.games.lemmings.units import FULL_TILT
from ticktape_ui import Point
from ticktape_ui.boards.lemmings.camera import Camera

_TILT_NOTCH = 5
_TURN_PER_HEIGHT = 3.2
_KEY_TURNS = {"a": (0.15, 0), "d": (-0.15, 0), "w": (0, 0.1), "s": (0, -0.1)}
_KEY_ZOOMS = {"e": 1.12, "scrolldown": 1.12, "q": 1 / 1.12, "scrollup": 1 / 1.12}


class Stick:
    """It appears under the first finger, and is dragged along if that goes beyond its rim."""

    def __init__(self, radius: float) -> None:
        self.radius = radius
        self.finger: int | None = None
        self.centre: Point = (0, 0)
        self.knob: Point = (0, 0)

    def press(self, finger: int, at: Point, centre: Point | None = None) -> None:
        if self.finger is None:
            self.finger, self.centre = finger, centre or at
            self.move(finger, at)

    def move(self, finger: int, to: Point) -> None:
        if finger == self.finger:
            x, y = to[0] - self.centre[0], to[1] - self.centre[1]
            share = self.radius / max(hypot(x, y), self.radius)
            self.centre, self.knob = (to[0] - x * share, to[1] - y * share), to

    def lift(self, finger: int | None) -> None:
        if finger == self.finger:
            self.finger = None

    @property
    def tilt(self) -> tuple[int, int] | None:
        """In notches, so that a trembling finger does not fill the log.

        None while it is in the middle: a mere tap must not overrule the sensor.
        """
        if self.finger is None:
            return None
        x, y = (
            round((knob - centre) / self.radius * FULL_TILT / _TILT_NOTCH) * _TILT_NOTCH
            for knob, centre in zip(self.knob, self.centre, strict=True)
        )
        return (x, -y) if x or y else None


class FreeLook:
    """One finger orbits, and two pinch to zoom."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.fingers: dict[int, Point] = {}

    def press(self, finger: int, at: Point) -> None:
        if len(self.fingers) < 2:
            self.fingers[finger] = at

    def move(self, finger: int, to: Point, height: float) -> None:
        if finger not in self.fingers:
            return
        was, self.fingers[finger] = self.fingers[finger], to
        other = next((at for key, at in self.fingers.items() if key != finger), None)
        if other is None:
            turn = _TURN_PER_HEIGHT / height
            self._camera.orbit((to[0] - was[0]) * turn, (to[1] - was[1]) * turn)
        else:
            self._camera.zoom(max(dist(to, other), 1) / max(dist(was, other), 1))

    def lift(self, finger: int) -> None:
        self.fingers.pop(finger, None)

    def take_key(self, name: str) -> bool:
        """A key, or a notch of the mouse wheel."""
        if name in _KEY_TURNS:
            self._camera.orbit(*_KEY_TURNS[name])
        elif name in _KEY_ZOOMS:
            self._camera.zoom(_KEY_ZOOMS[name])
        elif name == "c":
            self._camera.recentre()
        return name in (*_KEY_TURNS, *_KEY_ZOOMS, "c")
