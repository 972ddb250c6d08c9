"""Dotted paths into what `show --json` prints, such as `state.ghosts.0`, and what changed there."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from ticktape.engine import AnyGame, DataError, GameState
from ticktape.engine.schema import unknown
from ticktape.replay.checks import describe

ABSENT: Any = "(absent)"
"""Stands for the value at a path that leads nowhere."""

_BRIEF_LENGTH = 70


@attrs.frozen
class Change:
    """The two values at a dotted path."""

    path: str
    a: Any
    b: Any


def look_up(data: Any, path: str) -> Any:
    """The value at a dotted path, or DataError."""
    for step in path.split("."):
        if isinstance(data, dict):
            if step not in data:
                raise DataError(unknown("field", step, data), (path,))
            data = data[step]
        elif isinstance(data, list) and step in map(str, range(len(data))):
            data = data[int(step)]
        else:
            raise DataError(f"there is no {step} in {brief(data)}", (path,))
    return data


def value_at(game: AnyGame, state: GameState, at: int, path: str) -> Any:
    """What `show --json` has at `path`, or ABSENT. It describes no more than it must."""
    if path in ("tick", "score"):
        return getattr(state, path)
    if path == "status":
        return state.status.value
    root, _, rest = path.partition(".")
    name = rest.partition(".")[0]
    if root == "state" and name != "notice" and name in (summary := game.summary(state)):
        shown = {root: {name: json.loads(json.dumps(summary[name]))}}
    else:
        shown = describe(game, state, at)
    try:
        return look_up(shown, path)
    except DataError:
        return ABSENT


def changes(a: Any, b: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Goes into objects, and into lists of equal length that hold more than numbers."""
    if a == b:
        return
    if isinstance(a, dict) and isinstance(b, dict):
        for name in a | b:
            yield from changes(a.get(name, ABSENT), b.get(name, ABSENT), (*path, name))
    elif _is_table(a) and _is_table(b) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b, strict=True)):
            yield from changes(pair[0], pair[1], (*path, str(index)))
    else:
        yield Change(".".join(path), a, b)


def unmet(shown: Any, wanted: Mapping[str, Any]) -> dict[str, str]:
    """Each path that does not have its wanted value, with what is wrong in words."""
    wrong = {}
    for path, value in wanted.items():
        try:
            if not is_same(found := look_up(shown, path), value):
                wrong[path] = f"{path} is {brief(found)}, not {brief(value)}"
        except DataError as error:
            wrong[path] = str(error)
    return wrong


def is_same(a: Any, b: Any) -> bool:
    """As JSON has it: to Python, true is 1."""
    if a != b:
        return False
    if isinstance(a, dict):
        return all(is_same(a[name], b[name]) for name in a)
    if isinstance(a, list):
        return all(map(is_same, a, b))
    return isinstance(a, bool) == isinstance(b, bool)


def brief(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return text if len(text) <= _BRIEF_LENGTH else f"{text[:_BRIEF_LENGTH]}…"


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and not all(isinstance(item, int) for item in value)
