import time
from threading import Event

import pytest

from tests.support.hands import FakeSensor, reading
from ticktape_kivy import sensors
from ticktape_kivy.sensors import threaded
from ticktape_kivy.sensors.threaded import Threaded
from ticktape_ui.tilt.steering import Tilt


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_readings_come_through_until_it_is_closed():
    sensor = FakeSensor(reading(10))
    outer = Threaded(sensor.open)
    eventually(lambda: outer.read() == reading(10))
    outer.close()
    eventually(lambda: not sensor.on and outer.read() is None)


def test_nothing_waits_for_a_sensor_that_hangs():
    sensor, answer, answered = FakeSensor(reading()), Event(), []

    def open_slowly():
        answered.append(answer.wait(20))
        return sensor.open()

    outer = Threaded(open_slowly)
    assert outer.read() is None
    outer.close()
    assert not answered
    answer.set()
    eventually(lambda: sensor.openings and not sensor.on)


def test_an_old_reading_is_dropped_and_a_busy_sensor_is_asked_again(monkeypatch):
    monkeypatch.setattr(threaded, "STALE_AFTER_S", 0.2)
    sensor = FakeSensor(reading())
    outer = Threaded(sensor.open)
    eventually(outer.read)
    sensor.now = OSError("busy")
    eventually(lambda: outer.read() is None)
    sensor.now = reading(5)
    eventually(lambda: outer.read() == reading(5))
    sensor.now = RuntimeError("broken")
    eventually(lambda: not sensor.on and outer.read() is None)


@pytest.mark.parametrize("platform", ["android", "ios", "win", "macosx"])
def test_a_platform_without_its_bridge_has_no_tilt_and_says_nothing(platform, monkeypatch, capfd):
    monkeypatch.setattr(sensors, "platform", platform)
    sensors.warm_up()
    tilt = Tilt(sensors.open_sensor)
    assert tilt.read(0, 50) is None
    tilt.rest()
    assert capfd.readouterr() == ("", "")
