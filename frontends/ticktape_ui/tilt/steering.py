"""Turns a sensor's readings into whole numbers that stay still while the hands do."""

import logging
from collections.abc import Callable
from contextlib import suppress
from math import asin, degrees, exp, exp2, hypot, isfinite

from ticktape_ui.tilt.sensor import (
    Reading,
    Sensor,
    added,
    cross,
    dot,
    scaled,
    turned,
    unit,
)

FULL = 100
NOTCH = 5
DEAD_ZONE_DEGREES = 2.0
CALIBRATION_S = 0.3

_STICKINESS = 0.8 * NOTCH
_SMOOTHING_S = 0.08
_SMOOTHING_WITH_GYROSCOPE_S = 0.4
_LONGEST_STEP_S = 0.25
_BELIEVABLE_G = 0.2, 20


def full_tilt_degrees(sensitivity: int) -> float:
    """40° at a sensitivity of 0, 20° at 50, and 10° at 100."""
    return 40 * exp2(-sensitivity / 50)


class Pose:
    """Follows which way is up, in the picture's axes, and measures it against how it began."""

    def __init__(self, first: Reading) -> None:
        self.turns = first.turns
        self._up = self._neutral = unit(turned(first.up_g, self.turns))
        self._calibrated_s = 0.0

    def follow(self, reading: Reading, elapsed_s: float) -> None:
        """The gyroscope answers at once and ignores jolts; the accelerometer stops its drift."""
        measured = unit(turned(reading.up_g, self.turns))
        expected, smoothing_s = self._up, _SMOOTHING_S
        spin = reading.spin_rad_s
        if spin is not None and isfinite(sum(spin)) and elapsed_s < _LONGEST_STEP_S:
            swing = scaled(cross(self._up, turned(spin, self.turns)), elapsed_s)
            expected, smoothing_s = unit(added(self._up, swing)), _SMOOTHING_WITH_GYROSCOPE_S
        if self._calibrated_s < CALIBRATION_S:
            smoothing_s = _SMOOTHING_S
        kept = exp(-elapsed_s / smoothing_s)
        self._up = unit(added(scaled(expected, kept), scaled(measured, 1 - kept)))
        if self._calibrated_s < CALIBRATION_S:
            self._calibrated_s += elapsed_s
            self._neutral = self._up

    def angles_degrees(self) -> tuple[float, float]:
        """How far the right edge, and the far edge, have dipped."""
        if abs(self._neutral[0]) < 0.95:
            ahead = unit(cross(self._neutral, (1, 0, 0)))
            right = cross(ahead, self._neutral)
        else:  # The picture is on its side.
            right = unit(cross((0, 1, 0), self._neutral))
            ahead = cross(self._neutral, right)
        x, y = (-degrees(asin(_clamp(dot(self._up, edge), 1))) for edge in (right, ahead))
        return x, y


class Tilt:
    """Opens the sensor when first read, and takes the pose of that moment as neutral."""

    def __init__(self, open_sensor: Callable[[], Sensor]) -> None:
        self._open_sensor = open_sensor
        self._sensor: Sensor | None = None
        self._failed = False
        self._pose: Pose | None = None
        self._read_at_s = 0.0
        self._last = 0, 0

    def read(self, now_s: float, sensitivity: int) -> tuple[int, int] | None:
        """Right and forward, from -100 to 100, or None if the sensor cannot tell."""
        try:
            angles = None if self._failed else self._angles_degrees(now_s)
        except Exception:  # Each platform's bridge has exceptions of its own.
            logging.getLogger(__name__).info("No tilt", exc_info=True)
            self.rest()
            self._failed, angles = True, None
        if angles is None:
            return None
        x, y = _beyond_dead_zone(*angles, full_tilt_degrees(sensitivity))
        self._last = _notched(x, self._last[0]), _notched(y, self._last[1])
        return self._last

    def rest(self) -> None:
        """Turn the sensor off. The next read tries it again, and calibrates anew."""
        if self._sensor is not None:
            with suppress(Exception):
                self._sensor.close()
        self._sensor, self._pose, self._failed = None, None, False

    def _angles_degrees(self, now_s: float) -> tuple[float, float] | None:
        self._sensor = self._sensor or self._open_sensor()
        reading = self._sensor.read()
        if reading is None or not _BELIEVABLE_G[0] < hypot(*reading.up_g) < _BELIEVABLE_G[1]:
            return None
        if self._pose is None or self._pose.turns != reading.turns:
            self._pose = Pose(reading)
        else:
            self._pose.follow(reading, now_s - self._read_at_s)
        self._read_at_s = now_s
        return self._pose.angles_degrees()


def _beyond_dead_zone(x: float, y: float, full_degrees: float) -> tuple[float, float]:
    """The dead zone is round, so that it bends no direction, and the tilt grows from its edge."""
    angle = hypot(x, y)
    if angle <= DEAD_ZONE_DEGREES:
        return 0, 0
    gain = FULL * (1 - DEAD_ZONE_DEGREES / angle) / (full_degrees - DEAD_ZONE_DEGREES)
    return _clamp(x * gain, FULL), _clamp(y * gain, FULL)


def _notched(value: float, last: int) -> int:
    """A value between two notches does not flicker, which would fill the log."""
    return last if abs(value - last) < _STICKINESS else NOTCH * round(value / NOTCH)


def _clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
