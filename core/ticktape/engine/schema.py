"""Limits on settings and event fields, declared once for the reader, the fuzzer and the help.

time_limit_s: Annotated[int, Between(1, 3600), "seconds until the game is lost"] = 180
"""

import difflib
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import attrs

_QUOTED_LENGTH = 40
_LISTED_NAMES = 12


@attrs.frozen
class Between:
    """Inclusive bounds on an integer, or on the length of a string or tuple."""

    low: int
    high: int


@attrs.frozen
class OneOf:
    """The values that a string may take. Any letter case is read, and so is an alias."""

    names: tuple[str, ...]
    what: str = "value"
    aliases: Mapping[str, str] = attrs.field(factory=dict, hash=False)


@attrs.frozen
class FromLines:
    """How a setting is read from a text file: `read` gives its written value, or ValueError."""

    read: Callable[[Sequence[str]], Any]


@attrs.frozen
class FixesTheDeal:
    """Whoever chooses this setting knows what is hidden, so a room takes only its default."""


@attrs.frozen
class Field:
    name: str
    written_as: Any
    required: bool
    about: str


def fields_of(cls: type) -> Mapping[str, Field]:
    """The fields of an attrs class. One with a converter is written as that converter's input."""
    return _fields_of(cls)


@cache
def _fields_of(cls: type) -> Mapping[str, Field]:
    hints = get_type_hints(cls, include_extras=True)
    return {
        field.name: Field(
            name=field.name,
            written_as=_input_of(field.converter) or hints[field.name],
            required=field.default is attrs.NOTHING,
            about=" ".join(mark for mark in marks_of(hints[field.name]) if isinstance(mark, str)),
        )
        for field in attrs.fields(cls)
        if field.init
    }


def value_in_lines(cls: type, name: str, lines: Sequence[str]) -> Any:
    """What a text file means for a field: its lines, unless the field is marked `FromLines`."""
    marks = marks_of(get_type_hints(cls, include_extras=True).get(name))
    return next((mark.read(lines) for mark in marks if isinstance(mark, FromLines)), lines)


def marks_of(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()


def unmarked(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def bounds_of(annotation: Any) -> Between | None:
    return next((mark for mark in marks_of(annotation) if isinstance(mark, Between)), None)


def choices_of(annotation: Any) -> tuple[Any, ...]:
    """The written values of a `Literal`, an enum or a `OneOf`. Any other type has none."""
    kind = unmarked(annotation)
    if get_origin(kind) is Literal:
        return get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(member.value for member in kind)
    return next((mark.names for mark in marks_of(annotation) if isinstance(mark, OneOf)), ())


def _input_of(converter: Any) -> Any:
    if converter is None or isinstance(converter, type):
        return None
    hints = get_type_hints(getattr(converter, "converter", converter), include_extras=True)
    return next((hint for name, hint in hints.items() if name != "return"), None)


def quoted(value: object) -> str:
    """Someone's input, made short and printable for a message."""
    text = repr(value)
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word a refusal of `name`, with the nearest known name or else the choices."""
    by_folded = {choice.lower(): choice for choice in known}
    refusal = f"unknown {what} {quoted(name)}"
    if nearest := difflib.get_close_matches(name[:_QUOTED_LENGTH].lower(), by_folded, n=1):
        return f"{refusal}; did you mean {by_folded[nearest[0]]!r}?"
    if 0 < len(by_folded) <= _LISTED_NAMES:
        return f"{refusal}; the choices are {', '.join(by_folded.values())}"
    return refusal
