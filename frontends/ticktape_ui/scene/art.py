"""Pictures that are painted in code, at the very size that they are shown."""

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

_CHANNELS = 4
_LONGEST_SIDE = 2048


class Art(NamedTuple):
    """`paint(width, height, *args)` gives its pixels, top row first. Equal art is painted once.

    A pixel is red, green, blue and opacity, or else the opacity alone of white. They are bytes, or
    a NumPy array of numbers from 0 to 1.
    """

    paint: Callable[..., Any]
    args: tuple[Hashable, ...] = ()


def rgba_of(art: Art, width: int, height: int) -> bytes:
    pixels = art.paint(width, height, *art.args)
    if not isinstance(pixels, bytes | bytearray):
        pixels = (pixels * 255.0).round().astype("uint8").tobytes()
    if len(pixels) == width * height:
        opacities, pixels = pixels, bytearray(b"\xff" * (_CHANNELS * width * height))
        pixels[3::_CHANNELS] = opacities
    if len(pixels) != _CHANNELS * width * height:
        raise ValueError(
            f"{art.paint!r} painted {len(pixels)} values for {width} x {height} pixels"
        )
    return bytes(pixels)


def paintable(pixels: int) -> int:
    return min(max(pixels, 1), _LONGEST_SIDE)


def stamp_pixels(side: float) -> int:
    """A stamp that does not lie on whole pixels is painted finer, as filtering will blur it."""
    return paintable(round(side) if abs(side - round(side)) < 0.01 else round(2 * side))


def strip_of(arts: tuple[Art, ...], side: int) -> bytes:
    """Squares in a row. Each has its edge pixels twice, so that none bleeds into the next."""
    painted = [rgba_of(art, side, side) for art in arts]
    length = _CHANNELS * side
    rows = (
        pixels[y * length : (y + 1) * length]
        for y in (0, *range(side), side - 1)
        for pixels in painted
    )
    return b"".join(row[:_CHANNELS] + row + row[-_CHANNELS:] for row in rows)


def coverage(distance: float) -> int:
    """How much of a pixel is inside a shape whose edge is `distance` away (negative: inside)."""
    return round(255 * min(1.0, max(0.0, 0.5 - distance)))


def _from_the_middle(width: int, height: int) -> list[float]:
    """Each pixel's distance from the middle, where 1 is the edge of the ellipse that fits."""
    xs, ys = ([(at + 0.5) * 2 / side - 1 for at in range(side)] for side in (width, height))
    return [math.hypot(x, y) for y in ys for x in xs]


def _disc(width: int, height: int) -> bytes:
    radius = min(width, height) / 2
    return bytes(coverage((far - 1) * radius + 0.5) for far in _from_the_middle(width, height))


def _glow(width: int, height: int) -> bytes:
    return bytes(round(255 * max(0.0, 1 - far) ** 2) for far in _from_the_middle(width, height))


DISC = Art(_disc)
GLOW = Art(_glow)
