"""What each client may see of a state, and how that travels: whole, or as a patch to the last.

A tuple is a list. Any other value that JSON lacks is `{"@": its class, …}`, and a patch is
`{"~": {field or index: patch}}`, or `{"keep": count, "add": items}`, or else the new value.
Reading imports nothing and calls no `__init__`.
"""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, reduce
from itertools import compress, count
from operator import is_not
from typing import Any, get_args, get_type_hints

from packaging.version import InvalidVersion, Version

from ticktape.engine import AnyGame, DataError, GameState
from ticktape.engine.frozen import (
    field_names,
    filled,
    loaded_as,
    name_of,
    refilled,
    sender_in,
    values_getter,
)
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import quoted
from ticktape.rooms.protocol import Welcome
from ticktape.version import VERSION

_SCALARS = frozenset({bool, int, float, str, type(None)})
_SAME: Any = object()


def view_for(game: AnyGame, state: GameState, seat: int | None) -> GameState | None:
    """None only for onlookers, where the game has no view that is safe for them."""
    if state.finished:
        return state
    return onlookers_view(game, state) if seat is None else game.seen_by(state, seat)


def onlookers_view(game: AnyGame, state: GameState) -> GameState | None:
    """What is left once each seat's view has blanked it in turn.

    It must come out the same from every seat's own view, which proves that it tells no seat
    anything new. A game's `view` need not be able to take a view, and then there is none.
    """
    seats = range(len(game.seats(state)))
    try:
        first, *others = (reduce(game.seen_by, (seat, *seats), state) for seat in seats)
    except Exception:
        return None
    return first if all(other == first for other in others) else None


def whole(value: Any) -> Any:
    """Raises DataError for a value that no frozen state holds."""
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if kind is tuple:
        return list(value if _SCALARS.issuperset(map(type, value)) else map(whole, value))
    if kind is bytes:
        return {"@": "bytes", "value": base64.b64encode(value).decode()}
    if kind is range:
        return {"@": "range", "value": [value.start, value.stop, value.step]}
    if kind is frozenset:
        return {"@": "frozenset", "value": sorted(map(whole, value), key=repr)}
    if isinstance(value, Enum):
        return {"@": name_of(kind), "value": whole(value.value)}
    if (names := field_names(kind)) is None:
        raise DataError(f"a view that holds a {kind.__name__} cannot be sent")
    data = {"@": name_of(kind)} | {name: whole(getattr(value, name)) for name in names}
    return data if sender_in(value) is None else data | {"from": sender_in(value)}


def patch_between(old: GameState, new: GameState) -> Any:
    """None if they differ by no more than the tick, which a client counts for itself.

    Any other has the tick, so it fits each state that differs from `old` by no more than that.
    """
    if type(old) is not type(new):
        return whole(new)
    changes = _changed_fields(old, new)
    return {"~": changes | {"tick": new.tick}} if changes.keys() - {"tick"} else None


def _patch(old: Any, new: Any) -> Any:
    kind: type = type(new)
    if type(old) is not kind:
        return whole(new)
    if kind in _SCALARS:
        return _SAME if old == new else new
    if type(old) is tuple:
        return _SAME if old == new else _tuple_patch(old, new)
    if field_names(kind) is None:
        return _SAME if old == new else whole(new)
    if sender_in(old) != sender_in(new):
        return whole(new)
    return {"~": changes} if (changes := _changed_fields(old, new)) else _SAME


def _tuple_patch(old: tuple[Any, ...], new: tuple[Any, ...]) -> Any:
    if len(old) == len(new) and type(new[0]) not in _SCALARS:
        return {"~": _changes(range(len(new)), old, new)}
    kept = _common_start(old, new)
    return {"keep": kept, "add": whole(new[kept:])} if kept else whole(new)


def _changed_fields(old: Any, new: Any) -> dict[str, Any]:
    kind: type = type(new)
    values_of = values_getter(kind)
    return _changes(field_names(kind) or (), values_of(old), values_of(new))


def _changes(names: Sequence[str | int], old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    changes = {}
    for at in compress(count(), map(is_not, old, new)):
        if (change := _patch(old[at], new[at])) is not _SAME:
            changes[str(names[at])] = change
    return changes


def _common_start(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    """For a tuple that grew or shrank at its end, as an undo stack does."""
    kept = min(len(old), len(new))
    return kept if old[:kept] == new[:kept] else 0


class ViewCodec:
    """Reads a game's views, into loaded classes of the packages that its state is declared with."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self._state_class: type = type(game.start(game.settings(), 0))
        self._classes = {name_of(kind): kind for kind in _declared_with(self._state_class, set())}
        self._packages = {_package_of(kind) for kind in self._classes.values()}
        events = [(name, field_names(kind)) for name, kind in game.event_kinds.items()]
        classes = [(name, _members(kind)) for name, kind in self._classes.items()]
        facts = repr((game.name, game.rules, sorted(events), sorted(classes)))
        self.layout = hashlib.sha256(facts.encode()).hexdigest()[:16]

    def read(self, data: Any, last: GameState | None = None) -> GameState:
        """A whole view, or a patch to `last`, whose other parts are kept. Raises DataError."""
        try:
            state = self._read(data, last)
        except DataError:
            raise
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise DataError(f"the view does not fit {self.game.title}") from error
        if not isinstance(state, GameState):
            raise DataError(f"the view is no state of {self.game.title}")
        return state

    def _read(self, data: Any, last: Any = None) -> Any:
        if type(data) is list:
            return tuple(data if _SCALARS.issuperset(map(type, data)) else map(self._read, data))
        if type(data) is not dict:
            return data
        if "~" in data:
            return self._patched(last, data["~"])
        if "@" not in data:
            return last[: data["keep"]] + self._read(data["add"])
        if data["@"] == "bytes":
            return base64.b64decode(data["value"])
        if data["@"] == "range":
            return range(*data["value"])
        if data["@"] == "frozenset":
            return frozenset(self._read(data["value"]))
        kind = self._class_named(data["@"])
        if issubclass(kind, Enum):
            return kind(self._read(data["value"]))
        values = [self._read(data[name]) for name in field_names(kind) or ()]
        return filled(kind, values, data.get("from"))

    def _patched(self, last: Any, changes: dict[str, Any]) -> Any:
        if type(last) is not tuple:
            return refilled(last, changes, self._read)
        items = list(last)
        for index, change in changes.items():
            items[int(index)] = self._read(change, items[int(index)])
        return tuple(items)

    def _class_named(self, name: str) -> type:
        if name in self._classes:
            return self._classes[name]
        found = loaded_as(name)
        if not (_is_value_class(found) and _package_of(found) in self._packages):
            raise DataError(f"{quoted(name)} is no class of {self.game.title}")
        self._classes[name] = found
        return self._classes[name]


@cache
def codec_of(game: AnyGame) -> ViewCodec:
    return ViewCodec(game)


def codec_for(welcome: Welcome) -> ViewCodec:
    """Raises DataError, which says what to install or upgrade, unless both sides have one game."""
    if welcome.game not in GAMES.names():
        raise DataError(f"this room plays {quoted(welcome.game)}, which is not installed here")
    game = GAMES.get(welcome.game)
    if welcome.rules > game.rules:
        raise DataError(f"the server has newer rules of {game.title}: upgrade this app")
    codec = codec_of(game.under_rules(welcome.rules))
    if codec.layout == welcome.layout:
        return codec
    advice = f"install the same version of {game.title} on both"
    with suppress(InvalidVersion):
        if (theirs := Version(welcome.app)) != Version(VERSION):
            advice = "upgrade this app" if theirs > Version(VERSION) else "upgrade the server"
    versions = f"this app (Ticktape {VERSION}) and the server ({welcome.app})"
    raise DataError(f"{versions} differ in {game.title}: {advice}")


def _declared_with(hint: Any, seen: set[type]) -> Iterator[type]:
    for part in get_args(hint):
        yield from _declared_with(part, seen)
    if _is_value_class(hint) and hint not in seen:
        seen.add(hint)
        yield hint
        with suppress(NameError, TypeError):
            hints = {} if issubclass(hint, Enum) else get_type_hints(hint)
            for name in field_names(hint) or ():
                yield from _declared_with(hints.get(name), seen)


def _is_value_class(kind: Any) -> bool:
    return isinstance(kind, type) and (issubclass(kind, Enum) or field_names(kind) is not None)


def _members(kind: type) -> tuple[str, ...] | None:
    return tuple(kind.__members__) if issubclass(kind, Enum) else field_names(kind)


def _package_of(kind: type) -> str:
    return kind.__module__.rpartition(".")[0] or kind.__module__
