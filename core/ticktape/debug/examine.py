"""`verify --deep`: all that a log can show to be wrong with a game, at the event where it shows."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from ticktape.debug.audit import audited, show
from ticktape.debug.other_processes import OtherProcesses
from ticktape.engine import AnyGame, Bot, GameState
from ticktape.engine.game import event_to_json
from ticktape.replay.format import Entry, Header, Run
from ticktape.replay.log import Log
from ticktape.replay.verify import (
    NONDETERMINISTIC,
    Failure,
    FailureKind,
    Verdict,
    Verifier,
    with_traceback,
)
from ticktape.replay.writer import encode

FIRST_ENTRY_LINE = 2


def examine(
    header: Header,
    numbered: Iterable[tuple[int, Entry]],
    processes: OtherProcesses | None,
    progress: Callable[[int], None] | None = None,
) -> Verdict:
    """Verify and audit a log, ask the bots for a move at its end, and re-run it in `processes`."""
    verifier, runs, lines = Verifier(attrs.evolve(header, game=audited(header.game))), [], [1]

    def remembered() -> Iterator[tuple[int, Entry]]:
        for line, entry in numbered:
            if isinstance(entry, Run) and not verifier.failure:
                runs.append(entry)
                lines.append(line)
            yield line, entry

    verifier.feed_all(remembered(), progress)
    verdict = attrs.evolve(verifier.verdict(), header=header)
    failure = verdict.failure
    # A stored check that fails is a symptom: other processes may find its earlier cause.
    if processes and (failure is None or failure.kind is FailureKind.CHECK):
        failure = disagreement(Log(header, runs), processes, lines) or failure
    if failure is None and verdict.state:
        end = header.game, verdict.state, verdict.position, lines[-1]
        failure = show_failure(*end) or bot_failure(*end)
    return attrs.evolve(verdict, failure=failure)


def disagreement(
    log: Log, processes: OtherProcesses, lines: list[int] | None = None
) -> Failure | None:
    """`lines` are those of the header and of each run, if the log came from a file."""
    found = processes.first_difference(encode(log.header, log.runs))
    if found is None:
        return None
    position, parts = found
    index = log.run_at(position) + 1
    return Failure(
        kind=FailureKind.PURITY,
        name=NONDETERMINISTIC,
        message=f"processes with other hash orders and clocks differ in {', '.join(parts)}",
        position=position,
        tick=log.ticks_at(position),
        line=lines[index] if lines else index + 1,
        event=log.event_at(position) if position else None,
        parts=parts,
    )


def show_failure(game: AnyGame, state: GameState, position: int, line: int) -> Failure | None:
    try:
        show(game, state)
    except Exception as error:
        failure = Failure(
            kind=FailureKind.EXCEPTION,
            name=type(error).__name__,
            message=str(error),
            position=position,
            tick=state.tick,
            line=line,
        )
        return with_traceback(failure, error)
    return None


def bot_failure(game: AnyGame, state: GameState, position: int, line: int) -> Failure | None:
    """Ask every bot for each seat's move."""
    seats = [] if state.finished else [n for n, seat in enumerate(game.seats(state)) if seat.active]
    for bot in game.bots:
        try:
            for seat in seats:
                _try_bot(game, bot, game.seen_by(state, seat), seat)
        except Exception as error:
            failure = Failure(
                kind=FailureKind.BOT,
                name=bot.name,
                message=f"{type(error).__name__}: {error}",
                position=position,
                tick=state.tick,
                line=line,
            )
            return with_traceback(failure, error)
    return None


def _try_bot(game: AnyGame, bot: Bot[Any], view: GameState, seat: int) -> None:
    move = tuple(bot.move(view, seat))
    if tuple(bot.move(view, seat)) != move:
        raise ValueError("it gave two moves for the same view")
    for event in move:
        if game.read_event(event_to_json(event)) != event:
            raise ValueError(f"{event} would not read back from a file")
