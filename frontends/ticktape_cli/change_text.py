"""Changes between two states, in few enough words to read."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ticktape.replay.paths import Change, brief

_LONG_LIST_LENGTH = 70
_CHANGES_OF_A_FIELD = 4


def change_lines(changes: Sequence[Change], words: Callable[[Any, Any], str]) -> Iterator[str]:
    by_field: dict[str, list[Change]] = {}
    for change in changes:
        by_field.setdefault(".".join(change.path.split(".")[:2]), []).append(change)
    for field, found in by_field.items():
        yield from (f"{one.path}: {words(one.a, one.b)}" for one in found[:_CHANGES_OF_A_FIELD])
        if more := found[_CHANGES_OF_A_FIELD:]:
            yield f"{field}: {len(more)} more"


def over_time(old: Any, new: Any) -> str:
    lost, gained = _own_items(old, new)
    told = [
        f"{verb} {brief(items)}" for verb, items in (("lost", lost), ("gained", gained)) if items
    ]
    return ", ".join(told) or f"{brief(old)} -> {brief(new)}"


def side_by_side(name_a: str, name_b: str, a: Any, b: Any) -> str:
    only_a, only_b = _own_items(a, b)
    if only_a or only_b:
        return f"only {name_a} has {brief(only_a)}, only {name_b} has {brief(only_b)}"
    return f"{name_a} {brief(a)}, {name_b} {brief(b)}"


def _own_items(a: Any, b: Any) -> tuple[list[Any], list[Any]]:
    """What only one of two long lists has. Short ones are better shown whole."""
    if isinstance(a, list) and isinstance(b, list) and len(json.dumps(a)) > _LONG_LIST_LENGTH:
        return _lacking(a, b), _lacking(b, a)
    return [], []


def _lacking(items: list[Any], others: list[Any]) -> list[Any]:
    known = set(map(json.dumps, others))
    return [item for item in items if json.dumps(item) not in known]
