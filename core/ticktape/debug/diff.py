"""Where two logs part: in their headers, their events, or what was recorded of their states."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import attrs

from ticktape.debug.stretches import shared_length
from ticktape.engine import Event, JsonObject
from ticktape.replay.checks import describe
from ticktape.replay.format import MAX_EVENTS, Check, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.paths import Change, changes
from ticktape.replay.verify import Verifier


@attrs.frozen
class Fork:
    """The first events that differ lead to `position`. None stands for a log that has ended."""

    position: int
    a: Event | None
    b: Event | None
    state: tuple[Change, ...]


@attrs.frozen
class Drift:
    """The same events were recorded with other results: one of the two runs went astray."""

    position: int
    parts: tuple[str, ...]


@attrs.frozen
class Difference:
    header: tuple[Change, ...]
    start: tuple[Change, ...]
    """What differs in the states before any event."""
    drift: Drift | None
    fork: Fork | None

    def __bool__(self) -> bool:
        return bool(self.header or self.drift or self.fork)


def compare(a: Log, b: Log) -> Difference:
    """`meta`, notes, the way that ticks are counted and a lack of checks make no difference."""
    written_a, written_b = (log.header.to_json() | {"meta": None} for log in (a, b))
    header = tuple(changes(written_a, written_b))
    if a.header.game.name != b.header.game.name:
        return Difference(tuple(one for one in header if "." not in one.path), (), None, None)
    start = _state_changes(a, b, 0) if header else ()
    shared = shared_length(merged(a.runs), merged(b.runs))
    position, fork = shared + 1 if shared < max(a.length, b.length) else None, None
    if position is not None:
        event_a, event_b = (next(log.events(position - 1), None) for log in (a, b))
        fork = Fork(position, event_a, event_b, _state_changes(a, b, position))
    return Difference(header, start, None if header else _drift(a, b, position), fork)


def _drift(a: Log, b: Log, fork: int | None) -> Drift | None:
    """Walks both logs side by side, so as not to hold the checks of either."""
    recorded = _recorded(a)
    at, known = -1, JsonObject()
    for position, parts in _recorded(b):
        if fork is not None and position >= fork:
            break
        while at < position:
            at, known = next(recorded, (MAX_EVENTS + 1, JsonObject()))
        unlike = tuple(name for name in parts if known.get(name, parts[name]) != parts[name])
        if at == position and unlike:
            return Drift(position, unlike)
    return None


def _recorded(log: Log) -> Iterator[tuple[int, JsonObject]]:
    """What the last check and the result at each position say."""
    for position, records in groupby(log.records(), key=itemgetter(0)):
        latest = {type(record): record for _, record in records}
        parts: JsonObject = {}
        for record in latest.values():
            parts |= record.parts if isinstance(record, Check) else attrs.asdict(record)
        yield position, parts


def _state_changes(a: Log, b: Log, position: int) -> tuple[Change, ...]:
    one, other = _shown(a, position), _shown(b, position)
    if "raised" in one or "raised" in other:
        return (Change("raised", one.get("raised"), other.get("raised")),)
    return tuple(changes(one, other))


def _shown(log: Log, position: int) -> JsonObject:
    folder = Verifier(log.header, invariants=False)
    for event in log.events(0, position):
        folder.feed(Run(event))
        if folder.failure or folder.state is None or folder.state.finished:
            break
    if folder.failure:
        return {"raised": f"{folder.failure.name} at position {folder.failure.position}"}
    assert folder.state is not None
    return describe(log.header.game, folder.state, position)
