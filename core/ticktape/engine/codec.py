"""Settings and events to and from JSON. cattrs walks the types; these hooks make it strict."""

import json
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, cast, get_args, get_origin

import attrs
import cattrs

from ticktape.engine.schema import Between, OneOf, fields_of, marks_of, quoted, unknown, unmarked

Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
JsonObject: TypeAlias = dict[str, Any]

T = TypeVar("T")
Hook: TypeAlias = Callable[[Any, Any], Any]
_Reader: TypeAlias = Callable[[Any], Any]

_JSON_WORDS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}

_converter = cattrs.Converter()


class DataError(ValueError):
    """Data that does not fit its type, with the dotted path to the part at fault."""

    def __init__(self, cause: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(cause, path)
        self.cause = cause
        self.path = path

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.cause}" if self.path else self.cause


def from_json(data: object, kind: type[T], *, what: str = "field") -> T:
    """Build `kind` from parsed JSON, or raise DataError. `what` names an unknown key."""
    data = _plain(data)
    if attrs.has(kind):
        return cast(T, _build(kind, data, what))
    return _converter.structure(data, kind)


def to_json(value: object) -> Any:
    """`value` as the lists, objects and scalars that `json.loads` would give."""
    return json.loads(_dumps(_converter.unstructure(value)))


def _plain(data: Any) -> Any:
    """NumPy's numbers and arrays, as scripts pass them, are known without importing it."""
    return data.tolist() if hasattr(data, "tolist") else data


def _from_numpy(value: object) -> Any:
    if (plain := _plain(value)) is value:
        raise TypeError(f"a file cannot hold {quoted(value)}, which is a {type(value).__name__}")
    return plain


_dumps = json.JSONEncoder(default=_from_numpy).encode


def _build(cls: type, data: Any, what: str = "field") -> Any:
    _require(data, dict)
    fields = fields_of(cls)
    for name in data:
        if name not in fields:
            raise DataError(unknown(what, name, fields))
    for field in fields.values():
        if field.required and field.name not in data:
            raise DataError(f"the {what} {field.name!r} is missing")
    values = {name: _part(name, data[name], _field_reader(cls, name)) for name in data}
    try:
        return cls(**values)
    except DataError:
        raise
    except ValueError as error:
        raise DataError(str(error.args[0]) if error.args else "the value is refused") from error


@cache
def _field_reader(cls: type, name: str) -> _Reader:
    return _reader(fields_of(cls)[name].written_as)


def _reader(kind: Any) -> _Reader:
    """To look a hook up takes longer than to run it, so that is done once."""
    hook = _converter.get_structure_hook(kind)
    return lambda data: hook(data, kind)


def _part(step: str | int, data: object, read: _Reader) -> Any:
    try:
        return read(_plain(data))
    except DataError as error:
        raise DataError(error.cause, (step, *error.path)) from None


def _json_type(data: object) -> type:
    return list if isinstance(data, tuple) else type(data)


def _require(data: object, *json_types: type) -> None:
    if type(data) not in json_types and _json_type(data) not in json_types:
        wanted = " or ".join(_JSON_WORDS[json_type] for json_type in json_types)
        raise DataError(f"expected {wanted}, not {quoted(data)}")


def _written_type(kind: Any) -> type:
    kind = unmarked(kind)
    if attrs.has(kind):
        return dict
    if get_origin(kind) is tuple:
        return list
    if get_origin(kind) is Literal:
        return type(get_args(kind)[0])
    if issubclass(kind, Enum):
        return type(next(iter(kind)).value)
    return kind  # type: ignore[no-any-return]


def _scalar(data: Any, kind: type) -> Any:
    if type(data) is kind:
        return data
    if issubclass(kind, Enum):
        return _text(data, kind)
    _require(data, kind)
    return data


@cache
def _value_chooser(kind: type[Enum]) -> Hook:
    return _among(tuple(member.value for member in kind))


def _text(data: Any, kind: Any) -> Any:
    if kind is not str and issubclass(kind, Enum):
        return kind(_value_chooser(kind)(data, kind))
    _require(data, str)
    if not data.isascii() and any("\ud800" <= char <= "\udfff" for char in data):
        raise DataError(f"{quoted(data)} is not valid Unicode")
    return data


def _tuple(kind: Any) -> Hook:
    parts = get_args(kind)
    readers = [_reader(part) for part in parts if part is not Ellipsis]

    def structure(data: Any, _: object) -> tuple[Any, ...]:
        _require(data, list)
        each = readers * len(data) if parts[-1] is Ellipsis else readers
        if len(each) != len(data):
            raise DataError(f"expected a list of {len(each)}, not of {len(data)}")
        return tuple(map(_part, range(len(data)), data, each))

    return structure


def _union(kind: Any) -> Hook:
    readers = {_written_type(option): _reader(option) for option in get_args(kind)}

    def structure(data: Any, _: object) -> Any:
        _require(data, *readers)
        return readers[_json_type(data)](data)

    return structure


def _among(values: tuple[Any, ...]) -> Hook:
    if all(isinstance(value, str) for value in values):
        return _chooser(OneOf(values))

    def choose(data: Any, _: object) -> Any:
        if not any(type(data) is type(value) and data == value for value in values):
            choices = ", ".join(map(json.dumps, values))
            raise DataError(f"unknown value {quoted(data)}; the choices are {choices}")
        return data

    return choose


def _chooser(choices: OneOf) -> Hook:
    spellings = {name.lower(): name for name in choices.names}
    spellings |= {alias.lower(): name for alias, name in choices.aliases.items()}

    def choose(data: Any, _: object) -> Any:
        _require(data, str)
        spelling = data.strip().lower()
        if spelling not in spellings:
            raise DataError(unknown(choices.what, data, choices.names))
        return spellings[spelling]

    return choose


def _marked(kind: Any) -> Hook:
    marks, plain = marks_of(kind), unmarked(kind)
    bounds = [mark for mark in marks if isinstance(mark, Between)]
    choosers = [_chooser(mark) for mark in marks if isinstance(mark, OneOf)]
    inner: Hook = choosers[0] if choosers else _converter.get_structure_hook(plain)

    def structure(data: Any, _: object) -> Any:
        value = inner(data, plain)
        if value is not None:
            for between in bounds:
                _hold_within(value, between)
        return value

    return structure


def _hold_within(value: Any, between: Between) -> None:
    is_number = isinstance(value, int)
    if not between.low <= (value if is_number else len(value)) <= between.high:
        what = quoted(value) if is_number else f"a length of {len(value)}"
        raise DataError(f"{what} is out of range: it must be from {between.low} to {between.high}")


def _made_from(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


for _kind in (bool, int, NoneType):
    _converter.register_structure_hook(_kind, _scalar)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(Enum, _text)
_converter.register_structure_hook_func(attrs.has, lambda data, cls: _build(cls, data))
_converter.register_structure_hook_factory(_made_from(tuple), _tuple)
_converter.register_structure_hook_factory(_made_from(Union, UnionType), _union)
_converter.register_structure_hook_factory(_made_from(Literal), lambda kind: _among(get_args(kind)))
_converter.register_structure_hook_factory(lambda kind: bool(marks_of(kind)), _marked)
