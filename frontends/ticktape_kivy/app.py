"""The Kivy application: it joins the shell to the window and to the platform's life cycle."""

import gc
from collections.abc import Callable
from importlib.resources import files

import attrs
from kivy.app import App as KivyApp
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.config import Config

from ticktape.play.home import data_home
from ticktape_kivy import display
from ticktape_kivy.window import open_window
from ticktape_ui.app import App

ICON = files("ticktape_ui") / "icon.png"
_SMALLEST_WINDOW = 640, 480


class TicktapeApp(KivyApp):
    title = "Ticktape"
    icon = str(ICON)

    def __init__(self) -> None:
        super().__init__()
        self.window = open_window()
        from ticktape_kivy.shell import Shell  # Widgets need the window.

        self.shell = Shell(self.window, data_home(), self.stop)

    def build(self) -> object:
        self.window.bind(on_flip=self._first_frame_shown)
        return self.shell

    def _first_frame_shown(self, *_: object) -> None:
        self.window.unbind(on_flip=self._first_frame_shown)
        gc.freeze()
        gc.enable()

    def open_settings(self, *_: object) -> bool:
        """Kivy would open its own settings panel on F1."""
        return False

    def on_pause(self) -> bool:
        self.shell.input.suspend()
        return True

    def on_resume(self) -> None:
        self.shell.restore()

    def on_stop(self) -> None:
        app, size = self.shell.app, display.window_size()
        if size and size != app.preferences.window_size:
            app.save_preferences(attrs.evolve(app.preferences, window_size=size))


class _KeepGoing(ExceptionHandler):
    def __init__(self, app: App) -> None:
        self._app = app

    def handle_exception(self, exception: BaseException) -> int:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self._app.recover(exception)
        return ExceptionManager.PASS


def run(begin: Callable[[App], object]) -> None:
    """Open the window on the menu, or on whatever page `begin` opens over it."""
    Config.set("kivy", "window_icon", str(ICON))
    Config.set("graphics", "minimum_width", _SMALLEST_WINDOW[0])
    Config.set("graphics", "minimum_height", _SMALLEST_WINDOW[1])
    running = TicktapeApp()
    app = running.shell.app
    display.fit_window(running.window, app.preferences.window_size)
    ExceptionManager.add_handler(_KeepGoing(app))
    try:
        begin(app)
        running.run()
    finally:
        running.shell.close()
