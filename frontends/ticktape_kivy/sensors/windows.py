"""Windows tablets, through WinRT."""

import ctypes
import struct
from math import radians

from ticktape_ui.tilt.sensor import SAMPLE_EVERY_S, Reading, scaled

_ENUM_CURRENT_SETTINGS = -1
_DEVMODE = struct.Struct("<68xH14xI132x")  # dmSize and dmDisplayOrientation, of a DEVMODEW.


class WindowsSensor:
    """WinRT gives g, pointing down, and degrees a second."""

    def __init__(self) -> None:
        from winrt.runtime import ApartmentType, init_apartment
        from winrt.windows.devices.sensors import Accelerometer, Gyrometer

        init_apartment(ApartmentType.MULTI_THREADED)
        self._accelerometer, self._gyrometer = Accelerometer.get_default(), Gyrometer.get_default()
        if self._accelerometer is None:
            raise LookupError("Windows knows of no accelerometer")
        self._meters = [m for m in (self._accelerometer, self._gyrometer) if m is not None]
        for meter in self._meters:  # A sensor may be polled only once it has an interval.
            meter.report_interval = max(meter.minimum_report_interval, round(1000 * SAMPLE_EVERY_S))

    def read(self) -> Reading | None:
        if (pull := self._accelerometer.get_current_reading()) is None:
            return None
        down = pull.acceleration_x, pull.acceleration_y, pull.acceleration_z
        spin = None
        if self._gyrometer is not None and (rate := self._gyrometer.get_current_reading()):
            degrees = rate.angular_velocity_x, rate.angular_velocity_y, rate.angular_velocity_z
            spin = scaled(degrees, radians(1))
        return Reading(scaled(down, -1), spin, _screen_turns())

    def close(self) -> None:
        for meter in self._meters:
            meter.report_interval = 0


def _screen_turns() -> int:
    """WinRT's own DisplayInformation.GetForCurrentView fails in a desktop program."""
    mode = ctypes.create_string_buffer(_DEVMODE.pack(_DEVMODE.size, 0), _DEVMODE.size)
    user32 = ctypes.windll.user32  # type: ignore[attr-defined, unused-ignore]
    user32.EnumDisplaySettingsW(None, _ENUM_CURRENT_SETTINGS, mode)
    clockwise_turns = _DEVMODE.unpack(mode.raw)[1]
    return -clockwise_turns % 4
