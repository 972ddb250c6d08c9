"""Shrinks a log to a smallest one that fails in the same way, or reaches the same values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from ticktape.debug.budget import Budget, OutOfTimeError
from ticktape.debug.examine import FIRST_ENTRY_LINE, examine
from ticktape.debug.goals import Goal, Keep, SameDeepFailure, SameFailure
from ticktape.debug.other_processes import OtherProcesses
from ticktape.debug.shrinker import Shrinker
from ticktape.debug.simpler_settings import SimplerSettings
from ticktape.debug.stretches import length_of, until
from ticktape.engine import DataError
from ticktape.replay.format import Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.verify import Failure, Verifier

HANDFUL = 10
"""A log of no more lines than this, with its header, keeps its settings."""
_FOLDS_BEFORE_SETTINGS = 2
_FOLDS_FOR_SETTINGS = 12
_FREE_EVENTS = 3000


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
    same_settings: bool = False,
    out_of_time: Callable[[], bool] = lambda: False,
    progress: Callable[[Sequence[Run]], None] = lambda runs: None,
) -> Minimal:
    """Keep the log's failure, or else the values `keep`. Raises DataError if it has neither."""
    header, runs, budget = log.header, merged(log.runs), Budget(out_of_time)

    def shrunk(goal_under: Callable[[Header], Goal], position: int) -> Minimal:
        shrinker, complete = Shrinker(goal_under(header), until(runs, position), progress), True
        try:
            if same_settings:
                shrinker.shrink()
            else:
                _shrink_with_settings(shrinker, SimplerSettings(shrinker, goal_under), budget)
        except OutOfTimeError:
            complete = False
        return Minimal(Log(shrinker.goal.header, shrinker.runs), complete)

    if keep:
        keeping = partial(Keep, budget=budget, wanted=keep)
        return shrunk(keeping, keeping(header).first_met(runs))
    if failure := _plain_failure(header, runs):
        for hasty in True, False:
            failing = partial(SameFailure, budget=budget, failure=failure, hasty=hasty)
            found = shrunk(failing, failure.position)
            if failure.is_like(again := _plain_failure(found.log.header, found.log.runs)):
                return attrs.evolve(found, failure=again)
    # An impure game can fool the kept states. It is then shrunk for being impure.
    with OtherProcesses(header.game) as processes:
        failure = examine(header, enumerate(runs), processes).failure
        if failure is None:
            raise DataError(
                "its events make nothing fail, so say what to keep with --keep PATH=VALUE "
                "(a stored check cannot be kept: it holds only for the whole log)"
            )
        deeply = partial(SameDeepFailure, budget=budget, failure=failure, processes=processes)
        found = shrunk(deeply, failure.position)
        numbered = enumerate(found.log.runs, FIRST_ENTRY_LINE)
        again = examine(found.log.header, numbered, processes).failure
        return attrs.evolve(found, failure=again or failure, deep=True)


def _shrink_with_settings(shrinker: Shrinker, settings: SimplerSettings, budget: Budget) -> None:
    """Where a player must stay alive, few events can go and each trial is a whole game."""
    length = length_of(shrinker.runs) + _FREE_EVENTS
    with budget.at_most(_FOLDS_BEFORE_SETTINGS * length):
        shrinker.shrink()
    if len(shrinker.runs) >= HANDFUL:
        with budget.at_most(_FOLDS_FOR_SETTINGS * length):
            settings.spare_the_player()
    shrinker.shrink()
    if len(shrinker.runs) >= HANDFUL and settings.lessen():
        shrinker.shrink()
    if settings.restore():
        shrinker.shrink()


def _plain_failure(header: Header, runs: Sequence[Run]) -> Failure | None:
    verifier = Verifier(header)
    for line, run in enumerate(runs, FIRST_ENTRY_LINE):
        verifier.feed(run, line)
    return verifier.failure
