"""The entry point of the Kivy front end. Kivy itself is imported only once a window is wanted."""

import os
import sys

from ticktape.play.frontend import Frontend
from ticktape.play.launch import Launch
from ticktape.replay.log import Log
from ticktape_kivy.window import NO_SCREEN


def has_screen() -> bool:
    """SDL would go offscreen without a word, and the app would run unseen."""
    if sys.platform != "linux" or hasattr(sys, "getandroidapilevel"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))


class KivyFrontend(Frontend):
    def obstacle(self) -> str | None:
        return None if has_screen() else NO_SCREEN

    def menu(self) -> None:
        from ticktape_kivy.app import run

        run(lambda app: None)

    def play(self, launch: Launch) -> None:
        from ticktape_kivy.app import run

        run(lambda app: app.get_ready(launch))

    def watch(self, log: Log, at: int | None) -> None:
        from ticktape_kivy.app import run

        run(lambda app: app.watch(log, at))

    def join(self, code: str, server: str, name: str) -> None:
        from ticktape_kivy.app import run

        run(lambda app: app.join(code, server, name))


FRONTEND = KivyFrontend()
