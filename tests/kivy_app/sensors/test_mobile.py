"""plyer's own Android and iOS code, over stand-ins for the Java and Objective-C bridges."""

import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

from tests.support.hands import Player
from ticktape_kivy.sensors import mobile

ACCELEROMETER, GYROSCOPE, GYROSCOPE_UNCALIBRATED = 1, 4, 16
DELAY_GAME, DELAY_NORMAL = 1, 3

# plyer's back ends call a __del__ that their base lacks.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")


@pytest.fixture
def use_plyer_for(monkeypatch):
    def use(platform, **bridges):
        sys.modules.update(bridges)
        for name in ("accelerometer", "gyroscope"):
            module = import_module(f"plyer.platforms.{platform}.{name}")
            monkeypatch.setattr(mobile, name, module.instance())

    with patch.dict(sys.modules):
        yield use


class SensorManager:
    def __init__(self):
        self.present = {ACCELEROMETER, GYROSCOPE, GYROSCOPE_UNCALIBRATED}
        self.listeners, self.rotation = {}, 0

    def getDefaultSensor(self, kind):  # noqa: N802
        return kind if kind in self.present else None

    def registerListener(self, listener, sensor, delay):  # noqa: N802
        if sensor is not None:
            self.listeners.setdefault(sensor, (listener, delay))

    def unregisterListener(self, listener, sensor):  # noqa: N802
        self.listeners.pop(sensor, None)

    def report(self, sensor, *values):
        self.listeners[sensor][0].onSensorChanged(SimpleNamespace(values=list(values)))


@pytest.fixture
def android(use_plyer_for):
    manager = SensorManager()
    java = MagicMock(
        TYPE_ACCELEROMETER=ACCELEROMETER,
        TYPE_GYROSCOPE=GYROSCOPE,
        TYPE_GYROSCOPE_UNCALIBRATED=GYROSCOPE_UNCALIBRATED,
        SENSOR_DELAY_NORMAL=DELAY_NORMAL,
    )
    java.mActivity.getWindowManager().getDefaultDisplay().getRotation = lambda: manager.rotation
    jnius = SimpleNamespace(
        PythonJavaClass=object,
        java_method=lambda signature: lambda method: method,
        autoclass=lambda name: java,
        cast=lambda name, service: manager,
    )
    use_plyer_for("android", jnius=jnius)
    return manager


# Lying flat, and then with the picture's far edge down by 25°, in m/s², by Surface.ROTATION_*.
@pytest.mark.parametrize(
    ("rotation", "dipped"),
    [(0, (0.02, -4.14)), (1, (-4.14, 0.03)), (2, (-0.01, 4.14)), (3, (4.14, 0.02))],
)
def test_android_forward(android, rotation, dipped):
    android.rotation = rotation
    player = Player(mobile.AndroidSensor)
    assert player.wait() is None
    android.report(ACCELEROMETER, 0.03, -0.02, 9.83)
    assert player.wait() == (0, 0)
    android.report(ACCELEROMETER, *dipped, 8.89)
    assert player.wait() == (0, 100)


def test_android_units_and_rate(android):
    sensor = mobile.AndroidSensor()
    android.report(ACCELEROMETER, -4.903, 0.0, 8.493)
    android.report(GYROSCOPE, 0.01, 0.52, -0.02)
    assert sensor.read().up_g == pytest.approx((-0.5, 0, 0.866), abs=0.001)
    assert sensor.read().spin_rad_s == (0.01, 0.52, -0.02)
    assert android.listeners[ACCELEROMETER][1] == android.listeners[GYROSCOPE][1] == DELAY_GAME
    sensor.close()
    assert not android.listeners


def test_android_without_a_gyroscope(android):
    android.present = {ACCELEROMETER}
    sensor = mobile.AndroidSensor()
    android.report(ACCELEROMETER, 0.0, 0.0, 9.81)
    assert sensor.read().spin_rad_s is None


def test_android_without_any_sensor(android):
    android.present = set()
    assert Player(mobile.AndroidSensor).wait() is None


@pytest.fixture
def ios(use_plyer_for):
    """One object stands for the app, the device and the bridge, whose values start at zero."""
    names = [f"{kind}_{axis}" for kind in ("ac", "gy", "rotation_rate") for axis in "xyz"]
    thing = MagicMock(statusBarOrientation=1, **dict.fromkeys(names, 0.0))
    thing.systemVersion.UTF8String.return_value = "17.4"
    for maker in (thing.alloc, thing.init, thing.sharedApplication, thing.currentDevice):
        maker.return_value = thing
    bridge = {"pyobjus": MagicMock(autoclass=lambda _: thing), "pyobjus.dylib_manager": MagicMock()}
    use_plyer_for("ios", **bridge)
    return thing


# The same two poses, in g, by UIInterfaceOrientation. In 3 the home button is on the right.
@pytest.mark.parametrize(
    ("orientation", "dipped"),
    [(1, (0, 0.423)), (2, (0, -0.423)), (3, (0.423, 0)), (lambda: 4, (-0.423, 0))],
)
def test_ios_forward(ios, orientation, dipped):
    ios.statusBarOrientation = orientation
    player = Player(mobile.IosSensor)
    assert player.wait() is None
    ios.ac_z = -1.003
    assert player.wait() == (0, 0)
    ios.ac_x, ios.ac_y, ios.ac_z = *dipped, -0.906
    assert player.wait(2) == (0, 100)


def test_ios_gyroscope_and_rate(ios):
    sensor = mobile.IosSensor()
    ios.ac_z, ios.gy_y = -1.0, 0.52
    assert sensor.read().spin_rad_s == (0, 0.52, 0)
    ios.motionManager.setAccelerometerUpdateInterval_.assert_called_with(0.02)
    sensor.close()
    ios.stopAccelerometer.assert_called_once()
    ios.stopGyroscope.assert_called_once()
