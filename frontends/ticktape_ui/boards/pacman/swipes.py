"""Fingers as keys. A swipe holds its direction until the finger lifts or swipes another way."""

from ticktape_ui import Host, Point

_SWIPE_DP = 16
_CLEAR_RATIO = 1.4
"""A stroke that is more diagonal than this must be three times as long to count."""


def direction_of(dx: float, dy: float) -> str:
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


class Stick:
    """The one direction that touch holds. The finger that steered last has it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._finger: int | None = None
        self.direction: str | None = None

    def hold(self, finger: int, direction: str) -> None:
        if direction != self.direction:
            self.let_go()
        self._finger, self.direction = finger, direction
        self._host.press(direction)  # Even if it is held: a pause will have released it.

    def lift(self, finger: int) -> None:
        if finger == self._finger:
            self.let_go()

    def let_go(self) -> None:
        if self.direction is not None:
            self._host.release(self.direction)
        self._finger = self.direction = None


class Swipe:
    """One finger's path, cut into strokes."""

    def __init__(self, start: Point) -> None:
        self._anchor = start

    def move_to(self, point: Point) -> str | None:
        """The direction of the stroke that this completes, if it completes one."""
        dx, dy = point[0] - self._anchor[0], point[1] - self._anchor[1]
        aside, along = sorted((abs(dx), abs(dy)))
        if along < _SWIPE_DP * (1 if along >= _CLEAR_RATIO * aside else 3):
            return None
        self._anchor = point
        return direction_of(dx, dy)
