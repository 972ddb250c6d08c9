"""Stand-ins for WinRT's sensors and for user32, with readings in their units."""

import ctypes
import sys
from math import pi
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tests.support.hands import Player
from ticktape_kivy.sensors.windows import WindowsSensor

DEVMODEW_BYTES, SIZE_AT, ORIENTATION_AT = 220, 68, 84


class Meter:
    def __init__(self, quantity, minimum_ms):
        self.minimum_report_interval, self.report_interval = minimum_ms, 0
        self.values, self._names = None, [f"{quantity}_{axis}" for axis in "xyz"]

    def get_current_reading(self):
        assert self.report_interval >= self.minimum_report_interval
        return self.values and SimpleNamespace(**dict(zip(self._names, self.values, strict=True)))


@pytest.fixture
def tablet(monkeypatch):
    tablet = SimpleNamespace(
        accelerometer=Meter("acceleration", 8), gyrometer=Meter("angular_velocity", 50), dmdo=0
    )

    def display_settings(device, which, mode):
        assert (which, len(mode), mode.raw[SIZE_AT]) == (-1, DEVMODEW_BYTES, DEVMODEW_BYTES)
        mode[ORIENTATION_AT] = tablet.dmdo

    classes = SimpleNamespace(
        Accelerometer=SimpleNamespace(get_default=lambda: tablet.accelerometer),
        Gyrometer=SimpleNamespace(get_default=lambda: tablet.gyrometer),
    )
    monkeypatch.setitem(sys.modules, "winrt.runtime", MagicMock())
    monkeypatch.setitem(sys.modules, "winrt.windows.devices.sensors", classes)
    windll = SimpleNamespace(user32=SimpleNamespace(EnumDisplaySettingsW=display_settings))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    return tablet


# Microsoft's table gives the picture's y as Y, -X, -Y and X, from Landscape to PortraitFlipped.
@pytest.mark.parametrize(
    ("dmdo", "dipped"), [(0, (0, 0.423)), (1, (-0.423, 0)), (2, (0, -0.423)), (3, (0.423, 0))]
)
def test_forward(tablet, dmdo, dipped):
    tablet.dmdo = dmdo
    player = Player(WindowsSensor)
    assert player.wait() is None
    tablet.accelerometer.values = 0.004, -0.002, -0.998
    assert player.wait() == (0, 0)
    tablet.accelerometer.values = *dipped, -0.906
    assert player.wait() == (0, 100)


def test_degrees_become_radians_and_closing_frees_the_sensors(tablet):
    sensor = WindowsSensor()
    tablet.accelerometer.values, tablet.gyrometer.values = (0, 0, -1), (0, 90, -180)
    assert sensor.read().spin_rad_s == pytest.approx((0, pi / 2, -pi))
    assert (tablet.accelerometer.report_interval, tablet.gyrometer.report_interval) == (20, 50)
    sensor.close()
    assert tablet.accelerometer.report_interval == tablet.gyrometer.report_interval == 0


def test_without_a_gyrometer(tablet):
    tablet.gyrometer, tablet.accelerometer.values = None, (0, 0, -1)
    assert WindowsSensor().read().spin_rad_s is None


def test_a_desktop_has_no_tilt(tablet):
    tablet.accelerometer = None
    assert Player(WindowsSensor).wait() is None
