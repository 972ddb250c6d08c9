"""The window's raw events, cleaned up for the app."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
from kivy.base import EventLoop
from kivy.metrics import dp

from ticktape_kivy import display
from ticktape_kivy.keyboard import names_of
from ticktape_kivy.mouse_button import MouseButton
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
        self._sign: KeyPress | None = None
        """A key that waits for what it types: many layouts need a modifier for "/" or "]"."""
        self._last_touch: Any = None
        self._button = MouseButton(window)
        self._events = {
            "on_mouse_move": self._button.moved,
            "on_mouse_up": self._button.released,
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

    def frame(self) -> None:
        self._pass_on_sign()
        self._button.frame()
        display.report_typing()  # Kivy turns that off whenever a text field is left.

    def suspend(self) -> None:
        """A key or a button that comes up now goes unheard, so take them all as up already."""
        self._down.clear()
        self._sign = None
        self._button.doubt()
        self._app.suspend()
        for touch in list(EventLoop.touches):
            if touch.is_touch:
                touch.ud[CANCELLED] = True
                EventLoop.post_dispatch_input("end", touch)
        self._window.dispatch("on_mouse_up", *self._window.mouse_pos, "all", [])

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
        self._pass_on_sign()
        if len(press.name) == 1 and not ctrl and not "a" <= press.name <= "z":
            self._sign = press
            return False
        return self._key_down(press)

    def _released(self, _: object, code: int, scancode: int) -> None:
        self._pass_on_sign()
        self._down.discard((code, scancode))
        self._app.key_up(KeyPress(*names_of(code, scancode)))

    def _typed(self, _: object, text: str) -> None:
        binds = self._app.top_layer.binds
        if self._sign and len(text) == 1 and (binds(text) or not binds(self._sign.name)):
            self._sign = attrs.evolve(self._sign, name=text.lower())
        self._pass_on_sign()

    def _pass_on_sign(self) -> None:
        sign, self._sign = self._sign, None
        if sign is not None:
            self._key_down(sign)
