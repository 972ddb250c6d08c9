"""The window fits its display, and comes back at the size that it was left at."""

import subprocess

import pytest

from tests.support.real_window import RealWindow
from ticktape.play.preferences import PreferenceStore


def ask(window, *words):
    command = ["xdotool", "search", "--onlyvisible", "--class", ".", *map(str, words)]
    return subprocess.run(command, env=window.env, capture_output=True, text=True).stdout


def box_of(window):
    found = dict(line.split("=") for line in ask(window, "getwindowgeometry", "--shell").split())
    return [int(found[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")]


@pytest.mark.parametrize("remembered", [None, (3000, 2000)])
def test_a_window_fits_a_1080p_screen_scaled_to_150_percent(remembered, tmp_path):
    PreferenceStore(tmp_path).change(window_size=remembered)
    with RealWindow(tmp_path, (1280, 720), KCFG_GRAPHICS_HEIGHT="768") as window:
        window.start()
        x, y, width, height = box_of(window)
        assert 0 <= x < x + width <= 1280
        assert 0 < y < y + height < 720


def test_the_size_is_remembered(real_window):
    real_window.start()
    ask(real_window, "windowsize", 800, 600)
    real_window.until(lambda: box_of(real_window)[2:] == [800, 600])
    assert real_window.stop() == ""
    real_window.start()
    assert box_of(real_window)[2:] == [800, 600]
