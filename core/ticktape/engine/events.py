"""The events that every game understands."""

import re
from functools import cache

import attrs

from ticktape.engine.senders import HasSender

RAW_KEY_PREFIX = "raw:"


@attrs.frozen
class Event(HasSender):
    """Something that happened. In a file, `class KeyDown(Event)` is named `key_down`."""


@attrs.frozen
class Tick(Event):
    """One step of game time. A reducer finds `state.tick` already advanced."""


@attrs.frozen
class KeyDown(Event):
    """A press of the key bound to the action `key`."""

    key: str


@attrs.frozen
class KeyUp(Event):
    """A release of the key bound to the action `key`."""

    key: str


TICK = Tick()
KEY_EVENTS = KeyDown, KeyUp


def is_raw_key(event: Event) -> bool:
    """Whether this is a key that no action is bound to. It is logged, and changes nothing."""
    return isinstance(event, KEY_EVENTS) and event.key.startswith(RAW_KEY_PREFIX)


def event_name(kind: type[Event]) -> str:
    return _snake_case(kind.__name__)


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
