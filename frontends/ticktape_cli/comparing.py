"""`ticktape diff`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

import attrs
import typer

from ticktape.engine import DataError, JsonObject
from ticktape.engine.game import event_to_json
from ticktape.replay.format import clock_text
from ticktape.replay.log import Log
from ticktape.replay.paths import Change
from ticktape.replay.public import Replay
from ticktape.replay.reader import open_replay
from ticktape.replay.sources import STANDARD_INPUT
from ticktape_cli.change_text import change_lines, side_by_side
from ticktape_cli.failures import event_text, label_of
from ticktape_cli.options import JsonOption, load_log
from ticktape_cli.output import EXIT_FAILED, progress_bar, say, say_json, warn

if TYPE_CHECKING:
    from ticktape.debug.diff import Difference


def diff(
    a: Annotated[str, typer.Argument(metavar="A")],
    b: Annotated[str | None, typer.Argument(metavar="[B]")] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="PYTHON", help="Run A in that installation too, in place of B."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find where two replays part, or where two versions of a game do."""
    if b is not None and against is None:
        differs = _two_logs(a, b, as_json)
    elif b is None and against is not None:
        differs = _two_installations(a, against, as_json)
    else:
        raise DataError("diff takes two logs, or one log and --against PYTHON")
    raise typer.Exit(EXIT_FAILED if differs else 0)


def _two_logs(a: str, b: str, as_json: bool) -> bool:
    from ticktape.debug.diff import compare

    if a == b == STANDARD_INPUT:
        raise DataError("only one of the two logs can come from standard input")
    first = load_log(a)
    difference = compare(first, load_log(b))
    if as_json:
        say_json(_as_json(difference))
    elif difference:
        say("\n".join([f"A: {label_of(a)}", f"B: {label_of(b)}", *_lines(difference, first)]))
    else:
        say(f"The logs are the same: {first.length} events.")
    return bool(difference)


def _two_installations(file: str, python: str, as_json: bool) -> bool:
    from ticktape.debug.against import first_parting

    with open_replay(file) as reader:
        log = Replay.read(reader)
    warn(log.source, log.warnings)
    with progress_bar() as bar:
        task = bar.add_task("Comparing", total=log.length)
        parting = first_parting(
            log, reader.header_text, python, lambda at: bar.update(task, completed=at)
        )
    event = log.event_at(parting.at) if parting and parting.at else None
    if as_json:
        changes = {one.path: [one.a, one.b] for one in parting.changes} if parting else {}
        where = {"at": parting and parting.at, "event": event and event_to_json(event)}
        say_json({"same": not parting, **where, "changes": changes})
    elif parting:
        cause = f"after {event_text(event)}" if event else "from the start"
        heading = f"The games first differ at {_moment(log, parting.at, parting.at)}, {cause}:"
        say("\n".join(_section(heading, parting.changes, "there", "here")))
    else:
        say(f"The game is the same here and there: {log.length} events.")
    return bool(parting)


def _as_json(difference: "Difference") -> JsonObject:
    data = {"same": not difference, **attrs.asdict(difference)}
    if fork := difference.fork:
        data["fork"] |= {
            "a": fork.a and event_to_json(fork.a),
            "b": fork.b and event_to_json(fork.b),
        }
    return data


def _lines(difference: "Difference", log: Log) -> Iterator[str]:
    if difference.header:
        yield from _section("The headers differ:", difference.header)
    if difference.start:
        yield from _section("The states differ from the start:", difference.start)
    if drift := difference.drift:
        yield f"After the same events, the checks stored at position {drift.position} differ in:"
        yield f"  {', '.join(drift.parts)}"
    if fork := difference.fork:
        yield f"Events first differ at {_moment(log, fork.position, fork.position - 1)}:"
        for side, event in ("A", fork.a), ("B", fork.b):
            yield f"  {side}: {event_text(event) if event else 'the log has ended'}"
        heading = "The states there differ:" if fork.state else "The states there are the same."
        yield from _section(heading, fork.state)


def _moment(log: Log, position: int, timed_at: int) -> str:
    tick = log.ticks_at(timed_at)
    time = clock_text(tick, log.header.game.ticks_per_s)
    return f"position {position}, game time {time} (tick {tick})"


def _section(heading: str, changes: Sequence[Change], a: str = "A", b: str = "B") -> list[str]:
    return [heading, *(f"  {line}" for line in change_lines(changes, partial(side_by_side, a, b)))]
