"""Keeps the browser's full screen in step with the option."""

import attrs
from js import document
from pyodide.ffi.wrappers import add_event_listener

from ticktape_ui.app import App


class FullScreen:
    def __init__(self, app: App) -> None:
        self._app = app
        for event in ("fullscreenchange", "fullscreenerror"):
            add_event_listener(document, event, lambda _: self._note_what_is())

    @staticmethod
    def is_offered() -> bool:
        return bool(getattr(document, "fullscreenEnabled", False))

    def follow(self) -> None:
        """Browsers allow it only in answer to a tap or a key."""
        wanted = self._app.preferences.full_screen
        if self.is_offered() and wanted != bool(document.fullscreenElement):
            ask = document.documentElement.requestFullscreen if wanted else document.exitFullscreen
            ask().catch(lambda _: None)

    def _note_what_is(self) -> None:
        """The user can leave it by the browser's own means, and the browser can refuse it."""
        app, is_full = self._app, bool(document.fullscreenElement)
        if app.preferences.full_screen != is_full:
            app.save_preferences(attrs.evolve(app.preferences, full_screen=is_full))
