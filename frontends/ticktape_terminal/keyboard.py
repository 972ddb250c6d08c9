"""Key names, and the key releases that a terminal never sends."""

import math
from collections.abc import Callable, Iterable

import attrs

from ticktape_ui.keys import KeyPress, key_label

REPEAT_GAP_S = 0.1
"""The same key again within this time is auto-repeat: fingers are slower."""

_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "backspace": "Bksp"}


@attrs.frozen
class Hold:
    """A key counts as held for `seconds` after it was last seen: 0 is a tap, and `math.inf` lasts.

    Pressing it lets go of the actions in `ends`. With `repeats`, auto-repeat presses it anew.
    """

    seconds: float = 0.0
    ends: tuple[str, ...] = ()
    repeats: bool = False


def key_name(key: str, character: str | None) -> str:
    """Textual's key as games name it: "w" (with or without shift), "/", "space", "up"…"""
    if character and character != " " and character.isprintable() and "+" not in key:
        return character.lower()
    return key.removeprefix("shift+") if len(key) == len("shift+a") else key


def keys_label(*names: str) -> str:
    labels = [_LABELS.get(name) or key_label(name) for name in names]
    return ("" if all(len(label) == 1 for label in labels) else "/").join(labels)


@attrs.define
class Keyboard:
    """Turns sightings of keys into presses, repeats and releases."""

    _clock: Callable[[], float]
    _down: Callable[[KeyPress], object]
    _up: Callable[[KeyPress], object]
    _held: dict[str, tuple[KeyPress, float]] = attrs.field(factory=dict)
    _last: tuple[str, float] = "", -math.inf

    def see(self, name: str) -> KeyPress:
        (last, last_s), self._last = self._last, (name, self._clock())
        return KeyPress(name, name, repeat=name == last and self._clock() - last_s < REPEAT_GAP_S)

    def hold(self, press: KeyPress, action: str, hold: Hold) -> bool:
        """Returns whether it was a new press."""
        if is_new := hold.repeats or not press.repeat:
            self.release((*hold.ends, action))
            self._down(attrs.evolve(press, repeat=False))
        if is_new or action in self._held:
            self._held[action] = press, self._clock() + hold.seconds
        self.release_due()
        return is_new

    def release_due(self, *, everything: bool = False) -> None:
        now_s = math.inf if everything else self._clock()
        self.release([action for action, (_, due_s) in self._held.items() if due_s <= now_s])

    def release(self, actions: Iterable[str]) -> None:
        for action in actions:
            if action in self._held:
                self._up(self._held.pop(action)[0])
