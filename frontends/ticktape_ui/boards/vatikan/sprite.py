"""A card on screen, which glides to wherever it is sent."""

import math

from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate

from ticktape.games.vatikan.cards import Card, Cards
from ticktape_ui.boards.vatikan.faces import Look, draw_card
from ticktape_kivy.sketch import Box, Sketch

GLIDE_S = 0.2
FLIGHT_S = 0.42
_HOP_S = 0.5


class Sprite:
    def __init__(self, card: Card, box: Box) -> None:
        self.card = card
        self.company: Cards = ()
        """The row that it lies in, which tells it from its twin."""
        self.seat: int | None = None
        """Whose hand it is in, if it is not on the table."""
        self.box = self.goal = self._origin = box
        self.look = Look()
        self._drawn: tuple[Look, float] | None = None
        self._age_s = self._length_s = 0.0
        self._hop_s = _HOP_S
        self._unseen = False
        self._shift, self._scale, self._face = Translate(), Scale(1), Sketch()
        self.instructions = InstructionGroup()
        for part in (PushMatrix(), self._shift, self._scale, self._face.instructions, PopMatrix()):
            self.instructions.add(part)

    @property
    def moving(self) -> bool:
        return self._age_s < self._length_s or self._hop_s < _HOP_S

    def dress(self, look: Look, size: Box) -> None:
        self.look = look
        if self._drawn != (look, size.width):
            self._drawn = look, size.width
            self._face.clear()
            draw_card(self._face, self.card, size._replace(x=0, y=0), look)

    def send(self, goal: Box, length_s: float, *, wait_s: float = 0, unseen: bool = False) -> None:
        """Go there in that time, after a wait for which it may stay `unseen`."""
        self._origin, self.goal = self.box, goal
        self._age_s, self._length_s, self._unseen = -wait_s, length_s, unseen
        self.advance(0)

    def hop(self, wait_s: float) -> None:
        self._hop_s = -wait_s

    def advance(self, elapsed_s: float) -> None:
        self._age_s += elapsed_s
        self._hop_s += elapsed_s
        if self._age_s >= self._length_s:
            self.box = self.goal
        elif self._age_s >= 0:
            self.box = self._origin.toward(self.goal, 1 - (1 - self._age_s / self._length_s) ** 3)
        rise = math.sin(math.pi * self._hop_s / _HOP_S) if 0 < self._hop_s < _HOP_S else 0
        self._shift.xy = self.box.x, self.box.y + rise * self.box.height / 5
        drawn_width = self._drawn[1] if self._drawn else self.box.width
        waiting = self._unseen and self._age_s < 0
        self._scale.x = self._scale.y = 0 if waiting else self.box.width / drawn_width
