"""Seeking: any state of a log, folded from the nearest of the states that indexing kept."""

import sys
import time
from bisect import bisect_right
from itertools import zip_longest
from typing import Any

import attrs

from ticktape.engine import Event, GameState, Status, Tick
from ticktape.engine.frozen import field_names
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import Moment, SeekCache

_FIRST_SPACING_S = 0.003
_KEYFRAME_BUDGET_BYTES = 64 << 20
_RECENT_STATES = 128


@attrs.frozen
class Breakdown:
    """The event at `position` made the reducer raise, so the timeline ends just before it."""

    position: int
    error: Exception


class Timeline:
    """Keyframes are spaced by the time that folding takes, so a seek costs alike in any game.

    When they outgrow their memory budget, every other one is dropped and the spacing doubles.
    With a `cache`, it starts where indexing or recording this log has got to before.
    """

    def __init__(self, log: Log, cache: SeekCache | None = None) -> None:
        self.log = log
        self.game = log.header.game
        self.length = log.length
        self.indexed = 0
        self.moments: list[Moment] = []
        self.breakdown: Breakdown | None = None
        self._frontier = start = log.header.start()
        self._key_positions, self._key_states = [0], [start]
        self._key_bytes = 0
        self._spacing_s = _FIRST_SPACING_S
        self._since_keyframe_s = 0.0
        self._recent: dict[int, GameState] = {}
        self._leaps = self.game.next_busy_tick is not None
        self.stored = cache.keyframes(log.header, start) if cache else None
        if self.stored and (last := self.stored.read(log)):
            self.moments, self._frontier = list(self.stored.moments), last
            self.indexed = self.stored.position
            self._keep(last)
            self.indexed = self.length if last.finished else self.indexed

    @property
    def complete(self) -> bool:
        return self.indexed == self.length

    def index(self, budget_s: float = float("inf"), until: int | None = None) -> None:
        """Fold on for about `budget_s`, or up to position `until`."""
        stop = self.length if until is None else min(until, self.length)
        deadline = time.perf_counter() + budget_s
        while self.indexed < stop and not self._frontier.finished:
            began = time.perf_counter()
            self._fold(stop, min(deadline, began + self._spacing_s - self._since_keyframe_s))
            now, stop = time.perf_counter(), min(stop, self.length)
            self._since_keyframe_s += now - began
            is_last = self.complete or self._frontier.finished
            if self._since_keyframe_s >= self._spacing_s or is_last:
                if self.stored:
                    self.stored.offer(self.indexed, self._frontier, self._since_keyframe_s, is_last)
                self._keep(self._frontier)
            if now >= deadline:
                break
        if self._frontier.finished:
            self.indexed = self.length

    def _fold(self, stop: int, deadline: float) -> None:
        game, clock, playing = self.game, time.perf_counter, Status.PLAYING
        state, at = self._frontier, self.indexed
        try:
            for event, count in self.log.repeats(at, stop):
                leaps, end = self._leaps and type(event) is Tick, at + count
                while at < end:
                    if leaps:
                        after, taken = game.stride(state, end - at)
                    else:
                        after, taken = game.apply(state, event), 1
                    label = game.moment(state, after)
                    state, at = after, at + taken
                    if label or state.status is not playing or type(event) is not Tick:
                        self._note(at, event, state, label)
                    if clock() >= deadline or state.status is not playing:
                        return
        except Exception as error:
            if not self._leaps:
                self.breakdown, self.length = Breakdown(at + 1, error), at
            self._leaps = False  # Single ticks find the very one that raises.
        finally:
            self._frontier, self.indexed = state, at

    def _note(self, position: int, event: Event, state: GameState, label: str | None) -> None:
        if moment := Moment.of(position, state, label):
            self.moments.append(moment)
        if self.stored:
            self.stored.hear(position, event, moment)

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
        if self.stored and (stored := self.stored.between(at, position)):
            at, state = stored
        if state.finished:
            return state
        for event, count in self.log.repeats(at, position - _RECENT_STATES):
            is_tick = type(event) is Tick
            state = self.game.leap(state, count) if is_tick else self.game.apply(state, event)
            at += count
        for event in self.log.events(at, position):
            at, state = at + 1, self.game.apply(state, event)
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
    if names := field_names(type(value)):
        return size + sum(_own_bytes(getattr(value, n), getattr(earlier, n, None)) for n in names)
    if isinstance(value, tuple):
        pairs = zip_longest(value, earlier[: len(value)] if isinstance(earlier, tuple) else ())
        for part, was in pairs:
            if part is not was:
                size += sys.getsizeof(part) if type(part) is int else _own_bytes(part, was)
    return size
