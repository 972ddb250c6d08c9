"""From a sensor, through the lemmings presenter, to the log."""

import json
from itertools import pairwise

import pytest

from tests.support.hands import FakeSensor, reading


@pytest.fixture
def sensor(app, monkeypatch):
    sensor = FakeSensor(reading(30))
    monkeypatch.setattr(app.ui.platform.sensor, "_open_sensor", sensor.open)
    return sensor


def begin(app, **preferences):
    app.ui.store.change(**preferences)
    app.play("lemmings", flock=10)
    app.run(0.5)


def logged_tilts(app):
    lines = map(json.loads, app.page.match.log_bytes().splitlines())
    return [(line["x"], line["y"]) for line in lines if line.get("event") == "tilt"]


def test_a_tilt_is_logged_only_when_it_changes(app, sensor):
    begin(app)
    assert logged_tilts(app) == []
    start = app.state.heart
    sensor.now = reading(5)
    app.run(0.7)
    tilts = logged_tilts(app)
    assert tilts[-1] == app.state.tilt == (0, 100)
    assert all(before != after for before, after in pairwise(tilts))
    app.run(1)
    assert logged_tilts(app) == tilts
    assert app.state.heart[1] > start[1]


def test_when_the_sensor_fails_the_flock_stops_and_keys_and_drags_steer(app, sensor):
    begin(app, tilt_sensitivity=100)
    sensor.now = reading(18)
    app.run(0.5)
    assert app.state.tilt == (0, 100)
    sensor.now = OSError("unplugged")
    app.key_down("left")
    app.run(0.5)
    assert app.state.tilt == (0, 0)
    assert app.state.aim[0] < 0
    app.key_up("left")
    app.finger(500, 300).move_to(700, 300)
    assert app.state.tilt[0] > 0


def test_a_pause_turns_the_sensor_off_and_makes_the_new_pose_neutral(app, sensor):
    begin(app)
    assert sensor.on
    app.shell.input.suspend()  # No frame follows on a tablet, so it must be off at once.
    assert not sensor.on
    sensor.now = reading(60)
    app.run(0.3)
    app.key("enter")
    app.until(lambda: sensor.on)
    app.run(1)
    assert logged_tilts(app) == []
    app.ui.go_home()
    assert not sensor.on


def test_the_option_keeps_the_sensor_off(app, sensor):
    begin(app, tilt=False)
    assert sensor.openings == 0


def test_so_does_a_game_that_has_no_use_for_it(app, sensor):
    app.play("set")
    assert sensor.openings == 0
