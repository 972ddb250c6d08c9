"""Seeking: any state of a log, folded from the nearest of the states that indexing kept."""

import sys
import time
from bisect import bisect_right
from functools import cache
from itertools import zip_longest
from typing import Any

import attrs

from ticktape.engine import GameState
from ticktape.replay.log import Log

_FIRST_SPACING_S = 0.004
_KEYFRAME_BUDGET_BYTES = 64 << 20
_RECENT_STATES = 128


@attrs.frozen
class Moment:
    position: int
    label: str


@attrs.frozen
class Breakdown:
    """The event at `position` made the reducer raise, so the timeline ends just before it."""

    position: int
    error: Exception


class Timeline:
    """Keyframes are spaced by the time that folding takes, so a seek costs alike in any game.

    When they outgrow their memory budget, every other one is dropped and the spacing doubles.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self.game = log.header.game
        self.length = log.length
        self.indexed = 0
        self.moments: list[Moment] = []
        self.breakdown: Breakdown | None = None
        self._frontier = log.header.start()
        self._key_positions, self._key_states = [0], [self._frontier]
        self._key_bytes = 0
        self._spacing_s = _FIRST_SPACING_S
        self._since_keyframe_s = 0.0
        self._recent: dict[int, GameState] = {}

    @property
    def complete(self) -> bool:
        return self.indexed == self.length

    def index(self, budget_s: float = float("inf"), until: int | None = None) -> None:
        """Fold on for about `budget_s`, or up to position `until`."""
        last = time.perf_counter()
        deadline = last + budget_s
        stop = self.length if until is None else min(until, self.length)
        for event in self.log.events(self.indexed, stop):
            if self._frontier.finished:
                self.indexed = self.length
                return
            try:
                after = self.game.apply(self._frontier, event)
                label = self.game.moment(self._frontier, after)
            except Exception as error:
                self.breakdown = Breakdown(self.indexed + 1, error)
                self.length = self.indexed
                return
            self.indexed += 1
            if label or after.finished:
                self.moments.append(Moment(self.indexed, label or after.status.capitalize()))
            self._frontier = after
            now = time.perf_counter()
            self._since_keyframe_s += now - last
            last = now
            if self._since_keyframe_s >= self._spacing_s or after.finished:
                self._keep(after)
            if now >= deadline:
                return

    def state_at(self, position: int) -> GameState:
        """Raises IndexError outside the log, or past a breakdown."""
        if position > self.indexed:
            self.index(until=position)
        if not 0 <= position <= self.length:
            raise IndexError(f"position {position} is not from 0 to {self.length}")
        if position == self.indexed:
            return self._frontier
        if position in self._recent:
            return self._recent[position]
        nearest = bisect_right(self._key_positions, position) - 1
        at, state = self._key_positions[nearest], self._key_states[nearest]
        if closer := [known for known in self._recent if at < known < position]:
            at = max(closer)
            state = self._recent[at]
        if state.finished:
            return state
        for event in self.log.events(at, position):
            at, state = at + 1, self.game.apply(state, event)
            if position - at < _RECENT_STATES:
                self._remember(at, state)
        return state

    def _remember(self, position: int, state: GameState) -> None:
        """Playing backward asks next for the states that this seek has just passed."""
        self._recent[position] = state
        if len(self._recent) > _RECENT_STATES:
            del self._recent[next(iter(self._recent))]

    def _keep(self, state: GameState) -> None:
        self._key_bytes += _own_bytes(state, self._key_states[-1])
        self._key_positions.append(self.indexed)
        self._key_states.append(state)
        self._since_keyframe_s = 0.0
        if self._key_bytes > _KEYFRAME_BUDGET_BYTES:
            del self._key_positions[1:-1:2], self._key_states[1:-1:2]
            self._key_bytes //= 2
            self._spacing_s *= 2


def _own_bytes(value: Any, earlier: Any) -> int:
    """The memory that `value` does not share with the same part of an earlier state."""
    if value is earlier:
        return 0
    size = sys.getsizeof(value)
    if names := _field_names(value.__class__):
        return size + sum(_own_bytes(getattr(value, n), getattr(earlier, n, None)) for n in names)
    if isinstance(value, tuple):
        pairs = zip_longest(value, earlier[: len(value)] if isinstance(earlier, tuple) else ())
        for part, was in pairs:
            if part is not was:
                size += sys.getsizeof(part) if type(part) is int else _own_bytes(part, was)
    return size


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(kind)) if attrs.has(kind) else ()
