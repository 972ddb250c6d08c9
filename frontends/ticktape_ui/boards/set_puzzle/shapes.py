"""Ovals, diamonds and squiggles as masks, exact to the pixel at any size.

Each starts as a distance field: for every pixel, how far its centre lies outside the shape's edge.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]

_DIAMOND = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])
_HALF_SQUIGGLE = np.array([(-112, -12), (-86, 42), (-34, 54), (20, 18), (58, 26), (96, 70)])
_SPLINE = np.array([(1, 4, 1, 0), (-3, 0, 3, 0), (3, -6, 3, 0), (-1, 3, -3, 1)]) / 6
_SPLINE_STEPS = 5


def symbol(width: int, height: int, shape: str, shading: str) -> Field:
    """How much ink each pixel of one symbol gets, from 0 to 1."""
    distance = _symbol_distance(shape, (width, height))
    if shading == "solid":
        return _inside(distance)
    edge = _inside(distance) - _inside(distance + max(1.3, width / 28))
    return edge if shading == "open" else np.maximum(edge, _inside(distance) * _stripes(width))


def _inside(distance: Field) -> Field:
    return np.clip(0.5 - distance, 0, 1)


def _stripes(width: int) -> Field:
    """Whole pixels wide, so that they neither blur into a tint nor shimmer."""
    ink = max(1, round(width / 56))
    period = ink + max(2, round(width / 25))
    return (np.arange(width) - (width - ink) // 2) % period < ink


def _pixel_centres(size: Size) -> tuple[Field, Field]:
    x, y = (np.arange(side, dtype=np.float32) - (side - 1) / 2 for side in size)
    return x[np.newaxis, :], -y[:, np.newaxis]


@lru_cache(maxsize=12)
def _symbol_distance(shape: str, size: Size) -> Field:
    if shape == "oval":
        x, y = _pixel_centres(size)
        straight = (size[0] - size[1]) / 2
        return np.hypot(np.maximum(np.abs(x) - straight, 0), y) - 0.47 * size[1]
    outline = _DIAMOND if shape == "diamond" else _squiggle()
    return _polygon_distance(outline / np.abs(outline).max(axis=0) * size / 2, size)


def _squiggle() -> Field:
    """A closed B-spline that looks the same upside down."""
    knots = np.concatenate([_HALF_SQUIGGLE, -_HALF_SQUIGGLE])
    weights = np.vander(np.arange(_SPLINE_STEPS) / _SPLINE_STEPS, 4, increasing=True) @ _SPLINE
    spans = [np.roll(knots, -first, axis=0)[:4] for first in range(len(knots))]
    return np.concatenate([weights @ span for span in spans])


def _polygon_distance(corners: Field, size: Size) -> Field:
    x, y = _pixel_centres(size)
    nearest = np.full(size[::-1], np.inf, dtype=np.float32)
    within = np.zeros(size[::-1], dtype=bool)
    sides = np.roll(corners, -1, axis=0) - corners
    for (x0, y0), (run, rise) in zip(corners.tolist(), sides.tolist(), strict=True):
        dx, dy = x - x0, y - y0
        along = np.clip((dx * run + dy * rise) / (run * run + rise * rise), 0, 1)
        nearest = np.minimum(nearest, (dx - along * run) ** 2 + (dy - along * rise) ** 2)
        within ^= ((dy < 0) != (dy < rise)) & ((dx * rise < dy * run) == (rise > 0))
    return np.where(within, -1, 1) * np.sqrt(nearest)
