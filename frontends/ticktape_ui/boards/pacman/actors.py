"""Pac-Man, a ghost and a fruit, as retained drawings. Make them inside `with canvas:`."""

import math

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Rotate, Translate
from kivy.graphics.texture import Texture

from ticktape.games.pacman.grid import Direction
from ticktape_kivy.art import glow_texture
from ticktape_ui.boards.pacman import palette, sprites
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.boards.pacman.sprites import SPAN, Point
from ticktape_kivy.icons import icon_texture
from ticktape_ui.theme import Colour, faded

_DEGREES = (90, 180, 270, 0)
_GLOW_CELLS = 3.0
_GLOW_ALPHA = 0.3


def _square(texture: Texture, side: float) -> Rectangle:
    return Rectangle(texture=texture, pos=(-side / 2, -side / 2), size=(side, side))


class PacmanFigure:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        cell = layout.cell
        PushMatrix()
        self._shift = Translate()
        self._glow = Color(*palette.PACMAN)
        _square(glow_texture(), _GLOW_CELLS * cell)
        self._halo_tint = Color(*faded(palette.PACMAN, 0))
        self._halo = _square(sprites.ring(), 0)
        PushMatrix()
        self._wish_turn = Rotate()
        self._wish_tint = Color(*faded(palette.PACMAN, 0))
        arrow = icon_texture("next", layout.pixels(0.75))
        Rectangle(texture=arrow, pos=(0.5 * cell, -0.375 * cell), size=(0.75 * cell, 0.75 * cell))
        PopMatrix()
        self._turn = Rotate()
        self._tint = Color(*palette.PACMAN)
        self._body = _square(sprites.pacman(layout.pixels(), 0), SPAN * cell)
        PopMatrix()

    def show(self, place: Point, mouth: float, opacity: float = 1.0) -> None:
        """`mouth` is the share of him that is open, from 0 to 1."""
        self._shift.xy = self._layout.point(place)
        frame = round(mouth * sprites.MOUTH_FRAMES)
        self._body.texture = sprites.pacman(self._layout.pixels(), frame)
        self._tint.a = opacity if frame < sprites.MOUTH_FRAMES else 0
        self._glow.a = _GLOW_ALPHA * opacity * (1 - mouth)

    def face(self, heading: Direction, share: float = 1.0) -> None:
        """Swing `share` of the way round. He turns about at once."""
        turn = (_DEGREES[heading] - self._turn.angle + 180) % 360 - 180
        self._turn.angle = (self._turn.angle + turn * (share if abs(turn) < 135 else 1)) % 360

    def point(self, wish: Direction | None) -> None:
        """Show the turn that he is waiting to take."""
        self._wish_tint.a = 0 if wish is None else 0.9
        self._wish_turn.angle = 0 if wish is None else _DEGREES[wish]

    def beckon(self, phase: float | None) -> None:
        """A ring that spreads as `phase` goes from 0 to 1, to show where he starts."""
        self._halo_tint.a = 0 if phase is None else 0.8 * math.sin(math.pi * phase)
        side = 0 if phase is None else (1.4 + 1.4 * phase) * self._layout.cell
        self._halo.pos, self._halo.size = (-side / 2, -side / 2), (side, side)


class GhostFigure:
    def __init__(self, layout: Layout, kind: int, colour: Colour) -> None:
        self._layout, self._kind, self._colour = layout, kind, colour
        self._gaze = (0.0, 0.0)
        cell = layout.cell
        PushMatrix()
        self._shift = Translate()
        self._glow = Color(*colour)
        _square(glow_texture(), _GLOW_CELLS * cell)
        self._tint = Color(*colour)
        self._body = _square(sprites.ghost(layout.pixels(), kind, 0), SPAN * cell)
        self._face_tint = Color(*palette.DOT)
        _square(sprites.frightened_face(layout.pixels()), SPAN * cell)
        self._white_tint, self._whites = self._pair(palette.EYE, 0.34, 0.42)
        self._pupil_tint, self._pupils = self._pair(palette.PUPIL, 0.19, 0.21)
        PopMatrix()

    def show(self, place: Point, hem_phase: float) -> None:
        self._shift.xy = self._layout.point(place)
        frame = int(hem_phase % 1 * sprites.HEM_FRAMES)
        self._body.texture = sprites.ghost(self._layout.pixels(), self._kind, frame)

    def dress(self, opacity: float, *, body: bool = True, fright: Colour | None = None) -> None:
        """With no body, only the eyes show."""
        colour = fright or self._colour
        self._tint.rgba = faded(colour, opacity * body)
        self._glow.rgba = faded(colour, opacity * body * _GLOW_ALPHA)
        face = palette.DOT if fright is palette.FRIGHTENED else palette.FRIGHTENED
        self._face_tint.rgba = faded(face, opacity if fright else 0)
        self._white_tint.a = self._pupil_tint.a = 0 if fright else opacity

    def look(self, towards: Point, share: float = 1.0) -> None:
        length = math.hypot(*towards) or 1
        x, y = (
            old + (new / length - old) * share for old, new in zip(self._gaze, towards, strict=True)
        )
        self._gaze, cell = (x, y), self._layout.cell
        self._whites.xy = 0.06 * x * cell, -0.06 * y * cell
        self._pupils.xy = 0.08 * x * cell, -0.11 * y * cell

    def _pair(self, colour: Colour, width: float, height: float) -> tuple[Color, Translate]:
        cell, texture = self._layout.cell, sprites.disc(self._layout.pixels(height))
        tint, shift = Color(*colour), Translate()
        for side in -1, 1:
            corner = (side * 0.2 - width / 2) * cell, (0.1 - height / 2) * cell
            Rectangle(texture=texture, pos=corner, size=(width * cell, height * cell))
        return tint, shift


class FruitFigure:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        PushMatrix()
        self._shift = Translate()
        self._sway = Rotate()
        self._glow = Color(*faded(palette.DOT, 0))
        _square(glow_texture(), _GLOW_CELLS * layout.cell)
        self._tint = Color(1, 1, 1, 0)
        self._body = _square(sprites.fruit(layout.pixels(), 0), SPAN * layout.cell)
        PopMatrix()

    def show(self, place: Point, kind: int, sway_degrees: float = 0) -> None:
        self._shift.xy = self._layout.point(place)
        self._sway.angle = sway_degrees
        self._body.texture = sprites.fruit(self._layout.pixels(), kind)
        self._tint.a, self._glow.a = 1, _GLOW_ALPHA

    def hide(self) -> None:
        self._tint.a = self._glow.a = 0
