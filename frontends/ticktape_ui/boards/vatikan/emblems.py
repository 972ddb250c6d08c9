"""The four suits, the joker's star and the court's crown, as masks to be tinted.

A shape fits a square from -1 to 1, with y up, and says which stretches of x it covers at a height.
That is quick without NumPy, whose import would hold up the first frame.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from ticktape_ui import Art

Spans: TypeAlias = list[tuple[float, float]]

_SAMPLES = 4
"""Along each side of a pixel."""
_SPOKES = [(0.45 if spoke % 2 else 1.02, spoke * math.pi / 5) for spoke in range(10)]
_STAR = [(far * math.sin(at), far * math.cos(at) - 0.08) for far, at in _SPOKES]


def _disc(y: float, at_x: float, at_y: float, radius: float) -> Spans:
    half = math.sqrt(max(0, radius**2 - (y - at_y) ** 2))
    return [(at_x - half, at_x + half)]


def _polygon(y: float, corners: Sequence[tuple[float, float]]) -> Spans:
    crossings = sorted(
        ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]])
        if (ay > y) != (by > y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def _mirrored(spans: Spans) -> Spans:
    return spans + [(-right, -left) for left, right in spans]


def _heart(y: float) -> Spans:
    point = _polygon(y, [(0, -0.95), (0.83, 0.12), (0, 0.45), (-0.83, 0.12)])
    return _mirrored(_disc(y, 0.45, 0.42, 0.485)) + point


def _stem(y: float) -> Spans:
    return _mirrored([(0, 0.06 + 0.32 * abs(y) ** 3)]) if -0.98 < y < 0 else []


def _spade(y: float) -> Spans:
    return [(0.93 * left, 0.93 * right) for left, right in _heart((0.19 - y) / 0.85)] + _stem(y)


def _club(y: float) -> Spans:
    leaves = _disc(y, 0, 0.53, 0.43) + _mirrored(_disc(y, 0.51, -0.17, 0.43))
    return leaves + _disc(y, 0, 0.03, 0.24) + _stem(y)


def _diamond(y: float) -> Spans:
    return _mirrored([(0, 0.82 * (1 - abs(y) ** 0.9) ** (1 / 0.9))])


def _star(y: float) -> Spans:
    return _polygon(y, _STAR)


def _crown(y: float) -> Spans:
    return _mirrored(_polygon(y, [(0, -0.6), (0.72, -0.6), (0.98, 0.5), (0.42, 0.02), (0, 0.78)]))


_SHAPES: dict[str, Callable[[float], Spans]] = {
    "C": _club,
    "D": _diamond,
    "H": _heart,
    "S": _spade,
    "star": _star,
    "crown": _crown,
}


def emblem(name: str) -> Art:
    return Art(_paint, (name,))


def _paint(width: int, height: int, name: str) -> bytes:
    return b"".join(bytes(_row(name, row, width, height)) for row in range(height))


def _row(name: str, row: int, width: int, height: int) -> Iterator[int]:
    across, each = width * _SAMPLES, _SAMPLES**2
    samples = bytearray(width * each)  # Column by column, so those of a pixel lie together.
    for line in range(_SAMPLES):
        for span in _SHAPES[name](1 - 2 * (row + (line + 0.5) / _SAMPLES) / height):
            left, right = (min(max(round((x + 1) / 2 * across), 0), across) for x in span)
            samples[left * _SAMPLES + line : right * _SAMPLES : _SAMPLES] = b"\1" * (right - left)
    return (255 * samples.count(1, at, at + each) // each for at in range(0, len(samples), each))
