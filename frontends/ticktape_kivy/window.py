"""Opens the one window, or says why it cannot be."""

import os
from typing import Any

from ticktape.play.frontend import NEED_NO_SCREEN, FrontendError
from ticktape_kivy import display

NO_SCREEN = "There is no screen to open a window on."
_NO_GL = (
    "OpenGL could not be started. On Debian or Ubuntu, install the packages "
    "libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri libglx-mesa0."
)


def open_window() -> Any:
    from kivy.core.window import Window

    if Window is None:
        raise FrontendError(_NO_GL)
    if "SDL_VIDEODRIVER" not in os.environ and display.is_unseen():
        raise FrontendError(f"{NO_SCREEN} The display does not answer.\n{NEED_NO_SCREEN}")
    return Window
