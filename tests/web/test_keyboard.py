import pytest

from ticktape_ui.keys import KeyPress
from ticktape_web.browser.keyboard import Keyboard, KeyEvent


def pressed(key, code, bound=(), keyboard=None, **modifiers):
    press = (keyboard or Keyboard()).pressed(KeyEvent(key, code, **modifiers), bound.__contains__)
    return press and (press.name, press.position)


@pytest.mark.parametrize(
    ("key", "code", "modifiers", "names"),
    [
        ("ArrowLeft", "ArrowLeft", {}, ("left", "left")),
        (" ", "Space", {}, ("space", "space")),
        ("Enter", "NumpadEnter", {}, ("enter", "enter")),
        ("4", "Numpad4", {}, ("numpad4", "numpad4")),
        ("W", "KeyW", {"shift": True}, ("w", "w")),
        ("z", "KeyY", {}, ("z", "y")),  # German
        ("ö", "Semicolon", {}, ("ö", ";")),
        ("?", "Minus", {"shift": True}, ("?", "-")),
        ("]", "Digit9", {"alt": True}, ("]", "9")),
        ("Dead", "Equal", {}, ("=", "=")),
        ("a", "KeyQ", {}, ("a", "q")),  # French
        ("&", "Digit1", {}, ("&", "1")),
        ("1", "Digit1", {"shift": True}, ("1", "1")),
        ("ц", "KeyW", {}, ("w", "w")),  # Russian
        ("z", "KeyY", {"ctrl": True}, ("z", "y")),
    ],
)
def test_a_key_has_a_name_and_a_position(key, code, modifiers, names):
    assert pressed(key, code, **modifiers) == names


@pytest.mark.parametrize(
    ("key", "code", "modifiers"),
    [
        *((name, name, {}) for name in ("F5", "F11", "F12", "AudioVolumeUp", "BrowserBack")),
        ("Control", "ControlLeft", {"ctrl": True}),
        ("r", "KeyR", {"ctrl": True}),
        ("Tab", "Tab", {"ctrl": True}),
        ("+", "Equal", {"ctrl": True}),
        ("ArrowLeft", "ArrowLeft", {"alt": True}),
        ("d", "KeyD", {"alt": True}),
        ("Unidentified", "", {}),
    ],
)
def test_the_browsers_own_keys_are_left_to_it(key, code, modifiers):
    assert pressed(key, code, **modifiers) is None


def test_a_sign_counts_as_its_key_only_where_that_alone_is_bound():
    assert pressed("<", "Comma", (",", "<"), shift=True) == ("<", ",")
    assert pressed("<", "Comma", (",",), shift=True) == (",", ",")


def test_the_layout_is_learnt_from_plain_presses():
    keyboard = Keyboard()
    pressed(";", "Comma", keyboard=keyboard)
    pressed(".", "Comma", keyboard=keyboard, shift=True)
    pressed("ц", "KeyW", keyboard=keyboard)
    assert keyboard.caps == {",": ";"}


def test_a_key_comes_up_as_it_went_down():
    keyboard = Keyboard()
    pressed("?", "Slash", keyboard=keyboard, shift=True)
    assert keyboard.released("Slash") == KeyPress("?", "/")
    assert keyboard.released("Slash") is None
