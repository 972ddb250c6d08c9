"""Runs one log in several other processes, each with its own hash order, clock and time zone."""

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self

from ticktape.engine import AnyGame, DataError
from ticktape.engine.registry import GAMES

_TIME_ZONES = ("AAA+11", "BBB-02:17", "CCC-13")
_WORKER = Path(__file__).with_name("rerun_worker.py")


class OtherProcesses:
    """The processes start when first needed, and serve until the `with` block ends."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._processes: list[subprocess.Popen[bytes]] = []
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        with suppress(BrokenPipeError):
            self._exits.close()

    def first_difference(self, log: bytes) -> tuple[int, tuple[str, ...]] | None:
        """The first position at which the processes disagree, and the parts that differ there."""
        traces = self._ask((log, None))
        if all(trace == traces[0] for trace in traces):
            return None
        agreed = next(at for at, step in enumerate(zip_longest(*traces)) if len(set(step)) > 1)
        states = self._ask((log, agreed))
        names = dict.fromkeys(name for state in states for name in state)
        return agreed, tuple(n for n in names if len({state.get(n) for state in states}) > 1)

    def _ask(self, question: object) -> list[Any]:
        try:
            if not self._processes:
                self._start()
            for process in self._processes:
                _tell(process, question)
            return [pickle.load(process.stdout) for process in self._processes if process.stdout]
        except (EOFError, OSError) as error:
            raise DataError(f"{self._game.name} could not be run in another process") from error

    def _start(self) -> None:
        whereabouts = _whereabouts(self._game)
        for number, zone in enumerate(_TIME_ZONES, start=1):
            process = subprocess.Popen(
                [sys.executable, "-P", str(_WORKER)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONHASHSEED": str(number), "TZ": zone},
            )
            self._processes.append(self._exits.enter_context(process))
            _tell(process, (sys.path, number, whereabouts))


def _tell(process: subprocess.Popen[bytes], message: object) -> None:
    assert process.stdin is not None
    pickle.dump(message, process.stdin)
    process.stdin.flush()


def _whereabouts(game: AnyGame) -> tuple[str, str, str] | None:
    """The module, its file and the variable that hold a game, unless it is an installed one."""
    with suppress(DataError):
        if GAMES.get(game.name).under_rules(game.rules) is game:
            return None
    # A module moves to the end of `sys.modules` once it has run, so the first is the game's own.
    for module_name, module in list(sys.modules.items()):
        variables = getattr(module, "__dict__", {})
        for name, value in list(variables.items()):
            if value is game and variables.get("__file__"):
                return module_name, variables["__file__"], name
    raise DataError(f"to run in another process, {game.name} must be a variable of some module")
