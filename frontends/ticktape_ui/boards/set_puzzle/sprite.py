"""A card that moves."""

import math
from typing import Literal, TypeAlias

import attrs
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Rotate, Scale, Translate

from ticktape.games.set_puzzle.cards import Card
from ticktape_ui.boards.set_puzzle.card import Look, draw_card
from ticktape_kivy.sketch import Box, Sketch
from ticktape_ui.theme import Colour

Motion: TypeAlias = Literal["shake", "hop", "press", "still"]

FLIGHT_S = 0.36
_GESTURE_S: dict[Motion, float] = {"shake": 0.55, "hop": 0.45, "press": 0.14, "still": 0.7}


@attrs.define
class _Flight:
    origin: Box
    age_s: float
    """Negative while it waits to begin."""
    hidden_while_waiting: bool


@attrs.define
class _Gesture:
    motion: Motion
    ring: Colour | None
    age_s: float


class CardSprite:
    """It is drawn once for each size and look, and moved by a transform."""

    def __init__(self, card: Card, home: Box) -> None:
        self.card, self.home, self.look = card, home, Look()
        self._flight: _Flight | None = None
        self._gesture: _Gesture | None = None
        self._sketch = Sketch()
        self._drawn: tuple[int, int, Look] | None = None
        self._posed: tuple[Box, Look] | None = None
        self._shift, self._turn, self._scale = Translate(), Rotate(), Scale()
        self.instructions = InstructionGroup()
        transform = (self._shift, self._turn, self._scale)
        for part in (PushMatrix(), *transform, self._sketch.instructions, PopMatrix()):
            self.instructions.add(part)

    @property
    def moving(self) -> bool:
        return bool(self._flight or self._gesture)

    @property
    def box(self) -> Box:
        """Where it is now."""
        if self._flight is None:
            return self.home
        return self._flight.origin.toward(self.home, 1 - (1 - self._flown) ** 3)

    @property
    def _flown(self) -> float:
        return max(0.0, self._flight.age_s / FLIGHT_S) if self._flight else 1.0

    def fly_from(self, origin: Box, delay_s: float = 0, *, hidden: bool = False) -> None:
        self._flight = _Flight(origin, -delay_s, hidden)

    def slide_to(self, home: Box, delay_s: float) -> None:
        if home != self.home and self._flight is None:
            self.fly_from(self.home, delay_s)
        self.home = home

    def gesture(self, motion: Motion, ring: Colour | None = None, delay_s: float = 0) -> None:
        self._gesture = _Gesture(motion, ring, -delay_s)

    def settle(self, home: Box) -> None:
        self.home, self._flight, self._gesture = home, None, None

    def advance(self, elapsed_s: float) -> None:
        if not self.moving and self._posed == (self.home, self.look):
            return
        if self._flight:
            self._flight.age_s += elapsed_s
            if self._flight.age_s >= FLIGHT_S:
                self._flight = None
        if self._gesture:
            self._gesture.age_s += elapsed_s
            if self._gesture.age_s >= _GESTURE_S[self._gesture.motion]:
                self._gesture = None
        self._pose(self._draw())
        self._posed = None if self.moving else (self.home, self.look)

    def _draw(self) -> tuple[int, int]:
        """In flight it has the larger of its two sizes, since only shrinking stays sharp."""
        ends = (self.home, self._flight.origin) if self._flight else (self.home,)
        largest = max(ends, key=lambda box: box.width)
        width, height = max(1, round(largest.width)), max(1, round(largest.height))
        look = self.look
        if self._gesture and self._gesture.ring and self._gesture.age_s >= 0 and not look.chosen:
            look = attrs.evolve(look, ring=self._gesture.ring)
        if self._drawn != (width, height, look):
            self._drawn = width, height, look
            self._sketch.clear()
            draw_card(
                self._sketch, self.card, Box(-(width // 2), -(height // 2), width, height), look
            )
        return width, height

    def _pose(self, drawn_size: tuple[int, int]) -> None:
        box, (across, up, swell) = self.box, self._sway()
        x, y = box.centre
        self._shift.xy = round(x + across * box.width), round(y + up * box.width)
        self._turn.angle = 0
        scale_x = scale_y = 1.0
        if self._flight:
            self._turn.angle = 7 * math.sin(math.pi * self._flown) * (1 - self._flown)
            scale_x, scale_y = box.width / drawn_size[0], box.height / drawn_size[1]
            if self._flight.hidden_while_waiting and self._flight.age_s < 0:
                swell = 0
        self._scale.xyz = scale_x * swell, scale_y * swell, 1

    def _sway(self) -> tuple[float, float, float]:
        """The gesture's shift across and up, in card widths, and its change of size."""
        if self._gesture is None or self._gesture.age_s < 0:
            return 0, 0, 1
        done = self._gesture.age_s / _GESTURE_S[self._gesture.motion]
        arch = math.sin(math.pi * done)
        return {
            "shake": (0.08 * math.sin(7 * math.pi * done) * (1 - done), 0, 1),
            "hop": (0, 0.12 * arch, 1 + 0.05 * arch),
            "press": (0, 0, 1 - 0.05 * arch),
            "still": (0, 0, 1),
        }[self._gesture.motion]
