"""Shrinks a log's events by delta debugging, until none can go and no wait can be shorter."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations

from ticktape.debug.goals import Goal
from ticktape.debug.stretches import length_of, until
from ticktape.engine import TICK, Tick
from ticktape.replay.format import Run, merged

_WINDOWS = (1, 2, 3, 4, 6)
_MOST_RUNS_TO_PAIR = 40


class Shrinker:
    """Whenever it is stopped, `runs` meet `goal`."""

    def __init__(
        self, goal: Goal, runs: list[Run], progress: Callable[[Sequence[Run]], None]
    ) -> None:
        self._progress = progress
        self._adopt(goal, runs)

    def shrink(self) -> None:
        """A costly pass waits until the cheap ones fail."""
        passes = (self._drop_kinds, self._drop_stretches, self._shorten_waits, self._drop_groups)
        while any(shrink() for shrink in passes):
            pass

    def switch(self, goal: Goal, runs: list[Run]) -> bool:
        """Go on under another header, if these runs meet the goal under it."""
        position = goal.reached_at(runs)
        if position is not None:
            self._adopt(goal, until(runs, position))
        return position is not None

    def _adopt(self, goal: Goal, runs: list[Run]) -> None:
        self.goal, self.runs = goal, runs
        self._tried: set[tuple[Run, ...]] = set()
        goal.follow(runs)
        self._progress(runs)

    def _drop_kinds(self) -> bool:
        """Often a whole kind of event, such as every `key_up`, makes no difference."""
        before = self.runs
        for kind in dict.fromkeys(type(run.event) for run in before[:-1]):
            self._drop([at for at, run in enumerate(self.runs[:-1]) if type(run.event) is kind])
        return self.runs is not before

    def _drop_stretches(self) -> bool:
        """All before the last event, then each half of that, and so on down to single runs."""
        before, size = self.runs, len(self.runs) - 1
        while size > 0:
            for end in range(len(self.runs) - 1, 0, -size):
                stretch = range(max(end - size, 0), min(end, len(self.runs) - 1))
                inputs = [at for at in stretch if not isinstance(self.runs[at].event, Tick)]
                # If the waits stay, the rest still happens when it did.
                if not self._drop(stretch) and len(inputs) < len(stretch):
                    self._drop(inputs)
            size = min((size + 1) // 2, size - 1, len(self.runs) - 1)
        return self.runs is not before

    def _shorten_waits(self) -> bool:
        before, at = self.runs, 0
        while at < len(self.runs):
            cut = 1 << self.runs[at].count.bit_length()
            while (cut := cut // 2) and at < len(self.runs):
                if (count := self.runs[at].count - cut) > 0:
                    self._try([*self.runs[:at], Run(TICK, count), *self.runs[at + 1 :]])
            at += 1
        return self.runs is not before

    def _drop_groups(self) -> bool:
        """Some events can only go together, as a pick does with the one that takes it back."""
        before = self.runs
        for width in _WINDOWS:
            for at in reversed(range(len(self.runs) - width + 1)):
                self._drop(range(at, at + width))
        return self.runs is not before or any(map(self._drop, self._pairs()))

    def _pairs(self) -> Iterator[tuple[int, int]]:
        count = len(self.runs)
        return combinations(range(count if count <= _MOST_RUNS_TO_PAIR else 0), 2)

    def _drop(self, indexes: Collection[int]) -> bool:
        doomed = set(indexes)
        return bool(doomed) and self._try(
            [run for at, run in enumerate(self.runs) if at not in doomed]
        )

    def _try(self, runs: list[Run]) -> bool:
        """Time that was cut may be made up at the end, for a goal that only needs it to pass."""
        runs = merged(runs)
        if len(runs) <= _MOST_RUNS_TO_PAIR:  # In a short log, several passes make the same trial.
            if tuple(runs) in self._tried:
                return False
            self._tried.add(tuple(runs))
        ends_waiting = bool(self.runs) and isinstance(self.runs[-1].event, Tick)
        spare_ticks = length_of(self.runs) - length_of(runs) if ends_waiting else 0
        position = self.goal.reached_at(runs, spare_ticks)
        if position is None:
            return False
        runs = until(merged([*runs, Run(TICK, spare_ticks)]), position)
        if _size(runs) >= _size(self.runs):
            return False
        self._adopt(self.goal, runs)
        return True


def _size(runs: Sequence[Run]) -> tuple[int, int, int]:
    return sum(not isinstance(run.event, Tick) for run in runs), length_of(runs), len(runs)
