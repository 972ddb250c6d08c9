"""The four suits, the joker's star and the court's crown, as masks to be tinted."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ticktape_ui import Art

Grid: TypeAlias = NDArray[Any]
"""A value for each sample of a square that goes from -1 to 1, with y up."""

_SAMPLES = 4


def _disc(x: Grid, y: Grid, at_x: float, at_y: float, radius: float) -> Grid:
    return np.hypot(x - at_x, y - at_y) <= radius


def _polygon(x: Grid, y: Grid, corners: Sequence[tuple[float, float]]) -> Grid:
    inside = np.zeros(x.shape, dtype=bool)
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside


def _heart(x: Grid, y: Grid) -> Grid:
    point = _polygon(x, y, [(0, -0.95), (0.83, 0.12), (0, 0.45), (-0.83, 0.12)])
    return _disc(abs(x), y, 0.45, 0.42, 0.485) | point


def _stem(x: Grid, y: Grid) -> Grid:
    return (y > -0.98) & (y < 0) & (abs(x) < 0.06 + 0.32 * abs(y) ** 3)


def _spade(x: Grid, y: Grid) -> Grid:
    return _heart(x / 0.93, (0.19 - y) / 0.85) | _stem(x, y)


def _club(x: Grid, y: Grid) -> Grid:
    leaves = _disc(x, y, 0, 0.53, 0.43) | _disc(abs(x), y, 0.51, -0.17, 0.43)
    return leaves | _disc(x, y, 0, 0.03, 0.24) | _stem(x, y)


def _diamond(x: Grid, y: Grid) -> Grid:
    return (abs(x) / 0.82) ** 0.9 + abs(y) ** 0.9 <= 1


def _star(x: Grid, y: Grid) -> Grid:
    spokes = [(0.45 if spoke % 2 else 1.02, spoke * math.pi / 5) for spoke in range(10)]
    return _polygon(x, y, [(far * math.sin(at), far * math.cos(at) - 0.08) for far, at in spokes])


def _crown(x: Grid, y: Grid) -> Grid:
    half = [(-0.1, -0.6), (0.72, -0.6), (0.98, 0.5), (0.42, 0.02), (0, 0.78), (-0.1, 0.6)]
    return _polygon(abs(x), y, half)


_SHAPES: dict[str, Callable[[Grid, Grid], Grid]] = {
    "C": _club,
    "D": _diamond,
    "H": _heart,
    "S": _spade,
    "star": _star,
    "crown": _crown,
}


def emblem(name: str) -> Art:
    return Art(_paint, (name,))


def _paint(width: int, height: int, name: str) -> Grid:
    across, down = (
        (np.arange(side * _SAMPLES) + 0.5) * 2 / (side * _SAMPLES) - 1 for side in (width, height)
    )
    inside = _SHAPES[name](*np.meshgrid(across, -down))
    return np.asarray(inside.reshape(height, _SAMPLES, width, _SAMPLES).mean(axis=(1, 3)))
