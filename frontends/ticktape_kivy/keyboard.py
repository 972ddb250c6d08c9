"""Key names, by meaning and by position."""

from kivy.core.window import Keyboard

from ticktape_kivy import display

_RENAMED = {"spacebar": "space", "numpadenter": "enter"}
_NAMES = {code: _RENAMED.get(name, name) for name, code in Keyboard.keycodes.items()}
# USB scancodes, which SDL passes on.
POSITIONS = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", start=4)),
    **dict(zip(range(45, 57), "-=[]\\#;'`,./", strict=True)),
}
_FIRST_SPECIAL_CODE = 256
_LAST_CHARACTER = 0x10FFFF


def key_caps() -> dict[str, str]:
    """The name of the key at each position, in the user's layout. Every layout shows its digits."""
    codes = {at: display.key_code_at(at) for at, name in POSITIONS.items() if not name.isdigit()}
    return {POSITIONS[at]: names_of(code, at)[0] for at, code in codes.items() if code}


def names_of(code: int, scancode: int) -> tuple[str, str]:
    """A key's name and position. On a layout with no Latin letters, both are its position."""
    place = POSITIONS.get(scancode)
    name = _NAMES.get(code)
    if place and code >= _FIRST_SPECIAL_CODE:
        name = place
    elif name is None:
        printable = code <= _LAST_CHARACTER and chr(code).isprintable()
        name = chr(code).lower() if printable else f"key{scancode}"
    return name, place or name
