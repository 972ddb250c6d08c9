"""A folder laid out like sysfs, with readings in the style of real drivers."""

import os

import pytest

from tests.support.hands import Player, reading
from ticktape_kivy.sensors import iio
from ticktape_kivy.sensors.iio import IioSensor
from ticktape_ui.tilt.sensor import turned

XRANDR = """Screen 0: minimum 320 x 200, current 3000 x 1920, maximum 16384 x 16384
HDMI-1 connected primary 1920x1080+1080+0 (normal left inverted right x axis y axis) 527mm x 296mm
   1920x1080     60.00*+
DP-1 disconnected (normal left inverted right x axis y axis)
eDP-1 connected 1920x1080+0+0 {}(normal left inverted right x axis y axis) 294mm x 165mm
"""


class Machine:
    def __init__(self, root):
        self.root = root

    def device(self, number=0, udev=None, **files):
        folder = self.root / f"sys/bus/iio/devices/iio:device{number}"
        folder.mkdir(parents=True, exist_ok=True)
        for name, value in {"dev": f"238:{number}", **files}.items():
            (folder / name).write_text(f"{value}\n")
        if udev:
            (self.root / "run/udev/data").mkdir(parents=True, exist_ok=True)
            (self.root / f"run/udev/data/c238:{number}").write_text(
                f"I:4213\nE:{udev}\nG:systemd\n"
            )

    def accelerometer(self, raw, number=0, **files):
        """1,024 counts to a g, unless `files` says otherwise."""
        axes = {f"in_accel_{axis}_raw": value for axis, value in zip("xyz", raw, strict=True)}
        self.device(number, **{"in_accel_scale": "0.009576806", **axes, **files})

    def hold(self, *pose):
        self.accelerometer([round(-1024 * g) for g in reading(*pose).up_g])

    def rotate_screen(self, word):
        program = self.root / "xrandr"
        program.write_text(f"#!/bin/sh\necho '{XRANDR.format(word)}'\n")
        program.chmod(0o755)

    def open(self):
        return IioSensor(self.root)

    def up(self):
        now = self.open().read()
        return pytest.approx(turned(now.up_g, now.turns), abs=0.01)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return Machine(tmp_path)


RAISED_30 = (0, 0.5, 0.866)
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="xrandr is stood in for by a script")


def test_a_hid_sensor_hub(machine):
    machine.device(0, name="als", in_illuminance_raw=31)
    machine.accelerometer((312, -500210, -866100), 1, in_accel_scale="0.000009806", name="accel_3d")
    assert machine.up() == RAISED_30


def test_offset_comes_before_scale_and_an_axis_may_have_its_own(machine):
    machine.accelerometer(
        (2048, 1792, 100),
        in_accel_offset=-2048,
        in_accel_y_scale="0.019153613",
        in_accel_z_offset=-987,
    )
    assert machine.up() == RAISED_30


@pytest.mark.parametrize("file", ["mount_matrix", "in_mount_matrix", "in_accel_mount_matrix"])
def test_the_mount_matrix_is_read_by_rows(machine, file):
    machine.rotate_screen("")
    machine.accelerometer((-512, 0, -887), **{file: "0, -1, 0; 1, 0, 0; 0, 0, 1"})
    assert machine.open().read().up_g == pytest.approx(RAISED_30, abs=0.01)


@pytest.mark.parametrize(
    ("quirk", "y"), [("1, 0, 0; 0, 1, 0; 0, 0, 1", 0.5), ("1, 0; nonsense", -0.5)]
)
def test_udev_corrects_the_firmware(machine, quirk, y):
    upside_down = "-1, 0, 0; 0, -1, 0; 0, 0, 1"
    udev = f"ACCEL_MOUNT_MATRIX={quirk}"
    machine.accelerometer((0, -512, -887), in_mount_matrix=upside_down, udev=udev)
    assert machine.open().read().up_g[1] == pytest.approx(y, abs=0.01)


@pytest.mark.parametrize("z", [887, -887])
def test_z_may_be_either_way_round(machine, z):
    machine.accelerometer((0, -512, z))
    assert machine.up() == RAISED_30


@pytest.mark.parametrize(
    "mark", [{"label": "accel-base"}, {"location": "base"}, {"udev": "ACCEL_LOCATION=base"}]
)
def test_the_sensor_in_a_keyboard_is_passed_over(machine, mark):
    machine.accelerometer((0, 0, 1024), 0, **mark)
    with pytest.raises(LookupError):
        machine.open()
    machine.accelerometer((0, -512, -887), 1, label="accel-display")
    assert machine.up() == RAISED_30


@needs_a_shell
@pytest.mark.parametrize(
    ("word", "turns"), [("", 0), ("right ", 1), ("inverted ", 2), ("left ", 3)]
)
def test_a_flat_tablet_follows_the_rotation_of_its_own_screen(machine, word, turns):
    machine.rotate_screen(word)
    player = Player(machine.open)
    machine.hold(0, 0, turns)
    assert player.wait() == (0, 0)
    machine.hold(-25, 0, turns)
    assert player.wait() == (0, 100)


@needs_a_shell
def test_a_later_rotation_is_noticed(machine, monkeypatch):
    monkeypatch.setattr(iio, "ASK_SCREEN_EVERY_S", 0)
    machine.hold(0)
    machine.rotate_screen("")
    sensor = machine.open()
    assert sensor.read().turns == 0
    machine.rotate_screen("left ")
    assert sensor.read().turns == 3


@pytest.mark.parametrize("turns", range(4))
def test_under_wayland_the_highest_edge_is_the_top(machine, monkeypatch, turns):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    machine.rotate_screen("")
    player = Player(machine.open)
    machine.hold(40, 0, turns)
    player.wait()
    machine.hold(40, 25, turns)
    assert player.wait() == (100, 0)


@pytest.mark.parametrize("raw", [(0, 0, 0), ("", "", ""), ("nan", 0, 0), ("x", 0, 1024)])
def test_a_sensor_that_talks_nonsense_gives_no_tilt(machine, raw):
    machine.accelerometer(raw)
    assert Player(machine.open).wait() is None


def test_nor_does_a_machine_with_none(machine):
    assert Player(machine.open).wait() is None
