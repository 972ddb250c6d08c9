"""Keys by name, and the actions that they are bound to."""

from collections.abc import Mapping

import attrs

from ticktape.engine import AnyGame, Key
from ticktape.play.preferences import Preferences

_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "ß": "ß"}


@attrs.frozen
class KeyPress:
    """`name` follows the layout; `position` is what a US keyboard has in that place."""

    name: str
    position: str
    repeat: bool = False
    shift: bool = False
    ctrl: bool = False


class KeyMap:
    """With the platform's `caps`, a key that goes by position is called what is printed on it."""

    def __init__(
        self, preferences: Preferences, game: AnyGame, caps: Mapping[str, str] | None = None
    ) -> None:
        self.keys, self._caps = preferences.keys_of(game), caps or {}
        self._actions = {
            (name, key.by_position): key.action for key in self.keys for name in key.bindings
        }

    def action_for(self, press: KeyPress) -> str | None:
        """A sign that is typed with Shift counts as itself: a German "/" is no "7"."""
        actions, is_sign = self._actions, press.shift and not press.name.isalnum()
        typed = actions.get((press.name, True)) if is_sign else None
        return typed or actions.get((press.position, True)) or actions.get((press.name, False))

    def label(self, action: str) -> str:
        """What to call the first key bound to `action`."""
        bound = (key for key in self.keys if key.action == action)
        return next((key_label(name) for key in bound for name in self._names(key)), "")

    def labels(self, key: Key) -> str:
        return key_labels(self._names(key))

    def _names(self, key: Key) -> tuple[str, ...]:
        caps = self._caps if key.by_position else {}
        return tuple(caps.get(name, name) for name in key.bindings)


def key_label(name: str) -> str:
    return _LABELS.get(name, name.capitalize())


def key_labels(names: tuple[str, ...]) -> str:
    return "  or  ".join(map(key_label, names))


def action_title(key: Key) -> str:
    text = key.about or key.action.replace("_", " ")
    return text[:1].upper() + text[1:]
