"""Explores a game on every core, until something goes wrong or the time is up."""

import signal
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection

import attrs

from ticktape.debug.examine import disagreement
from ticktape.debug.explorer import Outing, outings
from ticktape.debug.other_processes import OtherProcesses
from ticktape.debug.stretches import until
from ticktape.engine import AnyGame, JsonObject
from ticktape.replay.log import Log
from ticktape.replay.writer import encode

_HEAD_START_S = 1.0
_TELL_EVERY_S = 0.2
_RERUN_EVENTS = 2000
_RERUN_OF_PLAY_S = 0.2
_RERUN_MARGIN_S = 3.0
_FIRST_RERUNS_S = 1.0
_SHARE_OF_RERUNS = 0.08


@attrs.frozen
class Tally:
    """`failing` is a log that went wrong, and `headline` says how."""

    games: int = 0
    events: int = 0
    failing: bytes = b""
    headline: str = ""

    def __add__(self, other: "Tally") -> "Tally":
        found = self if self.failing else other
        return attrs.evolve(
            found, games=self.games + other.games, events=self.events + other.events
        )


def fuzz(
    game: AnyGame, fixed: JsonObject, seed: int, seconds: float, cores: int
) -> Iterator[Tally]:
    """The tally so far, again and again. It ends with the first failure.

    The other cores join a little later, so an easy failure is the same one in every run.
    """
    began, total = time.monotonic(), Tally()
    pipes: list[Connection] = []
    with ExitStack() as exits:
        own = _compared_between_processes(game, fixed, f"{seed} 0", seconds)
        exits.callback(own.close)
        for tally in own:
            total += tally
            if len(pipes) < cores - 1 and (spent := time.monotonic() - began) > _HEAD_START_S:
                for core in range(1, cores):
                    pipes.append(_helper(exits, game, fixed, f"{seed} {core}", seconds - spent))
            for pipe in pipes:
                with suppress(EOFError, OSError):
                    while pipe.poll():
                        total += pipe.recv()
            yield total
            if total.failing:
                return


def _helper(exits: ExitStack, *task: object) -> Connection:
    context = get_context("spawn")  # Forking is unsafe beside a progress bar's thread.
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_help, args=(theirs, *task), daemon=True)
    with theirs:
        process.start()
    for step in ours.close, process.join, process.kill:
        exits.callback(step)
    return ours


def _help(pipe: Connection, game: AnyGame, fixed: JsonObject, seed: str, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    told_at, untold = time.monotonic(), Tally()
    deadline = told_at + seconds
    with suppress(BrokenPipeError):
        for outing in outings(game, fixed, seed, lambda: time.monotonic() >= deadline):
            untold += _tally_of(outing)
            if untold.failing or time.monotonic() > told_at + _TELL_EVERY_S:
                pipe.send(untold)
                told_at, untold = time.monotonic(), Tally()


def _compared_between_processes(
    game: AnyGame, fixed: JsonObject, seed: str, seconds: float
) -> Generator[Tally, None, None]:
    """A rerun digests each state in three processes, so only a few outings get one."""
    began, events = time.monotonic(), 0
    reruns_s: list[float] = []
    deadline, first_call = began + seconds, began + min(_HEAD_START_S, seconds / 4)
    last_call = deadline - min(_RERUN_MARGIN_S, seconds / 2)
    with OtherProcesses(game) as processes:
        for outing in outings(game, fixed, seed, lambda: time.monotonic() >= deadline):
            events, now = events + outing.events, time.monotonic()
            yield _tally_of(outing)
            # The first one starts the processes.
            is_due = sum(reruns_s[1:]) < _FIRST_RERUNS_S + _SHARE_OF_RERUNS * (now - began)
            if is_due and first_call < now < last_call:
                affordable = int(_RERUN_OF_PLAY_S * events / (now - began)) // outing.end.cost
                whole = outing.end.log()
                log = Log(whole.header, until(whole.runs, min(affordable, _RERUN_EVENTS)))
                if failure := disagreement(log, processes):
                    yield _tally_of(Outing(outing.end, 0, False, failure))
                reruns_s.append(time.monotonic() - now)


def _tally_of(outing: Outing) -> Tally:
    if outing.failure is None:
        return Tally(outing.is_new_game, outing.events)
    log = outing.end.log()
    failing = encode(log.header, log.runs)
    return Tally(outing.is_new_game, outing.events, failing, outing.failure.headline)
