"""Looks for settings under which a log needs fewer inputs: no ghosts, say, or slow lava.

It knows only their declared types, so it tries each bound and choice, and sees what happens.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import attrs

from ticktape.debug.goals import Goal
from ticktape.debug.shrinker import Shrinker
from ticktape.engine import TICK, DataError, JsonObject, Tick, to_json
from ticktape.engine.schema import bounds_of, choices_of, fields_of, unmarked
from ticktape.replay.format import Header, Run, merged

_STRETCHES = (2, 4, 8, 16, 32, 64, 128)


class SimplerSettings:
    """`goal_under` gives the shrinker's goal under another header."""

    def __init__(self, shrinker: Shrinker, goal_under: Callable[[Header], Goal]) -> None:
        self._shrinker, self._goal_under = shrinker, goal_under
        self._first = shrinker.goal.header

    def spare_the_player(self) -> None:
        """Change one setting after another, as long as the game lasts longer with no input."""
        shrinker = self._shrinker
        ticks = _ticks_in(shrinker.runs)
        idle = _after_waiting(shrinker.runs[-1:], ticks)
        best = self._goal_under(shrinker.goal.header)
        if shrinker.switch(best, idle):
            return
        if _lasted(best) >= ticks:
            self._play_at_the_end(best, idle)
            return
        began_with = None
        while best is not began_with:
            began_with = best
            for change in (*_least(self._first), *_others(self._first)):
                if (goal := self._changed(best, change)) is None:
                    continue
                if shrinker.switch(goal, idle):
                    return
                if _lasted(best) < _lasted(goal) < ticks:
                    best = goal
                elif _lasted(goal) >= ticks and (
                    self._play_at_the_end(goal, idle) or shrinker.switch(goal, shrinker.runs)
                ):
                    return

    def lessen(self) -> bool:
        """Take the least of each setting that the log can do with. Says whether any changed."""
        shrinker, before = self._shrinker, self._shrinker.goal
        for change in _least(self._first):
            if goal := self._changed(shrinker.goal, change):
                shrinker.switch(goal, shrinker.runs)
        return shrinker.goal is not before

    def restore(self) -> bool:
        """Take back each change that the log can do without. Says whether there was one."""
        shrinker, before = self._shrinker, self._shrinker.goal
        for name, value in to_json(self._first.settings).items():
            if goal := self._changed(shrinker.goal, {name: value}):
                shrinker.switch(goal, shrinker.runs)
        return shrinker.goal is not before

    def _play_at_the_end(self, goal: Goal, idle: list[Run]) -> bool:
        """Waiting is safe, but not enough. Try the log's last or first moves after the wait."""
        shrinker, runs = self._shrinker, self._shrinker.runs
        goal.follow(idle)
        lengths = (length for length in _STRETCHES if length < len(runs) // 2)
        plays = (play for n in lengths for play in (runs[-n:], [*runs[:n], runs[-1]]))
        return any(shrinker.switch(goal, _after_waiting(play, _ticks_in(runs))) for play in plays)

    def _changed(self, goal: Goal, change: JsonObject) -> Goal | None:
        """None if it is no change, or the game refuses it."""
        header = goal.header
        written = to_json(header.settings)
        if written | change != written:
            with suppress(DataError):
                settings = header.game.read_settings(written | change)
                return self._goal_under(attrs.evolve(header, settings=settings))
        return None


def _ticks_in(runs: list[Run]) -> int:
    return sum(run.count for run in runs if isinstance(run.event, Tick))


def _after_waiting(runs: list[Run], ticks_in_all: int) -> list[Run]:
    return merged([Run(TICK, ticks_in_all - _ticks_in(runs)), *runs])


def _lasted(goal: Goal) -> int:
    return goal.last_state.tick if goal.last_state else 0


def _least(header: Header) -> Iterator[JsonObject]:
    for name, kind in _kinds(header):
        if unmarked(kind) is bool:
            yield {name: False}
        elif unmarked(kind) is int:
            yield {name: bounds.low if (bounds := bounds_of(kind)) else 0}


def _others(header: Header) -> Iterator[JsonObject]:
    """Upper bounds come last, since much of anything is slow to play."""
    for name, kind in _kinds(header):
        for choice in (True,) if unmarked(kind) is bool else choices_of(kind):
            yield {name: choice}
    for name, kind in _kinds(header):
        if unmarked(kind) is int and (bounds := bounds_of(kind)):
            yield {name: bounds.high}


def _kinds(header: Header) -> list[tuple[str, Any]]:
    return [(name, field.written_as) for name, field in fields_of(header.game.settings).items()]
