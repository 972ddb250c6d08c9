"""A shower of symbols, for a win."""

import random

import attrs
from kivy.graphics import (
    Color,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Translate,
)

from ticktape.games.set_puzzle.cards import FEATURES
from ticktape_ui import theme
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.textures import symbol_texture

_PIECES = 72
_LIFE_S = 3.2
_GRAVITY = 1.3
_TINTS = (*palette.SEATS, theme.GOOD, theme.BAD)


@attrs.frozen
class _Piece:
    """Lengths are shares of the view's size, so a resize does no harm."""

    from_x: float
    across_per_s: float
    up_per_s: float
    degrees_per_s: float
    delay_s: float
    shift: Translate = attrs.field(factory=Translate)
    turn: Rotate = attrs.field(factory=Rotate)


class Confetti:
    def __init__(self) -> None:
        self.instructions = InstructionGroup()
        self.pieces: list[_Piece] = []
        self._age_s = 0.0

    def clear(self) -> None:
        self.instructions.clear()
        self.pieces, self._age_s = [], 0.0

    def throw(self, symbol_width: int) -> None:
        self.clear()
        luck = random.Random(0)  # An export comes out the same each time.
        for index in range(_PIECES):
            side = index % 2
            across = luck.uniform(0.05, 0.5) * (1 - 2 * side)
            up, spin = luck.uniform(1.0, 1.65), luck.uniform(-400, 400)
            piece = _Piece(side, across, up, spin, delay_s=luck.uniform(0, 0.6))
            shape, shading = luck.choice(FEATURES["shape"]), luck.choice(FEATURES["shading"])
            texture = symbol_texture(shape, shading, symbol_width)
            corner = -texture.width / 2, -texture.height / 2
            picture = Rectangle(texture=texture, pos=corner, size=texture.size)
            tint = Color(*luck.choice(_TINTS))
            for part in (PushMatrix(), piece.shift, piece.turn, tint, picture, PopMatrix()):
                self.instructions.add(part)
            self.pieces.append(piece)

    def advance(self, elapsed_s: float, width: float, height: float) -> None:
        if not self.pieces:
            return
        self._age_s += elapsed_s
        if self._age_s > _LIFE_S:
            self.clear()
        for piece in self.pieces:
            age_s = self._age_s - piece.delay_s
            rise = piece.up_per_s * age_s - _GRAVITY * age_s * age_s / 2 - 0.05
            piece.shift.xy = (piece.from_x + piece.across_per_s * age_s) * width, rise * height
            piece.turn.angle = piece.degrees_per_s * age_s
