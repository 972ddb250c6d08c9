"""What a setting or an event's field may hold, as JSON and in words."""

import json
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from ticktape.engine import Between, JsonObject
from ticktape.engine.schema import bounds_of, choices_of, fields_of, unmarked

_SCALARS = {bool: "boolean", int: "integer", str: "string", NoneType: "null"}
_WORDS = {"boolean": "true or false", "integer": "a whole number", "string": "text", "null": "null"}
_MOST_CHOICES_IN_WORDS = 16


def type_as_json(annotation: Any, bounds: Between | None = None) -> JsonObject:
    """Has a `type`, and whichever apply of `min`, `max`, `choices`, `items`, `fields`, `any_of`."""
    kind, bounds = unmarked(annotation), bounds_of(annotation) or bounds
    limits = {"min": bounds.low, "max": bounds.high} if bounds else {}
    if choices := choices_of(annotation):
        return {"type": _SCALARS[type(choices[0])], "choices": list(choices)}
    if get_origin(kind) in (Union, UnionType):
        return {"type": "any", "any_of": [type_as_json(one, bounds) for one in get_args(kind)]}
    if get_origin(kind) is tuple:
        parts = get_args(kind)
        if parts[-1] is Ellipsis:
            return {"type": "list", **limits, "items": [type_as_json(parts[0])]}
        length = {"min": len(parts), "max": len(parts)}
        return {"type": "list", **length, "items": list(map(type_as_json, parts))}
    if attrs.has(kind):
        fields = [
            {"name": name, "about": field.about, "required": field.required}
            | type_as_json(field.written_as)
            for name, field in fields_of(kind).items()
        ]
        return {"type": "object", "fields": fields}
    return {"type": _SCALARS.get(kind, "any"), **(limits if kind in (int, str) else {})}


def type_in_words(described: JsonObject) -> str:
    """Takes what `type_as_json` gives."""
    low, high = described.get("min"), described.get("max")
    span = "" if low is None else str(low) if low == high else f"{low} to {high}"
    match described:
        case {"choices": choices}:
            names = [one if isinstance(one, str) else json.dumps(one) for one in choices]
            if len(names) > _MOST_CHOICES_IN_WORDS:
                return f"one of {len(names)}, from {names[0]} to {names[-1]}"
            return " | ".join(names)
        case {"any_of": options}:
            return ", or ".join(map(type_in_words, options))
        case {"fields": fields}:
            return f"{{{'; '.join(map(_member_in_words, fields))}}}"
        case {"items": items}:
            return f"a list of {span}".strip() + f" [{'; '.join(map(type_in_words, items))}]"
        case {"type": "integer"} if span:
            return span
        case {"type": "string"} if span:
            return f"text of {span} characters"
    return _WORDS.get(described["type"], "any value")


def _member_in_words(field: JsonObject) -> str:
    """Only the name of one that has parts of its own: the JSON has them all."""
    name: str = field["name"]
    return name if field["type"] in ("list", "object") else f"{name}: {type_in_words(field)}"
