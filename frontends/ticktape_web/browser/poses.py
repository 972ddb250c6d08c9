"""From the browser's events of orientation and motion to a sensor's readings."""

from collections.abc import Sequence
from math import cos, radians, sin

from ticktape_ui.tilt.sensor import GRAVITY_M_S2, Reading


def reading_of(
    angles: Sequence[float] | None, acceleration: Sequence[float] | None, screen_degrees: float
) -> Reading | None:
    """The angles, beta and gamma, come first: they have had the gyroscope's help."""
    turns = round(screen_degrees / 90) % 4
    if angles:
        beta, gamma = map(radians, angles)
        return Reading((-cos(beta) * sin(gamma), sin(beta), cos(beta) * cos(gamma)), turns=turns)
    if acceleration:
        x, y, z = (part / GRAVITY_M_S2 for part in acceleration)
        return Reading((x, y, z), turns=turns)
    return None
