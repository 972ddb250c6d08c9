"""The window's raw events, cleaned up for the app."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from kivy.base import EventLoop
from kivy.metrics import dp

from ticktape_kivy.keyboard import names_of
from ticktape_kivy.widgets.buttons import CANCELLED
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress

_ECHO_WITHIN_S = 0.15
_ECHO_WITHIN = 24
_IGNORED = "ticktape.ignored"


class WindowInput:
    """Marks auto-repeat, drops a doubled touch, and ends every gesture when attention is lost."""

    def __init__(self, window: Any, app: App, key_down: Callable[[KeyPress], bool]) -> None:
        self._window, self._app, self._key_down = window, app, key_down
        self._down: set[tuple[int, int]] = set()
        self._unused: KeyPress | None = None
        self._last_touch: Any = None
        self._events = {
            "on_key_down": self._pressed,
            "on_key_up": self._released,
            "on_textinput": self._typed,
            "on_drop_file": lambda _, name, *where: app.import_file(Path(os.fsdecode(name))),
            "on_minimize": lambda _: self.suspend(),
            "on_hide": lambda _: self.suspend(),
            "focus": lambda _, focused: None if focused else self.suspend(),
        }
        window.bind(**self._events)

    def close(self) -> None:
        self._window.unbind(**self._events)

    def suspend(self) -> None:
        """A key or a button that comes up now goes unheard, so take them all as up already."""
        self._down.clear()
        self._app.suspend()
        for touch in list(EventLoop.touches):
            touch.ud[CANCELLED] = True
            if button := getattr(touch, "button", None):
                self._window.dispatch("on_mouse_up", *self._window.mouse_pos, button, [])

    def takes(self, touch: Any) -> bool:
        """A Linux touchscreen can deliver one touch twice: as a finger, and as the mouse."""
        last = self._last_touch
        is_echo = (
            last is not None
            and last.device != touch.device
            and abs(touch.time_start - last.time_start) < _ECHO_WITHIN_S
            and max(abs(touch.x - last.ox), abs(touch.y - last.oy)) < dp(_ECHO_WITHIN)
        )
        if not is_echo:
            self._last_touch, self._app.by_keyboard = touch, False
        touch.ud[_IGNORED] = is_echo or self._app.wary
        return not touch.ud[_IGNORED]

    def is_ignored(self, touch: Any) -> bool:
        return touch.ud.get(_IGNORED, False)

    def _pressed(
        self, _: object, code: int, scancode: int, text: object, modifiers: Sequence[str]
    ) -> bool:
        repeat = (code, scancode) in self._down
        self._down.add((code, scancode))
        # Windows reports AltGr as Ctrl and Alt.
        ctrl = ("ctrl" in modifiers or "meta" in modifiers) and "alt" not in modifiers
        press = KeyPress(*names_of(code, scancode), repeat, "shift" in modifiers, ctrl)
        bound = any(map(self._app.top_layer.binds, (press.name, press.position)))
        taken = self._key_down(press)
        self._unused = press if taken and not (bound or repeat) else None
        return taken

    def _released(self, _: object, code: int, scancode: int) -> None:
        self._down.discard((code, scancode))
        self._app.key_up(KeyPress(*names_of(code, scancode)))

    def _typed(self, _: object, text: str) -> None:
        """Many layouts need a modifier for a sign such as "/", so its key has another name."""
        unused, self._unused = self._unused, None
        if unused and len(text) == 1 and not text.isalpha() and self._app.top_layer.binds(text):
            self._key_down(KeyPress(text, text))
            self._app.key_up(KeyPress(text, text))
