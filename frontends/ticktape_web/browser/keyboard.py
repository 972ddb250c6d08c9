"""A browser's key events, under the names that the window gives keys."""

from collections.abc import Callable, Mapping
from string import ascii_lowercase, digits
from typing import NamedTuple

from ticktape_ui.keys import KeyPress

_SIGN_CODES = (
    "Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash"
)
_POSITIONS = {
    **{f"Key{letter.upper()}": letter for letter in ascii_lowercase},
    **{f"Digit{digit}": digit for digit in digits},
    **dict(zip(_SIGN_CODES.split(), "-=[]\\;'`,./", strict=True)),
}
_BY_CODE = {"ShiftRight": "rshift", **{f"Numpad{digit}": f"numpad{digit}" for digit in digits}}
_SAME_NAMES = "enter escape tab backspace delete insert home end pageup pagedown pause shift"
# The keys that are not here are the browser's, such as F5, F11 and those for the volume.
_NAMED = {
    " ": "space",
    **{f"arrow{way}": way for way in ("up", "down", "left", "right")},
    **{name: name for name in (*_SAME_NAMES.split(), "f1", "f2", "f4", "f8", "f9")},
}
_FIRST_NOT_LATIN = "\u0100"


class KeyEvent(NamedTuple):
    """`ctrl` is Command too. AltGr counts as `alt` alone."""

    key: str
    code: str
    repeat: bool = False
    shift: bool = False
    ctrl: bool = False
    alt: bool = False


class Keyboard:
    """`caps` are the names of the keys by position. Few browsers tell, so it learns them too."""

    def __init__(self) -> None:
        self.caps: dict[str, str] = {}
        self._down: dict[str, KeyPress] = {}

    def learn(self, keys_by_code: Mapping[str, str]) -> None:
        for code, key in keys_by_code.items():
            if code in _POSITIONS and len(key) == 1 and key < _FIRST_NOT_LATIN:
                self.caps[_POSITIONS[code]] = key.lower()

    def pressed(self, event: KeyEvent, binds: Callable[[str], bool]) -> KeyPress | None:
        """None for a key that is the browser's."""
        if not (event.shift or event.ctrl or event.alt):
            self.learn({event.code: event.key})
        name = self._name(event, binds)
        types_sign = len(event.key) == 1 and not event.key.isalnum() and name != "space"
        if name is None or (event.alt and not types_sign) or (event.ctrl and name != "z"):
            return None
        position = _POSITIONS.get(event.code, name)
        press = KeyPress(name, position, event.repeat, event.shift, event.ctrl)
        self._down[event.code] = press
        return press

    def released(self, code: str) -> KeyPress | None:
        """As it went down, whatever the modifiers are now."""
        press = self._down.pop(code, None)
        return press and KeyPress(press.name, press.position)

    def _name(self, event: KeyEvent, binds: Callable[[str], bool]) -> str | None:
        typed, position = event.key.lower(), _POSITIONS.get(event.code)
        if event.code in _BY_CODE or typed in _NAMED:
            return _BY_CODE.get(event.code) or _NAMED[typed]
        if len(typed) > 1 or typed >= _FIRST_NOT_LATIN:
            return position
        if position is None or typed.isalpha():
            return typed or None
        # Many layouts need a modifier for "/" or "]", and Shift may be held for another reason.
        cap = self.caps.get(position, position)
        return cap if binds(cap) and not binds(typed) else typed
