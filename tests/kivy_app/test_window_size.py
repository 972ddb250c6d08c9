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


@pytest.fixture
def window(tmp_path):
    """On a 1080p screen that is scaled to 150 percent."""
    PreferenceStore(tmp_path).change(reduced_motion=True)
    with RealWindow(tmp_path, (1280, 720), KCFG_GRAPHICS_HEIGHT="768") as small:
        yield small


def assert_fits(window):
    x, y, width, height = box_of(window)
    assert 0 <= x < x + width <= 1280
    assert 0 < y < y + height < 720


def test_a_new_window_fits_the_screen_and_its_size_is_remembered(window):
    window.start()
    assert_fits(window)
    ask(window, "windowsize", 800, 600)
    window.until(lambda: box_of(window)[2:] == [800, 600])
    assert window.stop() == ""
    window.start()
    assert box_of(window)[2:] == [800, 600]


def test_a_remembered_size_is_cut_down_to_the_screen(window):
    PreferenceStore(window.home).change(window_size=(3000, 2000))
    window.start()
    assert_fits(window)
