"""A field for a setting, from its type."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ticktape.engine import Between, OneOf, Seat
from ticktape.engine.schema import marks_of, unmarked
from ticktape_ui.offers import Option
from ticktape_ui.pages.parts import Choice, Command, Entry, Field, Stepper, Toggle

_MOST_SIDE_BY_SIDE = 4
_UNBOUNDED = Between(-(2**53), 2**53)
_UNITS = {"s": "seconds", "ticks": "ticks"}

Change = Callable[[Any], object]


def label_of(name: str) -> str:
    """ "time_limit_s" is "Time limit (seconds)"."""
    *words, last = re.sub(r"_(c?m)_s$", r"_(\1/s)", name).split("_")
    last = f"({_UNITS[last]})" if words and last in _UNITS else last
    return " ".join([*words, last]).capitalize()


def field_for(name: str, annotation: Any, value: Any, change: Change) -> Field | None:
    """None for a type that no field suits. `value` is as in a file, or as far as it is typed."""
    kind, marks = _bare(annotation)
    label = label_of(name)
    bounds = next((mark for mark in marks if isinstance(mark, Between)), None)
    if values := _values_of(kind, marks):
        return _one_of(label, values, value, change)
    if kind is bool:
        return Toggle(label, bool(value), change)
    if kind is int:
        if bounds and bounds.high - bounds.low < _MOST_SIDE_BY_SIDE:
            return _one_of(label, range(bounds.low, bounds.high + 1), value, change)
        return _number(label, bounds or _UNBOUNDED, value, change)
    if kind is str:
        return Entry(label, value or "", change, longest=bounds.high if bounds else 200)
    return None


def seat_count_of(annotation: Any) -> Between | None:
    """How many seats a setting of the type `tuple[Seat, ...]` may have."""
    kind, marks = _bare(annotation)
    if get_origin(kind) is not tuple or get_args(kind) != (Seat, ...):
        return None
    return next((mark for mark in marks if isinstance(mark, Between)), Between(1, 6))


def _bare(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type without its marks and without None, and those marks."""
    kind, marks = unmarked(annotation), marks_of(annotation)
    if get_origin(kind) in (Union, UnionType):
        members = [member for member in get_args(kind) if member is not NoneType]
        if len(members) == 1:
            return unmarked(members[0]), marks + marks_of(members[0])
    return kind, marks


def _values_of(kind: Any, marks: tuple[Any, ...]) -> Sequence[Any]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [member.value for member in kind]
    return next((mark.names for mark in marks if kind is str and isinstance(mark, OneOf)), ())


def _one_of(label: str, values: Sequence[Any], value: Any, change: Change) -> Field:
    def title(one: Any) -> str:
        return "" if one is None else str(one).replace("_", " ").capitalize()

    if len(values) <= _MOST_SIDE_BY_SIDE:
        return Choice(label, [Option(one, title(one)) for one in values], value, change)
    at = values.index(value) if value in values else 0
    back, on = (partial(change, values[(at + way) % len(values)]) for way in (-1, 1))
    commands = Command("Previous", back, "back"), Command("Next", on, "next")
    return Stepper(label, title(value), *commands)


def _number(label: str, bounds: Between, value: Any, change: Change) -> Stepper:
    def typed(text: str) -> None:
        change(int(text) if text.strip().removeprefix("-").isdecimal() else text or None)

    def toward(way: int) -> Callable[[], object] | None:
        step = _step_near(number if way > 0 else number - 1)
        stepped = (number // step + 1) * step if way > 0 else (number - 1) // step * step
        stepped = min(max(stepped, bounds.low), bounds.high)
        return None if stepped == value else partial(change, stepped)

    number = value if isinstance(value, int) else max(bounds.low, 0)
    commands = Command("Less", toward(-1), "minus"), Command("More", toward(1), "plus")
    return Stepper(label, "" if value is None else str(value), *commands, typed)


def _step_near(number: int) -> int:
    """Larger numbers go in larger steps."""
    return next((step for step in (1, 5, 10, 50, 100) if abs(number) < 20 * step), 500)
