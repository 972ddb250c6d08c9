"""`ticktape trace`."""

from typing import Annotated

import typer

from ticktape.debug.trace import Step, Tracer
from ticktape.engine import DataError
from ticktape.engine.game import event_to_json
from ticktape.play.inspection import event_text
from ticktape.replay.checks import describe
from ticktape.replay.format import MAX_EVENTS, clock_text
from ticktape.replay.paths import look_up
from ticktape.replay.reader import open_replay
from ticktape_cli.change_text import change_lines, over_time
from ticktape_cli.failures import failure_text
from ticktape_cli.options import FileArgument, JsonOption, Rules, RulesOption
from ticktape_cli.output import EXIT_FAILED, complain, say, say_json, warn


def trace(
    file: FileArgument,
    first: Annotated[
        int, typer.Option("--from", min=0, metavar="N", help="The first position to tell of.")
    ] = 0,
    last: Annotated[
        int | None, typer.Option("--to", min=0, metavar="N", help="The last. Default: the end.")
    ] = None,
    watch: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Tell only of this value of `show --json`."),
    ] = None,
    as_json: JsonOption = False,
    rules: RulesOption = Rules.RECORDED,
) -> None:
    """Print what each event changed."""
    if last is not None and first > last:
        raise DataError(f"--from {first} is past --to {last}")
    with open_replay(file, latest_rules=rules is Rules.LATEST) as reader:
        game, tracer = reader.header.game, Tracer(reader.header, watch or ())
        for step in tracer.steps(reader, first, MAX_EVENTS if last is None else last):
            _print(step, game.ticks_per_s, as_json)
    warn(reader.source, reader.warnings)
    folder = tracer.folder
    if folder.failure or folder.state is None:
        assert folder.failure is not None
        complain(failure_text(file, game, folder.failure, rules))
        raise typer.Exit(EXIT_FAILED)
    if first > folder.position:
        cause = f"--from {first} is past the end: the last position is {folder.position}"
        raise DataError(f"{reader.source}: {cause}")
    for path in sorted(tracer.never_seen):
        look_up(describe(game, folder.state, folder.position), path)  # It says what is wrong.


def _print(step: Step, ticks_per_s: int, as_json: bool) -> None:
    if as_json:
        changes = {change.path: [change.a, change.b] for change in step.changes}
        say_json({"at": step.at, "event": event_to_json(step.event), "changes": changes})
        return
    heading = f"{step.at} ({clock_text(step.tick, ticks_per_s)}) {event_text(step.event)}"
    lines = list(change_lines(step.changes, over_time))
    say(f"{heading}: {lines[0]}" if len(lines) == 1 else "\n  ".join([f"{heading}:", *lines]))
