"""A stretch of a racer's log as it travels: a number is that many ticks, and an object an event."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

from ticktape.engine import TICK, AnyGame, Between, DataError, Tick, from_json
from ticktape.engine.game import SENDER_KEY, event_to_json
from ticktape.replay.format import MAX_EVENTS, Run
from ticktape.replay.log import Log

_COUNT: Any = Annotated[int, Between(1, MAX_EVENTS)]
_BATCH_BYTES = 8 * 1024
"""Well within the largest message that a server takes."""


def batch_of(log: Log, start: int) -> tuple[tuple[Any, ...], int]:
    """As many steps from position `start` as fit in a message, and the position after them."""
    steps: list[Any] = []
    size, at = 0, start
    for event in log.events(start):
        if not isinstance(event, Tick):
            step = event_to_json(event)
            size += len(json.dumps(step))
            if steps and size > _BATCH_BYTES:
                break
            steps.append(step)
        elif steps and isinstance(steps[-1], int):
            steps[-1] += 1
        else:
            steps.append(1)
        at += 1
    return tuple(steps), at


def runs_of(game: AnyGame, steps: Iterable[Any]) -> list[Run]:
    """Raises DataError."""
    return [_run(game, step) for step in steps]


def ticks_in(steps: Iterable[Any]) -> int:
    return sum(step for step in steps if isinstance(step, int))


def length_of(steps: Iterable[Any]) -> int:
    return sum(step if isinstance(step, int) else 1 for step in steps)


def _run(game: AnyGame, step: Any) -> Run:
    if not isinstance(step, dict):
        return Run(TICK, from_json(step, _COUNT))
    event = game.read_event({key: step[key] for key in step if key != SENDER_KEY})
    if isinstance(event, Tick):
        raise DataError("in a race, ticks are sent as their count")
    return Run(event)
