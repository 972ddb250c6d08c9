"""Something that glides from box to box, such as a card."""

import math
from collections.abc import Hashable
from typing import Literal, TypeAlias

from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Group, Node

Gesture: TypeAlias = Literal["shake", "hop", "press", "still"]

_GESTURE_S: dict[Gesture, float] = {"shake": 0.55, "hop": 0.45, "press": 0.14, "still": 0.7}


class Sprite:
    """Call `advance` each frame, draw the face within `face_box`, and let `place` move it."""

    def __init__(self, home: Box) -> None:
        self._placed = Group(())
        self._placed_at: Box | None = None
        self.settle(home)

    @property
    def flying(self) -> bool:
        return self._flown_s < self._flight_s

    @property
    def moving(self) -> bool:
        return self.flying or self._gesture is not None

    @property
    def gesturing(self) -> bool:
        """Whether a gesture has begun, and not yet ended."""
        return self._gesture is not None and self._gestured_s >= 0

    @property
    def box(self) -> Box:
        """Where it is now."""
        if not self.flying:
            return self.home
        return self._origin.toward(self.home, 1 - (1 - self._share_flown) ** 3)

    @property
    def face_box(self) -> Box:
        """In flight it has the larger of its two sizes, since only shrinking stays sharp."""
        shrinking = self.flying and self._origin.width > self.home.width
        _, _, width, height = self._origin if shrinking else self.home
        return Box(0, 0, width, height)

    def settle(self, home: Box) -> None:
        """Be there at once, and still."""
        self.home = self._origin = home
        self._flown_s = self._flight_s = self._gestured_s = self._lean = 0.0
        self._hidden_while_waiting = False
        self._gesture: Gesture | None = None

    def glide(
        self,
        home: Box,
        seconds: float = 0.36,
        *,
        wait_s: float = 0,
        hidden: bool = False,
        lean: float = 0,
    ) -> None:
        """Go from where it is, after a wait for which it may be `hidden`. `lean` is in degrees."""
        self._origin, self.home = self.box, home
        self._flown_s, self._flight_s = -wait_s, seconds
        self._hidden_while_waiting, self._lean = hidden, lean

    def gesture(self, gesture: Gesture, wait_s: float = 0) -> None:
        self._gesture, self._gestured_s = gesture, -wait_s

    def advance(self, elapsed_s: float) -> None:
        self._flown_s += elapsed_s
        self._gestured_s += elapsed_s
        if self._gesture and self._gestured_s >= _GESTURE_S[self._gesture]:
            self._gesture = None

    def place(self, face: tuple[Node, ...], key: Hashable = None) -> Group:
        """At rest, the same `face` gives the same group."""
        key = id(self) if key is None else key
        if not self.moving:
            placed = self._placed
            if placed.children is not face or placed.key != key or self._placed_at != self.home:
                self._placed = Group(face, self.home.x, self.home.y, key=key)
                self._placed_at = self.home
            return self._placed
        origin, home, upright = self._origin, self.home, not (self._gesture or self._lean)
        if upright and self._flown_s >= 0 and origin[2:] == home[2:]:  # It only slides.
            left = (1 - self._flown_s / self._flight_s) ** 3
            x, y = home.x + (origin.x - home.x) * left, home.y + (origin.y - home.y) * left
            return Group(face, x, y, key=key)
        box, drawn, (across, up, swell) = self.box, self.face_box, self._sway()
        if self._hidden_while_waiting and self._flown_s < 0:
            swell = 0
        flown = self._share_flown
        degrees = self._lean * math.sin(math.pi * flown) * (1 - flown)
        half_width, half_height = swell * box.width / 2, swell * box.height / 2
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        # A group turns about its corner, and a card should turn about its middle.
        x = box.centre[0] + across * box.width - half_width * cos + half_height * sin
        y = box.centre[1] - up * box.width - half_width * sin - half_height * cos
        wide, tall = box.width / (drawn.width or 1), box.height / (drawn.height or 1)
        return Group(face, x, y, degrees, swell * wide, tall / (wide or 1), key=key)

    @property
    def _share_flown(self) -> float:
        return max(0.0, self._flown_s) / (self._flight_s or 1) if self.flying else 1.0

    def _sway(self) -> tuple[float, float, float]:
        """The gesture's shift across and up, in widths, and its change of size."""
        if self._gesture is None or not self.gesturing:
            return 0, 0, 1
        done = self._gestured_s / _GESTURE_S[self._gesture]
        arch = math.sin(math.pi * done)
        return {
            "shake": (0.08 * math.sin(7 * math.pi * done) * (1 - done), 0, 1),
            "hop": (0, 0.16 * arch, 1 + 0.05 * arch),
            "press": (0, 0, 1 - 0.05 * arch),
            "still": (0, 0, 1),
        }[self._gesture]
