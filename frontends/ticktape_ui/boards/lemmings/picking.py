"""Which obstacle a tap means, by a ray from the camera."""

from collections.abc import Iterator

import numpy as np

from ticktape.games.lemmings import taps
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings.crossings import length_of, middle_of
from ticktape_ui.boards.lemmings.landscape import TRACK_EDGE, footing_at
from ticktape_ui.boards.lemmings.shapes import Floats, Vector

_FINGER_ANGLE = 0.035
"""A finger is no point: each target is made this much larger, as seen from the eye."""


def pick(state: State, eye: Vector, ray: Floats) -> Obstacle | None:
    """The nearest closed obstacle in reach that the ray meets.

    A finger that lands to steer must not take up a ladder: only its badge does that.
    """
    hits = [
        (distance, obstacle)
        for obstacle in taps.tappable(state)
        if not obstacle.open and taps.in_reach(state, obstacle)
        for low, high in _boxes(state, obstacle)
        if (distance := _entry(np.array(eye), ray, low, high)) is not None
    ]
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def place_of(state: State, obstacle: Obstacle) -> Vector:
    """Where it is to be tapped."""
    span = obstacle.span
    if span.kind in ("stream", "drawbridge"):
        return middle_of(span)
    x, y = (span.x, span.y) if span.kind == "seesaw" else taps.handle_of(state, obstacle)
    if span.kind == "raft":
        return x / METRE, y / METRE, span.z / METRE
    return footing_at(state.track, x / METRE, y / METRE)[0]


def _boxes(state: State, obstacle: Obstacle) -> Iterator[tuple[Floats, Floats]]:
    span, (x, y, z) = obstacle.span, place_of(state, obstacle)
    if span.kind not in ("stream", "drawbridge"):
        yield np.array((x - 1.6, y - 1.6, z)), np.array((x + 1.6, y + 1.6, z + 2.5))
        return
    near, far, side = span.y / METRE, span.to_y / METRE, span.size / 2 + 1.5
    # Where ladders are few, the rest of the stream does not stand for the place to lay one.
    left, right = (-TRACK_EDGE, TRACK_EDGE) if state.ladders is None else (x - side, x + side)
    yield np.array((left, near + 1, z - 1)), np.array((right, far, z))
    if span.kind == "drawbridge" or state.ladders is None:
        yield np.array((x - side, far - 2, z)), np.array((x + side, far, z + length_of(span)))


def _entry(eye: Floats, ray: Floats, low: Floats, high: Floats) -> float | None:
    """How far along the ray it enters a box, if it does."""
    margin = _FINGER_ANGLE * np.linalg.norm((low + high) / 2 - eye) / 2
    crossings = (np.array((low - margin, high + margin)) - eye) / np.where(ray, ray, 1e-12)
    enters, leaves = crossings.min(axis=0).max(), crossings.max(axis=0).min()
    return float(enters) if max(enters, 0) <= leaves else None
