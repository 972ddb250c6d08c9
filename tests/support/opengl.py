"""Kivy's window, offscreen. Import this before anything of Kivy's."""

import os

os.environ["SDL_VIDEODRIVER"] = "offscreen"
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("KCFG_GRAPHICS_MAXFPS", "0")

import ticktape_kivy  # noqa: F401

# isort: split
from kivy.core.window import Window

from tests.support.programs import lacking


def require_opengl():
    if Window is None:
        lacking("this test needs OpenGL: libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri")
