"""What a shrunken log must still do: fail in the same way, or reach a state with given values."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import attrs

from ticktape.debug.budget import Budget
from ticktape.debug.examine import examine
from ticktape.debug.other_processes import OtherProcesses
from ticktape.debug.stretches import length_of, pieces_after, shared_length
from ticktape.engine import TICK, DataError, GameState
from ticktape.replay.checks import describe
from ticktape.replay.format import Header, Run, merged
from ticktape.replay.paths import brief, is_same, look_up, value_at
from ticktape.replay.verify import NONDETERMINISTIC, Failure, Verifier

_MOST_KEPT_STATES = 200
_LEAST_SPACING = 16
_MOST_LOOKS = 300
_FREE_PATHS = frozenset({"tick", "status", "score"})


class Goal(ABC):
    """`last_state` is where the last trial stopped, whether it met the goal or not."""

    last_state: GameState | None = None

    def __init__(self, header: Header, budget: Budget) -> None:
        self.header, self._budget = header, budget
        self._best: Sequence[Run] = ()

    @abstractmethod
    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        """A position where the goal is met, which may be among `spare_ticks` added at the end."""

    def follow(self, best: Sequence[Run]) -> None:
        """The trials to come are made from `best`."""
        self._best = best


class _Folding(Goal):
    """A trial starts from the last state that is kept of the part it shares with the best log."""

    def __init__(self, header: Header, budget: Budget, start: Verifier) -> None:
        super().__init__(header, budget)
        self._kept = [start]
        self._last_trial: tuple[Sequence[Run], list[Verifier]] = ((), [start])

    @abstractmethod
    def _feed(self, verifier: Verifier, run: Run, length: int) -> bool:
        """Fold `run`, or as much of it as it takes to meet the goal, and say whether it is met."""

    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        length, runs = length_of(runs), merged([*runs, Run(TICK, spare_ticks)])
        shared = shared_length(self._best, runs)
        kept = _up_to(self._kept, min(shared, length - 1))
        self._last_trial = runs, kept
        try:
            return self._fold(runs, length, kept)
        finally:
            self._kept = max(self._kept, _up_to(kept, shared), key=len)

    def follow(self, best: Sequence[Run]) -> None:
        super().follow(best)
        runs, kept = self._last_trial
        self._kept = _up_to(kept, shared_length(best, runs))

    def _fold(self, runs: Sequence[Run], length: int, kept: list[Verifier]) -> int | None:
        verifier, spacing = copy(kept[-1]), length // _MOST_KEPT_STATES + _LEAST_SPACING
        for run in (Run(TICK, 0), *pieces_after(runs, verifier.position, spacing)):
            self._budget.spend(run.count)
            is_met = self._feed(verifier, run, length)
            self.last_state = state = verifier.state
            if is_met:
                return verifier.position
            if verifier.failure or state is None or state.finished:
                break
            if verifier.position >= kept[-1].position + spacing:
                kept.append(copy(verifier))
        return None


def _up_to(kept: list[Verifier], position: int) -> list[Verifier]:
    return [one for one in kept if one.position <= max(position, 0)]


class SameFailure(_Folding):
    """If it is `hasty`, trials skip the invariants that held, and so may pass over a failure."""

    def __init__(self, header: Header, budget: Budget, failure: Failure, hasty: bool) -> None:
        game = header.game
        if hasty:
            blamed = (one for one in game.invariants if one.__name__ == failure.name)
            game = attrs.evolve(game, invariants=tuple(blamed))
        super().__init__(header, budget, Verifier(attrs.evolve(header, game=game)))
        self._failure = failure

    def _feed(self, verifier: Verifier, run: Run, length: int) -> bool:
        verifier.feed(run)
        return self._failure.is_like(verifier.failure)


class SameDeepFailure(Goal):
    """Folds from the start each time, since the states of such a game cannot be kept."""

    def __init__(
        self, header: Header, budget: Budget, failure: Failure, processes: OtherProcesses
    ) -> None:
        super().__init__(header, budget)
        self._failure = failure
        self._processes = processes if failure.name == NONDETERMINISTIC else None

    def reached_at(self, runs: Sequence[Run], spare_ticks: int = 0) -> int | None:
        self._budget.spend(length_of(runs))
        verdict = examine(self.header, enumerate(runs), self._processes)
        self.last_state, found = verdict.state, verdict.failure
        return found.position if found and self._failure.is_like(found) else None


class Keep(_Folding):
    """`wanted` maps dotted paths into `show --json` to their values."""

    def __init__(self, header: Header, budget: Budget, wanted: Mapping[str, Any]) -> None:
        super().__init__(header, budget, Verifier(header, invariants=False))
        self._wanted = wanted
        self._is_free = wanted.keys() <= _FREE_PATHS

    def first_met(self, runs: Sequence[Run]) -> int:
        """Looks at every position. Raises DataError, with what it found, if none will do."""
        verifier = copy(self._kept[0])
        if any(self._feed(verifier, run, length=0) for run in (Run(TICK, 0), *runs)):
            return verifier.position
        if verifier.state is None:
            raise DataError("the game fails to start: see `ticktape verify`")
        shown = describe(self.header.game, verifier.state, verifier.position)
        ends = (f"{path} is {brief(look_up(shown, path))}" for path in self._wanted)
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
        game, wanted = self.header.game, self._wanted
        return all(is_same(value_at(game, state, at, path), wanted[path]) for path in wanted)
