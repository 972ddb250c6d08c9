"""Pac-Man, a ghost and a fruit as nodes, each centred on (0, 0). A pose is made only once."""

import math
from collections.abc import Hashable
from functools import lru_cache

from ticktape_ui import DISC, GLOW, Art, Box, Colour, Group, Image, Node, Point, icon, theme
from ticktape_ui.boards.pacman import art, palette
from ticktape_ui.boards.pacman.layout import Scale

_GLOW_ALPHA = 0.3


def placed(parts: tuple[Node, ...], x: float, y: float, degrees: float, key: Hashable) -> Group:
    """A group that is not `sharp`, in half the time of `Group(...)`."""
    return tuple.__new__(Group, (parts, x, y, degrees, 1, 1, False, key))


@lru_cache(maxsize=256)
def pacman(scale: Scale, mouth_frame: int, opacity: float) -> tuple[Node, ...]:
    """Facing right. His glow fades as he folds away, but not as he bites."""
    left = min(0.7, 1 - mouth_frame / art.MOUTH_FRAMES)
    tint = theme.faded(palette.PACMAN, opacity if left else 0)
    body = _body(scale, Art(art.pacman, (mouth_frame,)), tint)
    return _glow(scale, palette.PACMAN, 1.15 * left * opacity), body


@lru_cache(maxsize=64)
def rival(scale: Scale, mouth_frame: int, opacity: float) -> Image:
    return _body(scale, Art(art.pacman, (mouth_frame,)), theme.faded(palette.RIVAL, opacity))


@lru_cache(maxsize=64)
def arrow(scale: Scale, degrees: float) -> Group:
    """Shows the turn that he is waiting to take."""
    box = Box.around((0.875 * scale.cell, 0), 0.75 * scale.cell)
    image = Image(icon("next"), box, theme.faded(palette.PACMAN, 0.9), scale.pixels(0.75))
    return Group((image,), degrees=degrees)


def ring(centre: Point, side: float, colour: Colour) -> Image:
    return Image(Art(art.ring), Box.around(centre, side), colour, 128)


def halo(scale: Scale, phase: float) -> Image:
    """Spreads as `phase` goes from 0 to 1, to show where he starts."""
    tint = theme.faded(palette.PACMAN, 0.8 * math.sin(math.pi * phase))
    return ring((0, 0), (1.4 + 1.4 * phase) * scale.cell, tint)


@lru_cache(maxsize=1024)
def ghost(
    scale: Scale,
    kind: int,
    colour: Colour | None,
    fright: Colour | None,
    gaze: Point,
    hem_frame: int = 0,
    opacity: float = 1,
) -> tuple[Node, ...]:
    """With no colour, only the eyes show. A frightened one has that colour, and another face."""
    tint = theme.faded(fright or colour or theme.CLEAR, opacity if colour else 0)
    body = _cloak(scale, kind, hem_frame, tint)
    if fright:
        ink = palette.DOT if fright == palette.FRIGHTENED else palette.FRIGHTENED
        return *body, _body(scale, Art(art.frightened_face), theme.faded(ink, opacity))
    return *body, *_eyes(scale, gaze, opacity)


@lru_cache(maxsize=256)
def _cloak(scale: Scale, kind: int, hem_frame: int, tint: Colour) -> tuple[Node, ...]:
    return _glow(scale, tint, tint[3]), _body(scale, Art(art.ghost, (kind, hem_frame)), tint)


@lru_cache(maxsize=512)
def _eyes(scale: Scale, gaze: Point, opacity: float) -> tuple[Node, ...]:
    x, y = gaze[0] * scale.cell, gaze[1] * scale.cell
    whites = _pair(scale, theme.faded(palette.EYE, opacity), 0.34, 0.42)
    pupils = _pair(scale, theme.faded(palette.PUPIL, opacity), 0.19, 0.21)
    return placed(whites, 0.06 * x, 0.06 * y, 0, None), placed(pupils, 0.14 * x, 0.17 * y, 0, None)


@lru_cache(maxsize=16)
def fruit(scale: Scale, kind: int) -> tuple[Node, ...]:
    return _glow(scale, palette.DOT, 1), _body(scale, Art(art.fruit, (kind,)), theme.WHITE)


def _body(scale: Scale, picture: Art, tint: Colour) -> Image:
    return Image(picture, Box.around((0, 0), art.SPAN * scale.cell), tint, scale.pixels(art.SPAN))


@lru_cache(maxsize=64)
def _glow(scale: Scale, colour: Colour, strength: float) -> Image:
    tint = theme.faded(colour, _GLOW_ALPHA * strength)
    return Image(GLOW, Box.around((0, 0), 3 * scale.cell), tint, 64)


@lru_cache(maxsize=16)
def _pair(scale: Scale, tint: Colour, width: float, height: float) -> tuple[Node, ...]:
    cell = scale.cell
    boxes = (Box.around((x * cell, -0.1 * cell), width * cell, height * cell) for x in (-0.2, 0.2))
    return tuple(Image(DISC, box, tint, scale.pixels(height)) for box in boxes)
