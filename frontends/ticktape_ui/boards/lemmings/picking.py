"""Which obstacle a tap means, by a ray from the camera."""

from collections.abc import Iterator

import numpy as np

from ticktape.games.lemmings.state import Obstacle, State, Thing
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings.landscape import TRACK_EDGE
from ticktape_ui.boards.lemmings.machinery import length_of, middle_of
from ticktape_ui.boards.lemmings.shapes import Floats

_FINGER_ANGLE = 0.035
"""A finger is no point: each target is made this much larger, as seen from the eye."""


def pick(state: State, eye: Floats, ray: Floats) -> Obstacle | None:
    """The nearest closed obstacle that the ray meets."""
    hits = [
        (distance, obstacle)
        for obstacle in state.obstacles
        if not obstacle.open
        for low, high in _boxes(obstacle.span)
        if (distance := _entry(eye, ray, low, high)) is not None
    ]
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def _boxes(span: Thing) -> Iterator[tuple[Floats, Floats]]:
    """The gap, from one side of the track to the other, and the upright ladder or bridge."""
    x, _, z = middle_of(span)
    near, far, reach = span.y / METRE, span.to_y / METRE, span.size / 2 + 1.5
    yield np.array((-TRACK_EDGE, near + 1, z - 1)), np.array((TRACK_EDGE, far, z))
    yield np.array((x - reach, far - 2, z)), np.array((x + reach, far, z + length_of(span)))


def _entry(eye: Floats, ray: Floats, low: Floats, high: Floats) -> float | None:
    """How far along the ray it enters a box, if it does."""
    margin = _FINGER_ANGLE * np.linalg.norm((low + high) / 2 - eye) / 2
    crossings = (np.array((low - margin, high + margin)) - eye) / np.where(ray, ray, 1e-12)
    enters, leaves = crossings.min(axis=0).max(), crossings.max(axis=0).min()
    return float(enters) if max(enters, 0) <= leaves else None
