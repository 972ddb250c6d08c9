"""`ticktape diff`."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import attrs
import typer

from ticktape.engine import DataError, JsonObject
from ticktape.engine.game import event_to_json
from ticktape.replay.format import clock_text
from ticktape.replay.log import Log
from ticktape.replay.paths import Change, brief
from ticktape.replay.sources import STANDARD_INPUT
from ticktape_cli.failures import event_text, label_of
from ticktape_cli.options import JsonOption, load_log
from ticktape_cli.output import EXIT_FAILED, say, say_json

if TYPE_CHECKING:
    from ticktape.debug.diff import Difference

_VALUE_LENGTH = 70
_CHANGES_OF_A_FIELD = 4


def diff(
    a: Annotated[str, typer.Argument(metavar="A")],
    b: Annotated[str, typer.Argument(metavar="B")],
    as_json: JsonOption = False,
) -> None:
    """Find where two replays part. Notes and `meta` make no difference."""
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
    raise typer.Exit(EXIT_FAILED if difference else 0)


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
        tick = log.ticks_at(fork.position - 1)
        time = clock_text(tick, log.header.game.ticks_per_s)
        yield f"Events first differ at position {fork.position}, game time {time} (tick {tick}):"
        for side, event in ("A", fork.a), ("B", fork.b):
            yield f"  {side}: {event_text(event) if event else 'the log has ended'}"
        heading = "The states there differ:" if fork.state else "The states there are the same."
        yield from _section(heading, fork.state)


def _section(heading: str, changes: Sequence[Change]) -> Iterator[str]:
    yield heading
    by_field: dict[str, list[Change]] = {}
    for change in changes:
        by_field.setdefault(".".join(change.path.split(".")[:2]), []).append(change)
    for field, found in by_field.items():
        yield from (f"  {one.path}: {_sides(one.a, one.b)}" for one in found[:_CHANGES_OF_A_FIELD])
        if more := found[_CHANGES_OF_A_FIELD:]:
            yield f"  {field}: {len(more)} more (see --json)"


def _sides(a: Any, b: Any) -> str:
    if isinstance(a, list) and isinstance(b, list) and len(json.dumps(a)) > _VALUE_LENGTH:
        only_a, only_b = _lacking(a, b), _lacking(b, a)
        if only_a or only_b:
            return f"only A has {brief(only_a)}, only B has {brief(only_b)}"
    return f"A {brief(a)}, B {brief(b)}"


def _lacking(items: list[Any], others: list[Any]) -> list[Any]:
    known = set(map(json.dumps, others))
    return [item for item in items if json.dumps(item) not in known]
