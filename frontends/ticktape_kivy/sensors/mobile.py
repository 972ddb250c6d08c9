"""Android and iOS, through plyer.

The system pushes readings, so asking never waits. Use these from the main thread: no other can
find the app's Java classes, or may ask UIKit anything.
"""

from collections.abc import Sequence
from contextlib import suppress

from plyer import accelerometer, gyroscope

from ticktape_ui.tilt.sensor import GRAVITY_M_S2, SAMPLE_EVERY_S, Reading, Vector, scaled

_SENSOR_DELAY_GAME = 1
_TURNS_BY_INTERFACE_ORIENTATION = {1: 0, 3: 1, 2: 2, 4: 3}


class _PlyerSensor:
    def __init__(self) -> None:
        accelerometer.enable()
        with suppress(Exception):  # Cheap tablets have no gyroscope.
            gyroscope.enable()

    def close(self) -> None:
        accelerometer.disable()
        with suppress(Exception):
            gyroscope.disable()


class AndroidSensor(_PlyerSensor):
    """Android gives m/s², pointing up, and rad/s."""

    def __init__(self) -> None:
        from plyer.platforms.android import activity

        self._display = activity.getWindowManager().getDefaultDisplay()
        super().__init__()
        for facade, name in ((accelerometer, "listener"), (gyroscope, "listenerg")):
            with suppress(Exception):  # plyer has no option for more than 5 readings a second.
                listener = getattr(facade, name)
                manager = listener.SensorManager
                listener.disable()
                manager.registerListener(listener, listener.sensor, _SENSOR_DELAY_GAME)

    def read(self) -> Reading | None:
        if (up := _vector(accelerometer.acceleration)) is None:
            return None
        spin = _vector(gyroscope.rotation)
        return Reading(scaled(up, 1 / GRAVITY_M_S2), spin, self._display.getRotation())


class IosSensor(_PlyerSensor):
    """Core Motion gives g, pointing down, and rad/s."""

    def __init__(self) -> None:
        from pyobjus import autoclass

        self._application = autoclass("UIApplication").sharedApplication()
        super().__init__()
        with suppress(Exception):  # plyer has no option for more than 10 readings a second.
            accelerometer.bridge.motionManager.setAccelerometerUpdateInterval_(SAMPLE_EVERY_S)
            gyroscope.bridge.motionManager.setGyroUpdateInterval_(SAMPLE_EVERY_S)

    def read(self) -> Reading | None:
        if (down := _vector(accelerometer.acceleration)) is None:
            return None
        # plyer's calibrated `rotation` needs true north, and so the user's leave to locate them.
        spin = _vector(gyroscope.rotation_uncalib)
        orientation = self._application.statusBarOrientation
        if callable(orientation):  # pyobjus shows a property as a method if it cannot list it.
            orientation = orientation()
        return Reading(scaled(down, -1), spin, _TURNS_BY_INTERFACE_ORIENTATION.get(orientation, 0))


def _vector(values: Sequence[float | None]) -> Vector | None:
    """plyer gives None on each axis until the first reading."""
    x, y, z = values[:3]
    return None if x is None or y is None or z is None else (x, y, z)
