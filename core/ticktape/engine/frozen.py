"""Takes apart the records that states are made of, and puts them together without running code."""

import dataclasses
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

from ticktape.engine.copying import changer_for, is_plain
from ticktape.engine.senders import HasSender, sender_of


def field_names(kind: type) -> tuple[str, ...] | None:
    """None for a class that is no record."""
    return _field_names(kind)


@cache
def _field_names(kind: type) -> tuple[str, ...] | None:
    if attrs.has(kind):
        return tuple(field.name for field in attrs.fields(kind))
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return getattr(kind, "_fields", None) if issubclass(kind, tuple) else None


@cache
def values_getter(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    names = field_names(kind) or ()
    if len(names) > 1:
        return attrgetter(*names)
    return lambda record: tuple(getattr(record, name) for name in names)


def sender_in(value: object) -> int | None:
    return sender_of(value) if isinstance(value, HasSender) else None


def name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def loaded_as(name: str) -> Any:
    """What has that `name_of`, if its module is loaded, or else None."""
    module, _, path = name.partition(":")
    found: Any = sys.modules.get(module)
    for step in path.split("."):
        found = getattr(found, "__dict__", {}).get(step)
    return found


def filled(kind: type, values: Iterable[Any], sender: int | None = None) -> Any:
    """Raises TypeError or ValueError unless `kind` is a record with a field for each value."""
    if (names := field_names(kind)) is None:
        raise TypeError(f"{kind} is no record")
    fields = dict(zip(names, values, strict=True))
    if issubclass(kind, tuple):
        return tuple.__new__(kind, fields.values())
    record: Any = object.__new__(kind)
    if hasattr(kind, "_attrs_cached_hash") or hasattr(record, "__dict__"):
        fields["_attrs_cached_hash"] = None
    if sender is not None:
        fields["__sender__"] = sender
    for name, value in fields.items():
        object.__setattr__(record, name, value)
    return record


def refilled(record: Any, changes: Mapping[str, Any], merged: Callable[[Any, Any], Any]) -> Any:
    """Each changed field is `merged` from its change and its old value. Raises as `filled`."""
    kind: type = type(record)
    names, values = field_names(kind) or (), {}
    for name, change in changes.items():
        if name not in names:
            raise TypeError(f"{kind} has no field {name}")
        values[name] = merged(change, getattr(record, name))
    if change_slots := _slot_changer(kind):
        return change_slots(record, values)
    return filled(kind, map(values.get, names, values_getter(kind)(record)), sender_in(record))


@cache
def _slot_changer(kind: type) -> Callable[[Any, dict[str, Any]], Any] | None:
    return changer_for(kind) if attrs.has(kind) and is_plain(kind) else None
