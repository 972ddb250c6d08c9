"""Linux tablets, through the kernel's Industrial I/O files."""

import os
import re
import subprocess
import time
from contextlib import suppress
from math import copysign, hypot
from pathlib import Path

from ticktape_ui.tilt.sensor import GRAVITY_M_S2, Reading, Vector, dot, turned

ASK_SCREEN_EVERY_S = 1.0

_MATRIX_FILES = "mount_matrix", "in_accel_mount_matrix", "in_mount_matrix"
_IDENTITY = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_OUTPUT = re.compile(r"^(\S+) connected (?:primary )?\d+x\d+\S+ (\w*)", re.MULTILINE)
_BUILT_IN_OUTPUTS = "eDP", "LVDS", "DSI"
_TURNS_BY_ROTATION = {"right": 1, "inverted": 2, "left": 3}
_LEAST_G = 0.3


class IioSensor:
    """The accelerometer behind the screen: (raw + offset) * scale is m/s², then the mount matrix.

    The kernel's notes say that it points up. But the matrices that ship are tuned to turn the
    screen by iio-sensor-proxy, for which x and y point down, and z may be either way round.
    So z is taken to point up at the first reading. With that in doubt, no gyroscope is used.
    """

    def __init__(self, root: Path = Path("/")) -> None:
        self._device, udev = _find_accelerometer(root)
        self._matrix = _mount_matrix(self._device, udev)
        self._units = {
            axis: (self._number(axis, "offset", 0), self._number(axis, "scale", 1))
            for axis in "xyz"
        }
        self._first: Vector | None = None
        self._turns: int | None = None
        self._ask_screen_at_s = 0.0

    def read(self) -> Reading | None:
        x, y, z = (self._acceleration_g(axis) for axis in "xyz")
        x, y, z = (dot(row, (x, y, z)) for row in self._matrix)
        if not hypot(x, y, z) > _LEAST_G:  # A sensor that is waking up gives zeros.
            return None
        self._first = self._first or (-x, -y, z)
        if time.monotonic() >= self._ask_screen_at_s:
            self._turns = _screen_turns()
            self._ask_screen_at_s = time.monotonic() + ASK_SCREEN_EVERY_S
        turns = _upright_turns(self._first) if self._turns is None else self._turns
        return Reading((-x, -y, z * copysign(1, self._first[2])), turns=turns)

    def close(self) -> None:
        """The driver powers the sensor down once nobody reads it."""

    def _acceleration_g(self, axis: str) -> float:
        offset, scale = self._units[axis]
        raw = float((self._device / f"in_accel_{axis}_raw").read_text())
        return (raw + offset) * scale / GRAVITY_M_S2

    def _number(self, axis: str, kind: str, default: float) -> float:
        own, shared = (self._device / f"in_accel_{name}" for name in (f"{axis}_{kind}", kind))
        return float(_text(own) or _text(shared) or default)


def _find_accelerometer(root: Path) -> tuple[Path, dict[str, str]]:
    """The device's folder and its udev properties. A convertible has another in its keyboard."""
    for device in sorted(root.glob("sys/bus/iio/devices/iio:device*")):
        entry = _text(root / "run/udev/data" / f"c{_text(device / 'dev')}")
        udev = dict(re.findall(r"^E:(\w+)=(.*)$", entry, re.MULTILINE))
        place = udev.get("ACCEL_LOCATION") or _text(device / "label") or _text(device / "location")
        has_axes = all((device / f"in_accel_{axis}_raw").exists() for axis in "xyz")
        if has_axes and not place.endswith("base"):
            return device, udev
    raise LookupError("the kernel knows of no accelerometer behind the screen")


def _mount_matrix(device: Path, udev: dict[str, str]) -> tuple[Vector, Vector, Vector]:
    """udev's matrix comes first: it is there to correct the firmware's."""
    for text in (udev.get("ACCEL_MOUNT_MATRIX", ""), *(_text(device / n) for n in _MATRIX_FILES)):
        with suppress(ValueError):
            a, b, c, d, e, f, g, h, i = map(float, re.split("[,;]", text))
            return (a, b, c), (d, e, f), (g, h, i)
    return _IDENTITY


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _screen_turns() -> int | None:
    """How X11 has rotated the built-in screen. Wayland has no common way to ask."""
    if "WAYLAND_DISPLAY" in os.environ:
        return None
    try:
        answer = subprocess.run(["xrandr", "--current"], capture_output=True, timeout=1)
    except (OSError, subprocess.SubprocessError):
        return None
    outputs = _OUTPUT.findall(answer.stdout.decode(errors="replace"))
    outputs.sort(key=lambda output: not output[0].startswith(_BUILT_IN_OUTPUTS))
    return _TURNS_BY_ROTATION.get(outputs[0][1], 0) if outputs else None


def _upright_turns(up: Vector) -> int:
    """The player holds the picture's top edge highest, unless the device lies flat."""
    turns = max(range(4), key=lambda turns: turned(up, turns)[1])
    return turns if turned(up, turns)[1] > _LEAST_G else 0
