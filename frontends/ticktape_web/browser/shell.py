"""Shows the app's top page in the document, and feeds the app time and input."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs
from js import Object, document
from pyodide.ffi import create_proxy, to_js
from ticktape_js import dom, dropping, focus, trail
from ticktape_js import input as inputs

from ticktape.replay.link_text import has_link
from ticktape_ui.app import App
from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.pages.importing import import_files
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.viewer import ViewerPage
from ticktape_ui.platform import Platform
from ticktape_ui.sound import cues
from ticktape_web.browser.addresses import open_address
from ticktape_web.browser.drawings import Drawings
from ticktape_web.browser.full_screen import FullScreen
from ticktape_web.browser.keyboard import Keyboard, KeyEvent
from ticktape_web.browser.pages import style
from ticktape_web.browser.pages.patches import Patcher
from ticktape_web.browser.pages.screen import Screen
from ticktape_web.browser.sharing import take_files

_REDRAW_EVERY_S = 0.045
"""Scenes are drawn in every frame, and the words around them only so often, and after input."""
_REDRAW_AT_REST_EVERY_S = 0.2
_TAPS = "press", "swipe"


class Shell:
    def __init__(self, platform: Platform, open_score: Callable[[str], object]) -> None:
        self._keyboard = Keyboard()
        offered = FullScreen.is_offered()
        self.app = App(attrs.evolve(platform, key_caps=self._keyboard.caps, full_screen=offered))
        self._open_score = open_score
        self._screen, self._patcher = Screen(self.app), Patcher()
        self._drawings, self._full_screen = Drawings(platform.background), FullScreen(self.app)
        self._redraw_at_s = 0.0
        self._size = 0, 0
        self._page: Page | None = None
        self._fragment = ""
        self._trail: tuple[bool, str] | None = None
        for name, value in style.variables().items():
            document.documentElement.style.setProperty(name, value)
        listeners: dict[str, Callable[..., object]] = {
            "frame": self._frame,
            "keyDown": self._key_down,
            "keyUp": self._key_up,
            "act": self._act,
            "pointed": lambda: setattr(self.app, "by_keyboard", False),
            "focusMoved": lambda: self.app.speaker.play(cues.FOCUS),
            "suspend": self._suspend,
            "resized": self._resized,
            "learnKeys": lambda keys: self._keyboard.learn(json.loads(keys)),
        }
        guarded = {name: self._guarded(listener) for name, listener in listeners.items()}
        inputs.listen(to_js(guarded, dict_converter=Object.fromEntries))
        dropping.follow(self._guarded(self._dropped_files), self._guarded(self._dropped_text))

    def _guarded(self, listener: Callable[..., object]) -> Any:
        def guarded(*details: object) -> object:
            try:
                return listener(*details)
            except Exception as error:
                self.app.recover(error)
                return None

        return create_proxy(guarded)

    def _frame(self, elapsed_s: float) -> None:
        app, is_first = self.app, self._trail is None
        if is_first:
            trail.follow(self._guarded(self._back), self._guarded(self._open))
        app.frame(elapsed_s)
        if is_first:
            document.body.dataset.ready = "true"
        if app.now_s >= self._redraw_at_s or self._screen.out_of_date:
            self._redraw()
        self._drawings.frame()

    def _redraw(self) -> None:
        app = self.app
        self._redraw_at_s = app.now_s + _REDRAW_EVERY_S
        self._keep_trail()
        if app.page is not self._page:
            self._page, home = app.page, app.pages[0]
            document.title = home.title if app.page is home else f"{app.page.title} – {home.title}"
            self._resized(*self._size)
        if changes := self._patcher.changes_for(*self._screen.markup()):
            self._drawings.follow(self._patcher.drawings)
            dom.apply(json.dumps(changes))
            if any(change[0] == "hold" for change in changes):
                focus.settle(app.by_keyboard)
        elif not isinstance(app.page, BoardPage):
            self._redraw_at_s = app.now_s + _REDRAW_AT_REST_EVERY_S

    def _keep_trail(self) -> None:
        app = self.app
        if len(app.pages) == 1 or isinstance(app.page, MatchPage):
            self._fragment = ""  # A reload then finds the menu, and Continue.
        fragment = next((f"#{page.address}" for page in app.pages if page.address), self._fragment)
        if (wanted := (app.top_layer is not app.pages[0], fragment)) != self._trail:
            self._trail = wanted
            trail.keep(*wanted)

    def _open(self, fragment: str) -> None:
        open_address(self.app, fragment, self._open_score)
        self._fragment = fragment
        self._redraw()

    def _dropped_files(self, reading: Any) -> None:
        take_files(reading, partial(import_files, self.app))

    def _dropped_text(self, text: str) -> None:
        if has_link(text):
            open_address(self.app, text, self._open_score)

    def _back(self) -> None:
        self.app.step_out()
        self._redraw()

    def _act(self, number: int, event: str, details: str) -> bool:
        app = self.app
        if self._screen.out_of_date:  # It must not go to a page or a dialog that has closed.
            self._redraw()
        handler = self._patcher.handler(number, event)
        if handler is None or (app.wary and event in _TAPS):
            return False
        if event == "press":
            app.speaker.play(cues.CLICK)
        taken = handler(*json.loads(details))
        if event == "press":
            self._full_screen.follow()
        self._redraw()
        return taken is True

    def _key_down(self, event: str, typing: bool, focused: bool) -> str | None:
        """As `keyDown` in input.js."""
        app = self.app
        press = self._keyboard.pressed(KeyEvent(*json.loads(event)), app.top_layer.binds)
        if press is None:
            return None
        if self._screen.out_of_date:
            self._redraw()
        if typing and press.name != "escape":
            app.by_keyboard = True
            return None if press.ctrl else press.name
        if focused and press.name == "escape" and isinstance(app.top_layer, ViewerPage):
            focus.release()  # Space and the arrows are the viewer's again.
            return ""
        if not app.key_down(press, focused=focused):
            return None if press.ctrl else press.name
        self._redraw()
        return ""

    def _key_up(self, code: str) -> None:
        if press := self._keyboard.released(code):
            self.app.key_up(press)

    def _suspend(self) -> None:
        self.app.suspend()
        self._redraw_at_s = 0
        if document.hidden:  # No frame is coming.
            self._redraw()

    def _resized(self, width: int, height: int) -> None:
        self._size = width, height
        if isinstance(self.app.page, MatchPage):
            self.app.page.resized(width, height)
