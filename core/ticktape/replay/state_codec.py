"""States of one game as JSON, each without the parts that it shares with the one before.

Decoding imports nothing and calls no constructor. It only fills in the fields of records whose
classes the game's own packages have already defined.

A tuple is a list. An object has one key: "@" for a part that was met before, as its state's number
and the path to it; "b" for bytes; "i" for a huge integer; "s" for a frozenset; or a class's name.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import Any, TypeAlias

from ticktape.engine.frozen import field_names, filled, loaded_as, name_of
from ticktape.engine.senders import HasSender, sender_of

_Address: TypeAlias = tuple[int, ...]

_PLAIN = frozenset({str, bool, float})
_HUGE = 1 << 63
_SHORT = 8


class _Met:
    """Where a value was written, and the same for its parts, by their `id`."""

    __slots__ = ("address", "parts", "value")

    def __init__(self, value: Any, address: _Address) -> None:
        self.value, self.address = value, address
        self.parts: dict[int, _Met] | None = None

    def known_parts(self) -> "dict[int, _Met]":
        if self.parts is None:
            parts = enumerate(_parts_of(self.value))
            self.parts = {id(part): _Met(part, (*self.address, at)) for at, part in parts}
        return self.parts


class Encoder:
    """It starts after `state`, which the decoder will have as `number`."""

    def __init__(self, state: object, number: int) -> None:
        self._last = _Met(state, (number,))

    def encode(self, state: object, number: int) -> Any:
        """Raises TypeError for a state with a part of some other kind."""
        met = _Met(state, (number,))
        data, self._last = _encoded(met, self._last), met
        return data


def _encoded(met: _Met, earlier: _Met | None) -> Any:
    value, kind = met.value, type(met.value)
    if kind is bytes:
        return {"b": b64encode(value).decode()}
    if kind is int:
        return {"i": hex(value)}
    if isinstance(value, Enum):
        return {_name_of(kind): value.name}
    if kind is frozenset:  # No path leads into it, as its order differs between processes.
        return {"s": _encoded(_Met(tuple(value), met.address), None)}
    known = earlier.known_parts() if earlier else {}
    olds = _parts_of(earlier.value) if earlier else ()
    met.parts, data = {}, []
    for at, part in enumerate(_parts_of(value)):
        is_short = type(part) is tuple and len(part) <= _SHORT and all(map(_is_small, part))
        if is_short or type(part) in _PLAIN or _is_small(part):
            data.append(part)
        elif id(part) in known and not isinstance(part, Enum):
            met.parts[id(part)] = known[id(part)]
            data.append({"@": known[id(part)].address})
        else:
            met.parts[id(part)] = inner = _Met(part, (*met.address, at))
            data.append(_encoded(inner, known.get(id(olds[at])) if at < len(olds) else None))
    if kind is tuple:
        return data
    if field_names(kind) is None:
        raise TypeError(f"a {kind.__name__} cannot be stored")
    return {_name_of(kind): data}


def _is_small(value: object) -> bool:
    return value is None or (type(value) is int and -_HUGE < value < _HUGE)


class Decoder:
    """State 0 is `start`, and `data_of` gives the JSON of any other."""

    def __init__(
        self, start: object, data_of: Callable[[int], Any], packages: Collection[str]
    ) -> None:
        self._start, self._data_of, self._packages = start, data_of, packages
        self._shared: dict[_Address, Any] = {}

    def decode(self, number: int) -> Any:
        """It may raise anything for data that the encoder did not write."""
        return self._decoded(self._data_of(number))

    def _decoded(self, data: Any) -> Any:
        if type(data) is list:
            return tuple([self._decoded(part) for part in data])
        if type(data) is not dict:
            return data
        ((tag, content),) = data.items()
        match tag:
            case "@":
                return self._at(tuple(content))
            case "b":
                return b64decode(content)
            case "i":
                return int(content, 16)
            case "s":
                return frozenset(self._decoded(content))
        return self._built(tag, self._decoded(content))

    def _at(self, address: _Address) -> Any:
        if address not in self._shared:
            number, *path = address
            data: Any = self._data_of(number) if number else None
            while number and path and not (type(data) is dict and "@" in data):
                data = (data if type(data) is list else next(iter(data.values())))[path.pop(0)]
            value = self._decoded(data) if number else self._start
            for at in path:
                value = _parts_of(value)[at]
            self._shared[address] = value
        return self._shared[address]

    def _built(self, name: str, content: Any) -> Any:
        kind = loaded_as(name)
        if not isinstance(kind, type) or kind.__module__.partition(".")[0] not in self._packages:
            raise TypeError(f"{name} is no class of the game")
        if issubclass(kind, Enum):
            return kind.__members__[content]
        if issubclass(kind, HasSender):
            return filled(kind, content[:-1], content[-1])
        return filled(kind, content)


def _parts_of(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple):
        return value
    parts = [getattr(value, name) for name in field_names(type(value)) or ()]
    return [*parts, sender_of(value)] if isinstance(value, HasSender) else parts


def _name_of(kind: type) -> str:
    if loaded_as(name := name_of(kind)) is not kind:
        raise TypeError(f"{name} cannot be found again")
    return name
