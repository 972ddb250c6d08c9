"""Re-runs logs for `OtherProcesses`. It imports no game until its clocks are set wrong."""

import os
import pickle
import runpy
import sys
import time
import zlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Any

_SKEW_S = 40_000_003.217


def serve() -> None:
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr  # A game that prints must not garble the answers.
    sys.path[:], number, whereabouts = pickle.load(questions)
    _skew_clocks(number * _SKEW_S)
    game = whereabouts and _load(*whereabouts)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            log, position = pickle.load(questions)
            checks = _checks(log, game)
            if position is None:
                answer: object = array("I", (zlib.crc32(repr(parts).encode()) for parts in checks))
            else:
                answer = next(islice(checks, position, None), {})
            pickle.dump(answer, answers)
            answers.flush()


def _skew_clocks(seconds: float) -> None:
    def skewed(clock: Callable[[], float], skew: float) -> Callable[[], float]:
        return lambda: clock() + skew

    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, skewed(getattr(time, name), seconds))
        setattr(time, f"{name}_ns", skewed(getattr(time, f"{name}_ns"), int(seconds * 1e9)))


def _load(module: str, file: str, variable: str) -> Any:
    try:
        return getattr(import_module(module), variable)
    except (ImportError, AttributeError):  # A script, or a test that pytest loaded by its path.
        return runpy.run_path(file)[variable]


def _checks(data: bytes, game: Any) -> Iterator[dict[str, str | int]]:
    """The digests of the state at each position, until the game ends or raises."""
    from ticktape.replay.checks import check_of
    from ticktape.replay.log import Log

    log = Log.parse(data, game=game)
    game, events = log.header.game, log.events()
    try:
        state = log.header.start()
        while True:
            yield dict(sorted(check_of(game, state, 0).parts.items()))
            if state.finished or (event := next(events, None)) is None:
                return
            state = game.apply(state, event)
    except Exception as error:
        yield {"the exception raised": type(error).__name__}


if __name__ == "__main__":
    serve()
