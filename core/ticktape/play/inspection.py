"""What an inspector shows of a position: its events, its state as a tree, and the invariants."""

import json
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeAlias

import attrs

from ticktape.engine import AnyGame, Event, GameState, KeyDown, KeyUp, sender_of, to_json
from ticktape.engine.events import RAW_KEY_PREFIX, event_name
from ticktape.replay.checks import describe
from ticktape.replay.timeline import Timeline

Branch: TypeAlias = tuple[str | int, ...]

_INLINE_LENGTH = 26
_ABSENT = object()
_BESIDE_THE_STATE = ("tick", "status", "score")


@attrs.frozen
class Node:
    """A line of the tree. `was` is the value before the last event, if that changed a leaf."""

    path: Branch
    value: str
    changed: bool
    was: str | None = None
    opens: bool = False


def event_text(event: Event) -> str:
    seat = sender_of(event)
    return _words_of(event) + ("" if seat is None else f" from {seat}")


def input_label(event: Event) -> str | None:
    """A few words for an input as it happens, without its sender. A release has none."""
    if isinstance(event, KeyDown):
        name = event.key.removeprefix(RAW_KEY_PREFIX)
        return name.replace("_", " ") if name == event.key else name
    return None if isinstance(event, KeyUp) else _words_of(event)


def _words_of(event: Event) -> str:
    return " ".join([event_name(type(event)), *map(_compact, to_json(event).values())])


def events_around(timeline: Timeline, position: int, count: int) -> list[tuple[int, str]]:
    """`count` events by the position that each leads to, with `position` in the middle."""
    log = timeline.log
    first = max(0, min(position - count // 2, log.length - count + 1))
    positions = range(first, min(first + count, log.length + 1))
    return [(at, event_text(log.event_at(at)) if at else "start") for at in positions]


def verdicts(game: AnyGame, state: GameState) -> list[tuple[str, str | None]]:
    """Each invariant's name, and its complaint if it fails."""
    found = []
    for invariant in game.invariants:
        try:
            complaint = invariant(state)
        except Exception as error:
            complaint = f"it raised {type(error).__name__}: {error}"
        found.append((invariant.__name__.replace("_", " ").strip(), complaint))
    return found


def state_tree(
    timeline: Timeline,
    position: int,
    opened: Collection[Branch],
    spell: Callable[[str], str] = lambda text: "",
) -> list[Node]:
    """What the last event changed comes first. `spell` gives words to put after a code."""

    def words_for(value: Any) -> str:
        return spell(value) if isinstance(value, str) else ""

    def opens(value: Any) -> bool:
        if not (within := _children(value)):
            return False
        is_long = len(value) > _INLINE_LENGTH or len(_compact(value)) > _INLINE_LENGTH
        return is_long or any(words_for(one) or opens(one) for one in within.values())

    def nodes(parent: Branch, before: Any, after: Any) -> Iterator[Node]:
        earlier = _children(before)
        for key, value in _children(after).items():
            path, old = (*parent, key), earlier.get(key, _ABSENT)
            changed = old != value
            if opens(value):
                was = _size(old) if _children(old) and len(old) != len(value) else None
                yield Node(path, _size(value), changed, was, opens=True)
                if path in opened:
                    yield from nodes(path, old, value)
            else:
                was = _compact(old) if changed and old is not _ABSENT else None
                yield Node(path, f"{_compact(value)} {words_for(value)}".rstrip(), changed, was)

    before, after = (_facts(timeline, at) for at in (max(0, position - 1), position))
    order = sorted(after, key=lambda name: before.get(name, _ABSENT) == after[name])
    return list(nodes((), before, {name: after[name] for name in order}))


def dotted(path: Branch) -> str:
    """As a path into `show --json`."""
    return ".".join(map(str, path if path[0] in _BESIDE_THE_STATE else ("state", *path)))


def _facts(timeline: Timeline, position: int) -> dict[str, Any]:
    shown = describe(timeline.game, timeline.state_at(position), position)
    return {name: shown[name] for name in _BESIDE_THE_STATE} | dict(shown["state"])


def _children(value: Any) -> dict[Any, Any]:
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _size(value: Any) -> str:
    return f"[{len(value)}]" if isinstance(value, list) else f"{{{len(value)}}}"


def _compact(value: Any) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).replace('"', "")
