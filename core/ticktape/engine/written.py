"""Events as scripts give them: as objects, or as their lines in a file."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from ticktape.engine.codec import DataError
from ticktape.engine.events import Event
from ticktape.engine.game import AnyGame, event_to_json
from ticktape.engine.schema import quoted

WrittenEvent: TypeAlias = Event | Mapping[str, Any]


def as_read(game: AnyGame, event: WrittenEvent) -> Event:
    """The event as a file would give it back, so that a game and its replay cannot differ."""
    if not isinstance(event, Event | Mapping):
        raise DataError(f"expected an event, or its line as a dict, not {quoted(event)}")
    return game.read_event(event_to_json(event) if isinstance(event, Event) else event)
