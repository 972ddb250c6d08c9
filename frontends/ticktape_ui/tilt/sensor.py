"""What every back end provides, whatever its platform's axes and units."""

from math import hypot
from typing import Protocol

import attrs

Vector = tuple[float, float, float]

GRAVITY_M_S2 = 9.80665
SAMPLE_EVERY_S = 0.02


@attrs.frozen
class Reading:
    """In the device's own axes: x to the right, y to the top, z out of the screen."""

    up_g: Vector
    """Away from the ground: (0, 0, 1) for a device that lies on its back."""
    spin_rad_s: Vector | None = None
    """Anticlockwise about each axis, if there is a gyroscope."""
    turns: int = 0
    """The quarter turns, anticlockwise, of the device that make its picture upright."""


class Sensor(Protocol):
    """It is on from when it is made until `close`. Any of these may raise."""

    def read(self) -> Reading | None:
        """The latest reading, or None if there is none now."""

    def close(self) -> None: ...


def turned(vector: Vector, turns: int) -> Vector:
    """From the device's axes to those of its picture."""
    x, y, z = vector
    return ((x, y, z), (-y, x, z), (-x, -y, z), (y, -x, z))[turns % 4]


def scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def added(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(vector: Vector) -> Vector:
    return scaled(vector, 1 / hypot(*vector))
