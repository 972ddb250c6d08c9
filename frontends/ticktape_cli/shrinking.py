"""`minimize` and `fuzz`: both write a small log with no checks, ready to be a regression test."""

import json
import os
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import attrs
import typer

from ticktape.engine import DataError, JsonObject, to_json
from ticktape.engine.registry import GAMES
from ticktape.play.cores import usable_cores
from ticktape.replay.files import unused_path
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.paths import changes
from ticktape.replay.privacy import anonymous
from ticktape.replay.writer import encode
from ticktape_cli.change_text import change_lines, over_time
from ticktape_cli.failures import failure_text
from ticktape_cli.options import (
    FileArgument,
    GameArgument,
    LimitOption,
    OutOption,
    SeedOption,
    SetOption,
    load_log,
    loose_json,
    split_assignment,
    written_settings,
)
from ticktape_cli.output import EXIT_FAILED, complain, progress_bar, say, write_replay
from ticktape_cli.quoting import command_line

if TYPE_CHECKING:
    from ticktape.debug.minimize import Minimal

SHRINK_LIMIT_S = 50
_WHY_LENGTH = 300


def minimize(
    file: FileArgument,
    out: OutOption,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUE", help="Keep this value of `show --json`, not a failure."),
    ] = None,
    expect: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUE", help="The right value. The result fails without it."),
    ] = None,
    limit_s: LimitOption = SHRINK_LIMIT_S,
) -> None:
    """Shrink a replay to a smallest one that fails in the same way."""
    from ticktape.debug.wrong_values import with_expectation, wrong_values

    wanted, expected = _values(keep, "--keep"), _values(expect, "--expect")
    log = load_log(file)
    holders = (Path(file), *Path(file).parents)  # A log in a zip is named as if in a folder.
    if out.is_file() and any(out.samefile(path) for path in filter(os.path.isfile, holders)):
        raise DataError(f"{out}: --out must be another file, so that the original is not lost")
    try:
        if not wanted:
            wanted, expected = wrong_values(log, expected)
        # The right value was worked out for the log's own settings.
        found = shrunk(log, wanted, limit_s, same_settings=bool(expected))
        if expected:
            found = with_expectation(found, expected)
    except DataError as error:
        raise DataError(f"{log.source}: {error}") from None
    if expected and not found.failure:
        complain("warning: the expectation is met already, so the log is no test of a bug")
    kept = " ".join(f"{path}={json.dumps(value)}" for path, value in wanted.items())
    _write(log, found, out, kept)


def fuzz(
    game: GameArgument,
    seed: SeedOption = None,
    assignments: SetOption = None,
    seconds: Annotated[float, typer.Option(min=0, metavar="N", help="How long to look.")] = 20,
    cores: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Default: all of them.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: GAME-fuzz-SEED.jsonl, here.")
    ] = None,
) -> None:
    """Look for a failure in made-up games. The first is written as a minimal replay."""
    began = time.monotonic()
    from ticktape.debug import fuzz as fuzzing
    from ticktape.debug.minimize import Minimal

    rules = GAMES.get(game)
    fixed = written_settings(assignments, rules)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with progress_bar() as bar:
        task = bar.add_task("Fuzzing", total=seconds)
        left_s = max(began + seconds - time.monotonic(), 0)
        for tally in fuzzing.fuzz(rules, fixed, seed, left_s, cores or usable_cores()):
            done = f"{tally.games:,} games, {tally.events:,} events"
            bar.update(task, completed=time.monotonic() - began, description=f"Fuzzing: {done}")
    if not tally.failing:
        say(f"{rules.name}: no failure in {done} (--seed {seed})")
        return
    complain(f"{rules.name}: a failure after {done} (--seed {seed}): {tally.headline}")
    log = Log.parse(tally.failing)
    try:
        found = shrunk(log, {}, SHRINK_LIMIT_S)
    except DataError:
        complain("warning: the failure did not happen again, so the log is written whole")
        found = Minimal(log, complete=True)
    _write(log, found, out or unused_path(Path(), f"{rules.name}-fuzz-{seed}", ".jsonl"))
    raise typer.Exit(EXIT_FAILED)


def shrunk(log: Log, keep: JsonObject, limit_s: int, *, same_settings: bool = False) -> "Minimal":
    from ticktape.debug import minimize as shrinking

    deadline = time.monotonic() + limit_s
    with progress_bar() as bar:
        task = bar.add_task("Shrinking", total=None)

        def shrunk_to(runs: Sequence[Run]) -> None:
            bar.update(task, description=f"Shrinking: {len(runs):,} lines")

        found = shrinking.minimize(
            log,
            keep,
            same_settings=same_settings,
            out_of_time=lambda: time.monotonic() > deadline,
            progress=shrunk_to,
        )
    if not found.complete:
        complain(f"warning: stopped after {limit_s} s; minimize the result to shrink it further")
    return found


def marked(log: Log, why: str) -> Log:
    """With a header that says what was kept."""
    meta = {**log.header.meta, "minimized": anonymous(why)[:_WHY_LENGTH]}
    return Log(attrs.evolve(log.header, meta=meta), log.entries)


def _values(assignments: list[str] | None, option: str) -> JsonObject:
    pairs = (split_assignment(text, f"{option} takes PATH=VALUE") for text in assignments or ())
    return {path: loose_json(value) for path, value in pairs}


def _write(log: Log, found: "Minimal", out: Path, kept: str = "") -> None:
    failure = found.failure
    small = marked(found.log, kept or (failure.headline if failure else ""))
    write_replay(out, encode(small.header, small.entries))
    tell = complain if str(out) == "-" else say
    lines = "1 line" if len(small.runs) == 1 else f"{len(small.runs)} lines"
    tell(f"{out}: {log.length} events down to {small.length}, on {lines}")
    settings = changes(to_json(log.header.settings), to_json(small.header.settings), ("settings",))
    for line in change_lines(list(settings), over_time):
        tell(f"  {line}")
    if failure:
        tell(failure_text(str(out), small.header.game, failure))
        verify = "verify --deep" if found.deep else "verify"
        tell(f"  run it: {command_line(verify, str(out))}")
