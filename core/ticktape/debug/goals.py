"""What a shrunken log must still do: fail in the same way, or reach a state with given values."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from ticktape.debug.examine import examine
from ticktape.debug.other_processes import OtherProcesses
from ticktape.engine import TICK, DataError, GameState
from ticktape.replay.checks import describe
from ticktape.replay.format import Header, Run
from ticktape.replay.paths import look_up
from ticktape.replay.verify import NONDETERMINISTIC, Failure, Verifier

_MOST_BOOKMARKS = 500
_MOST_LOOKS = 300
_SHOWN_LENGTH = 60
_FREE_PATHS = frozenset({"tick", "status", "score"})


class Goal(ABC):
    @abstractmethod
    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        """A position where the goal is met, which may be among `spare_ticks` added at the end."""


class _Folding(Goal):
    """Each trial is much like the last, so it starts from a bookmark in the part they share."""

    def __init__(self, start: Verifier) -> None:
        self._last: Sequence[Run] = ()
        self._bookmarks = [(0, start)]

    @abstractmethod
    def _feed(self, verifier: Verifier, run: Run, length: int) -> bool:
        """Fold `run`, or as much of it as it takes to meet the goal, and say whether it is met."""

    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        length, spacing = sum(run.count for run in runs), len(runs) // _MOST_BOOKMARKS + 1
        first, verifier = self._resume(runs)
        if first == 0 and self._feed(verifier, Run(TICK, 0), length):
            return 0
        for index, run in enumerate([*runs[first:], Run(TICK, spare_ticks)], start=first + 1):
            if self._feed(verifier, run, length):
                return verifier.position
            if verifier.failure or verifier.state is None or verifier.state.finished:
                break
            if index % spacing == 0 and index < len(runs):
                self._bookmarks.append((index, copy(verifier)))
        return None

    def _resume(self, runs: Sequence[Run]) -> tuple[int, Verifier]:
        pairs = enumerate(zip(runs, self._last, strict=False))
        alike = next((n for n, (a, b) in pairs if a is not b and a != b), len(self._last))
        self._last = runs
        while self._bookmarks[-1][0] > max(min(alike, len(runs) - 1), 0):
            self._bookmarks.pop()
        index, verifier = self._bookmarks[-1]
        return index, copy(verifier)


class SameFailure(_Folding):
    def __init__(self, header: Header, failure: Failure) -> None:
        super().__init__(Verifier(header))
        self._failure = failure

    def _feed(self, verifier: Verifier, run: Run, length: int) -> bool:
        verifier.feed(run)
        return self._failure.is_like(verifier.failure)


class SameDeepFailure(Goal):
    """Folds from the start each time, since the states of such a game cannot be kept."""

    def __init__(self, header: Header, failure: Failure, processes: OtherProcesses) -> None:
        self._header, self._failure = header, failure
        self._processes = processes if failure.name == NONDETERMINISTIC else None

    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        found = examine(self._header, enumerate(runs), self._processes).failure
        return found.position if found and self._failure.is_like(found) else None


class Keep(_Folding):
    """`wanted` maps dotted paths into `show --json` to their values."""

    def __init__(self, header: Header, wanted: Mapping[str, Any]) -> None:
        super().__init__(Verifier(header, invariants=False))
        self._game, self._wanted = header.game, wanted
        self._is_free = wanted.keys() <= _FREE_PATHS

    def first_met(self, runs: Sequence[Run]) -> int:
        """Looks at every position. Raises DataError, with what it found, if none will do."""
        verifier = copy(self._bookmarks[0][1])
        if any(self._feed(verifier, run, length=0) for run in (Run(TICK, 0), *runs)):
            return verifier.position
        if verifier.state is None:
            raise DataError("the game fails to start: see `ticktape verify`")
        shown = describe(self._game, verifier.state, verifier.position)
        ends = (
            f"{path} is {json.dumps(look_up(shown, path))[:_SHOWN_LENGTH]}" for path in self._wanted
        )
        raise DataError(f"no position of the log meets --keep; at its end, {' and '.join(ends)}")

    def _feed(self, verifier: Verifier, run: Run, length: int) -> bool:
        # Describing a state costs many ticks, so a long log is looked at only now and then.
        stride = 1 if self._is_free else length // _MOST_LOOKS + 1
        stop = verifier.position + run.count
        while True:
            step = min(stride - verifier.position % stride, stop - verifier.position)
            verifier.feed(Run(run.event, step))
            if verifier.failure or (state := verifier.state) is None:
                return False
            at = verifier.position
            worth_a_look = at % stride == 0 or at == length or state.finished
            if worth_a_look and self._holds(state, at):
                return True
            if at == stop or state.finished:
                return False

    def _holds(self, state: GameState, at: int) -> bool:
        if self._is_free:
            return all(getattr(state, path) == value for path, value in self._wanted.items())
        shown = describe(self._game, state, at)
        try:
            return all(look_up(shown, path) == value for path, value in self._wanted.items())
        except DataError:
            return False
