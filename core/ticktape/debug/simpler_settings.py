"""Looks for settings under which a log needs fewer inputs: no ghosts, say, or slow lava.

It knows only their declared types, so it tries each bound and choice, and sees what happens.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import attrs

from ticktape.debug.goals import Goal
from ticktape.debug.shrinker import Shrinker
from ticktape.engine import DataError, JsonObject, Tick, to_json
from ticktape.engine.schema import bounds_of, choices_of, fields_of, unmarked
from ticktape.replay.format import Header, merged


class SimplerSettings:
    """`goal_under` gives the shrinker's goal under another header."""

    def __init__(self, shrinker: Shrinker, goal_under: Callable[[Header], Goal]) -> None:
        self._shrinker, self._goal_under = shrinker, goal_under
        self._first = shrinker.goal.header

    def spare_the_player(self) -> None:
        """Change one setting after another, as long as the game lasts longer with no input."""
        shrinker = self._shrinker
        *before, last = shrinker.runs
        idle = merged([*(run for run in before if isinstance(run.event, Tick)), last])
        ticks = sum(run.count for run in idle if isinstance(run.event, Tick))
        best = self._goal_under(shrinker.goal.header)
        if shrinker.switch(best, idle) or _lasted(best) >= ticks:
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
                elif _lasted(goal) >= ticks and shrinker.switch(goal, shrinker.runs):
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

    def _changed(self, goal: Goal, change: JsonObject) -> Goal | None:
        """None if it is no change, or the game refuses it."""
        header = goal.header
        written = to_json(header.settings)
        if written | change != written:
            with suppress(DataError):
                settings = header.game.read_settings(written | change)
                return self._goal_under(attrs.evolve(header, settings=settings))
        return None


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
