"""The entry point of the Kivy front end. Kivy itself is imported only once a window is wanted."""

import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ticktape_kivy.window import NO_SCREEN
from ticktape_ui.frontend import AppFrontend

if TYPE_CHECKING:
    from ticktape_ui.app import App


def has_screen() -> bool:
    """SDL would go offscreen without a word, and the app would run unseen."""
    if sys.platform != "linux" or hasattr(sys, "getandroidapilevel"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))


class KivyFrontend(AppFrontend):
    def obstacle(self) -> str | None:
        return None if has_screen() else NO_SCREEN

    def run(self, begin: Callable[["App"], object]) -> None:
        gc.disable()  # Until the first frame: there is much to look through, and little garbage.
        try:
            from ticktape_kivy.app import run

            run(begin)
        finally:
            gc.enable()


FRONTEND = KivyFrontend()
