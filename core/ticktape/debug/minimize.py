"""Shrinks a log by delta debugging, until no event can go and no wait can be shorter."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import attrs

from ticktape.debug.examine import FIRST_ENTRY_LINE, examine
from ticktape.debug.goals import Goal, Keep, SameDeepFailure, SameFailure
from ticktape.debug.other_processes import OtherProcesses
from ticktape.engine import TICK, DataError, Tick
from ticktape.replay.format import Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.verify import Failure, Verifier

_WINDOWS = (1, 2, 3, 4, 6)
_MOST_RUNS_TO_PAIR = 40


@attrs.frozen
class Minimal:
    """`failure` is what the new log shows, to `verify --deep` only if `deep` is set."""

    log: Log
    complete: bool
    failure: Failure | None = None
    deep: bool = False


def minimize(
    log: Log,
    keep: Mapping[str, Any] | None = None,
    *,
    out_of_time: Callable[[], bool] = lambda: False,
    progress: Callable[[Sequence[Run]], None] = lambda runs: None,
) -> Minimal:
    """Keep the log's failure, or else the values `keep`. Raises DataError if it has neither."""
    header, runs = log.header, merged(log.runs)

    def shrunk(goal: Goal, position: int) -> tuple[Log, bool]:
        shrinker = _Shrinker(goal, _until(runs, position), out_of_time, progress)
        complete = shrinker.shrink()
        return Log(header, shrinker.runs), complete

    if keep:
        goal = Keep(header, keep)
        return Minimal(*shrunk(goal, goal.first_met(runs)))
    if failure := _plain_failure(header, runs):
        small, complete = shrunk(SameFailure(header, failure), failure.position)
        # An impure game can fool the bookmarks. It is then shrunk for being impure.
        if failure.is_like(again := _plain_failure(header, small.runs)):
            return Minimal(small, complete, again)
    with OtherProcesses(header.game) as processes:
        failure = examine(header, enumerate(runs), processes).failure
        if failure is None:
            raise DataError(
                "its events make nothing fail, so say what to keep with --keep PATH=VALUE "
                "(a stored check cannot be kept: it holds only for the whole log)"
            )
        small, complete = shrunk(SameDeepFailure(header, failure, processes), failure.position)
        again = examine(header, enumerate(small.runs, FIRST_ENTRY_LINE), processes).failure
        return Minimal(small, complete, again or failure, deep=True)


class _OutOfTimeError(Exception):
    pass


class _Shrinker:
    def __init__(
        self,
        goal: Goal,
        runs: list[Run],
        out_of_time: Callable[[], bool],
        progress: Callable[[Sequence[Run]], None],
    ) -> None:
        self.runs = runs
        self._goal, self._out_of_time, self._progress = goal, out_of_time, progress

    def shrink(self) -> bool:
        """Returns False if time ran out first. A costly pass waits until the cheap ones fail."""
        passes = (self._drop_kinds, self._drop_stretches, self._shorten_waits, self._drop_groups)
        try:
            while any(shrink() for shrink in passes):
                pass
        except _OutOfTimeError:
            return False
        return True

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
        if self._out_of_time():
            raise _OutOfTimeError
        runs = merged(runs)
        ends_waiting = bool(self.runs) and isinstance(self.runs[-1].event, Tick)
        spare_ticks = _length(self.runs) - _length(runs) if ends_waiting else 0
        position = self._goal.reached_at(runs, spare_ticks)
        if position is None:
            return False
        runs = _until(merged([*runs, Run(TICK, spare_ticks)]), position)
        if _size(runs) >= _size(self.runs):
            return False
        self.runs = runs
        self._progress(runs)
        return True


def _plain_failure(header: Header, runs: Sequence[Run]) -> Failure | None:
    verifier = Verifier(header)
    for line, run in enumerate(runs, FIRST_ENTRY_LINE):
        verifier.feed(run, line)
    return verifier.failure


def _length(runs: Sequence[Run]) -> int:
    return sum(run.count for run in runs)


def _size(runs: Sequence[Run]) -> tuple[int, int, int]:
    return sum(not isinstance(run.event, Tick) for run in runs), _length(runs), len(runs)


def _until(runs: Sequence[Run], position: int) -> list[Run]:
    kept = []
    for run in runs:
        if position <= 0:
            break
        kept.append(run if run.count <= position else Run(run.event, position))
        position -= run.count
    return kept
