"""Tilt from the device's motion sensors."""

from contextlib import suppress

from kivy.utils import platform

from ticktape_kivy.sensors.threaded import Threaded
from ticktape_ui.tilt.sensor import Sensor


def open_sensor() -> Sensor:
    """This platform's sensor, switched on. Whatever it raises means that there is none."""
    match platform:
        case "android":
            from ticktape_kivy.sensors.mobile import AndroidSensor

            return AndroidSensor()
        case "ios":
            from ticktape_kivy.sensors.mobile import IosSensor

            return IosSensor()
        case "win":
            from ticktape_kivy.sensors.windows import WindowsSensor

            return Threaded(WindowsSensor)
        case "linux":
            from ticktape_kivy.sensors.iio import IioSensor

            return Threaded(IioSensor)
    raise LookupError(f"no motion sensor is known on {platform}")


def warm_up() -> None:
    """Android takes a while to load its sensor classes, and only the main thread may do that."""
    with suppress(Exception):
        open_sensor().close()
