"""Events and settings made up from their declared types and bounds, for `fuzz` and hypothesis."""

from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from ticktape.engine import (
    AnyGame,
    Between,
    DataError,
    Event,
    JsonObject,
    KeyDown,
    KeyUp,
    sender_of,
    sent_by,
)
from ticktape.engine.events import RAW_KEY_PREFIX, event_name
from ticktape.engine.game import event_to_json
from ticktape.engine.schema import bounds_of, choices_of, fields_of, unmarked

T = TypeVar("T")

Pick: TypeAlias = Callable[[int, int], int]
"""Chooses an integer between two inclusive bounds. Lower choices make simpler values."""

_ANY_INTEGER = Between(-1000, 1000)
_ANY_LENGTH = Between(0, 12)
_NEAR = 3
_FAR = 15
_LETTERS = 'abZ09 _-"\\{[%\n\x1bé日🂡'
_ATTEMPTS = 20
_SENDERS = (None, 0, 1, 0, 1, 2, 3, 4, 9)


def one_of(pick: Pick, choices: Sequence[T]) -> T:
    return choices[pick(0, len(choices) - 1)]


def any_input(game: AnyGame, pick: Pick) -> Event:
    """Any event but a tick that a file of this game could hold, from any seat or none."""
    event = _any_event(game, pick)
    return sent_by(one_of(pick, _SENDERS), event) if game.has_seats else event


def _any_event(game: AnyGame, pick: Pick) -> Event:
    actions = [key.action for key in game.keys]
    if game.events and (not actions or pick(0, 1)):
        kind = one_of(pick, game.events)
        for _ in range(_ATTEMPTS):
            try:
                return game.read_event({"event": event_name(kind), **any_json(kind, pick)})
            except DataError:
                continue
    key = one_of(pick, [*actions, *actions, f"{RAW_KEY_PREFIX}f13"])
    return one_of(pick, (KeyDown, KeyDown, KeyUp))(key)


def near_miss(game: AnyGame, event: Event, pick: Pick) -> Event:
    """`event` with one small change. A good move gone wrong gets further than a random one."""
    fields = event_to_json(sent_by(None, event))
    name = fields.pop("event")
    try:
        changed = game.read_event({"event": name, **_disturbed(fields, pick)})
    except DataError:
        return event
    return sent_by(sender_of(event), changed)


def any_settings(game: AnyGame, pick: Pick, fixed: JsonObject) -> JsonObject:
    """Written settings that the game accepts: `fixed`, and some of the others made up."""
    written = dict(fixed)
    for name, field in fields_of(game.settings).items():
        if name not in fixed and pick(0, 2) == 2:
            trial = written | {name: any_json(field.written_as, pick)}
            try:
                game.read_settings(trial)
            except DataError:
                continue
            written = trial
    return written


def any_json(kind: Any, pick: Pick, bounds: Between | None = None) -> Any:
    """A value of that type, as it is written in a file."""
    if choices := choices_of(kind):
        return one_of(pick, choices)
    kind, bounds = unmarked(kind), bounds_of(kind) or bounds
    if get_origin(kind) in (Union, UnionType):
        return any_json(one_of(pick, get_args(kind)), pick, bounds)
    if get_origin(kind) is tuple:
        parts = get_args(kind)
        if parts[-1] is Ellipsis:
            parts = parts[:1] * _length(pick, bounds)
        return [any_json(part, pick) for part in parts]
    if attrs.has(kind):
        wanted = (field for field in fields_of(kind).values() if field.required or pick(0, 1))
        return {field.name: any_json(field.written_as, pick) for field in wanted}
    return _scalar(kind, pick, bounds)


def _scalar(kind: type, pick: Pick, bounds: Between | None) -> Any:
    if kind is NoneType:
        return None
    if kind is bool:
        return bool(pick(0, 1))
    if kind is int:
        return _integer(pick, bounds or _ANY_INTEGER)
    if kind is str:
        return "".join(one_of(pick, _LETTERS) for _ in range(_length(pick, bounds)))
    raise TypeError(f"a setting or an event cannot hold a {kind!r}")


def _integer(pick: Pick, bounds: Between) -> int:
    """Mostly near zero, where the indexes that mean something are, and often at a bound."""
    origin = min(max(0, bounds.low), bounds.high)
    reach = one_of(pick, (_NEAR, _NEAR, _FAR, _FAR, bounds.high - bounds.low, None))
    if reach is None:
        return one_of(pick, (bounds.low, bounds.high))
    return pick(max(bounds.low, origin - reach), min(bounds.high, origin + reach))


def _length(pick: Pick, bounds: Between | None) -> int:
    bounds = bounds or _ANY_LENGTH
    reach = one_of(pick, (1, _NEAR, _NEAR, _ANY_LENGTH.high))
    return pick(bounds.low, min(bounds.high, bounds.low + reach))


def _disturbed(data: Any, pick: Pick) -> Any:
    if isinstance(data, dict) and data:
        name = one_of(pick, list(data))
        return data | {name: _disturbed(data[name], pick)}
    if isinstance(data, list) and data:
        rest = list(data)
        item = rest.pop(at := pick(0, len(data) - 1))
        if pick(0, 1):
            return [*rest[:at], _disturbed(item, pick), *rest[at:]]
        rest.insert(pick(0, len(rest)), item)
        return one_of(pick, (rest, [*data, item], data[:at] + data[at + 1 :]))
    return data + one_of(pick, (1, -1)) if type(data) is int else data
