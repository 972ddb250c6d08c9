"""What is kept of a game to know it again, and when two games are one.

A copy can be padded and moved in time at will, and two people can solve one deal in one order.
So the course must be the same, and the timing more alike than two people's would ever be.
"""

import hashlib
import json
import zlib
from collections import Counter
from itertools import pairwise
from typing import TypeAlias

import attrs

from ticktape.engine import Event, GameState, Tick, to_json
from ticktape.engine.events import event_name
from ticktape.replay.format import Header
from ticktape_server.boards import Leaderboard

ID_LENGTH = 24

Inputs: TypeAlias = list[tuple[int, int]]
"""The tick and a checksum of each of a game's first inputs that had an effect."""

_KEPT_INPUTS = 100
_SOME_INPUT_TICKS, _MANY_INPUT_TICKS = 3, 6
_MANY_STEPS_BY_INPUT = 4
_MANY_STEPS_BY_TIME = 100
"""Steps that come with a tick say less: whoever runs down a corridor makes them at one pace."""


@attrs.frozen
class Timing:
    """A step is a change of score that achieves something new. The end is the last step."""

    ticks: list[int]
    scores: list[int]
    inputs: Inputs

    def as_text(self) -> str:
        return json.dumps(attrs.asdict(self), separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> "Timing":
        return cls(**json.loads(text))

    def steps_equal(self, other: "Timing") -> bool:
        return (self.ticks, self.scores) == (other.ticks, other.scores)


@attrs.frozen(kw_only=True)
class Trace:
    deal: str
    """The board and the seed."""
    course: str
    """A digest of what was achieved, in its order, and of the outcome. It holds no time."""
    timing: Timing
    ticks_per_s: int
    is_long: bool
    """Whether it has so many steps that nobody would repeat them and their points by chance."""

    @property
    def id(self) -> str:
        return _digest([self.deal, self.course, self.timing.ticks, self.timing.scores])

    def is_copy_of(self, earlier: Timing) -> bool:
        """`earlier` is of a game with the same deal and course."""
        mine, theirs = self.timing.inputs, earlier.inputs
        if self.timing.steps_equal(earlier):
            return True
        in_step = _ticks_in_step(mine, theirs)
        half_in_step = 0 < max(_tick_count(mine), _tick_count(theirs)) <= 2 * in_step
        if half_in_step and _are_the_same_inputs(mine, theirs, in_step):
            return True
        return (half_in_step or self.is_long) and self._scores_at_the_pace_of(earlier)

    def _scores_at_the_pace_of(self, earlier: Timing) -> bool:
        waits = zip(_waits(self.timing), _waits(earlier), strict=True)
        alike = [abs(mine - theirs) < self.ticks_per_s for mine, theirs in waits]
        return self.timing.scores == earlier.scores and 2 * sum(alike) >= len(alike)


class Tracer:
    """Follows a game event by event."""

    def __init__(self, header: Header, start: GameState) -> None:
        self._header = header
        self._timing = Timing([], [], [])
        self._course = hashlib.sha256()
        self._achieved = self._achieved_in(start)
        self._steps_by_input = 0

    def follow(self, event: Event, before: GameState, after: GameState) -> None:
        is_input, inputs = not isinstance(event, Tick), self._timing.inputs
        if is_input and len(inputs) < _KEPT_INPUTS and _differ(before, after):
            words = json.dumps([event_name(type(event)), to_json(event)])
            inputs.append((after.tick, zlib.crc32(words.encode())))
        if after.score == before.score:
            return
        achieved = self._achieved_in(after)
        if achieved is None or achieved != self._achieved:
            self._achieved = achieved
            self._course.update(json.dumps(achieved).encode())
            self._timing.ticks.append(after.tick)
            self._timing.scores.append(after.score)
            self._steps_by_input += is_input

    def trace(self, board: Leaderboard, end: GameState) -> Trace:
        game, timing = self._header.game, self._timing
        steps = len(timing.ticks)
        # Games that achieve nothing are all alike, so only their ends can tell them apart.
        course = self._course.hexdigest() if steps else [end.tick, end.score]
        is_long = self._steps_by_input >= _MANY_STEPS_BY_INPUT or steps >= _MANY_STEPS_BY_TIME
        return Trace(
            deal=f"{board.key} {self._header.seed}",
            course=_digest([course, end.status.value]),
            timing=Timing([*timing.ticks, end.tick], [*timing.scores, end.score], timing.inputs),
            ticks_per_s=game.ticks_per_s,
            is_long=is_long and game.achieved is not None,
        )

    def _achieved_in(self, state: GameState) -> str | None:
        achieved = self._header.game.achieved
        return achieved(state) if achieved else None


def _differ(before: GameState, after: GameState) -> bool:
    return after is not before and attrs.evolve(after, notice=before.notice) != before


def _waits(timing: Timing) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *timing.ticks])]


def _tick_count(inputs: Inputs) -> int:
    return len({tick for tick, _ in inputs})


def _are_the_same_inputs(one: Inputs, other: Inputs, in_step: int) -> bool:
    """The fewer they are, the less may have been added to them or moved."""
    fewer, more = sorted((one, other), key=len)
    rest = (checksum for _, checksum in more)
    if not all(checksum in rest for _, checksum in fewer[: _KEPT_INPUTS // 2]):
        return False
    if in_step < _tick_count(fewer):
        return in_step >= _MANY_INPUT_TICKS
    return len(fewer) == len(more) or in_step >= _SOME_INPUT_TICKS


def _ticks_in_step(one: Inputs, other: Inputs) -> int:
    """At how many ticks the two have an input in common, under the shift that gives the most."""
    shared = {
        (tick - other_tick, tick)
        for tick, checksum in one
        for other_tick, other_checksum in other
        if checksum == other_checksum
    }
    return max(Counter(shift for shift, _ in shared).values(), default=0)


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:ID_LENGTH]
