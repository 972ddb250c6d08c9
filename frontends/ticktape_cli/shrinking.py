"""`minimize` and `fuzz`: both write a small log with no checks, ready to be a regression test."""

import json
import os
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import attrs
import typer

from ticktape.engine import DataError, JsonObject
from ticktape.engine.registry import GAMES
from ticktape.replay.files import unused_path
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.privacy import anonymous
from ticktape.replay.writer import encode
from ticktape_cli.failures import failure_text
from ticktape_cli.options import (
    FileArgument,
    GameArgument,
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

SHRINK_LIMIT_S = 50
_WHY_LENGTH = 300


def minimize(
    file: FileArgument,
    out: OutOption,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUE", help="Keep this value of `show --json`, not a failure."),
    ] = None,
    limit_s: Annotated[
        int, typer.Option(min=1, metavar="N", help="Settle for the smallest found in N seconds.")
    ] = SHRINK_LIMIT_S,
) -> None:
    """Shrink a replay to a smallest one that fails in the same way."""
    pairs = (split_assignment(text, "--keep takes PATH=VALUE") for text in keep or ())
    wanted = {path: loose_json(value) for path, value in pairs}
    log = load_log(file)
    holders = (Path(file), *Path(file).parents)  # A log in a zip is named as if in a folder.
    if out.is_file() and any(out.samefile(path) for path in filter(os.path.isfile, holders)):
        raise DataError(f"{out}: --out must be another file, so that the original is not lost")
    _shrink_and_write(log, wanted, out, limit_s)


def fuzz(
    game: GameArgument,
    seed: SeedOption = None,
    assignments: SetOption = None,
    seconds: Annotated[float, typer.Option(min=0, metavar="N", help="How long to look.")] = 20,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: GAME-fuzz-SEED.jsonl, here.")
    ] = None,
) -> None:
    """Look for a failure in made-up games. The first is written as a minimal replay."""
    from ticktape.debug.fuzz import trials

    rules = GAMES.get(game)
    fixed = written_settings(assignments, rules)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    games, events, began = 0, 0, time.monotonic()
    with progress_bar() as bar:
        task = bar.add_task("Fuzzing", total=seconds)
        for trial in trials(rules, fixed, seed, seconds):
            games, events = games + 1, events + trial.log.length
            done = f"{games:,} games, {events:,} events"
            bar.update(task, completed=time.monotonic() - began, description=f"Fuzzing: {done}")
            if trial.failure:
                break
    if trial.failure is None:
        say(f"{rules.name}: no failure in {done} (--seed {seed})")
        return
    complain(f"{rules.name}: a failure after {done} (--seed {seed}): {trial.failure.headline}")
    out = out or unused_path(Path(), f"{rules.name}-fuzz-{seed}", ".jsonl")
    _shrink_and_write(trial.log, {}, out, SHRINK_LIMIT_S, known_to_fail=True)
    raise typer.Exit(EXIT_FAILED)


def _shrink_and_write(
    log: Log, wanted: JsonObject, out: Path, limit_s: int, *, known_to_fail: bool = False
) -> None:
    from ticktape.debug import minimize as shrinking

    deadline = time.monotonic() + limit_s
    with progress_bar() as bar:
        task = bar.add_task("Shrinking", total=None)

        def shrunk_to(runs: Sequence[Run]) -> None:
            bar.update(task, description=f"Shrinking: {len(runs):,} lines")

        try:
            found = shrinking.minimize(
                log, wanted, out_of_time=lambda: time.monotonic() > deadline, progress=shrunk_to
            )
        except DataError as error:
            if not known_to_fail:
                raise DataError(f"{log.source}: {error}") from None
            complain("warning: the failure did not happen again, so the log is written whole")
            found = shrinking.Minimal(log, complete=True)
    small, failure = found.log, found.failure
    kept = [f"{path}={json.dumps(value)}" for path, value in wanted.items()]
    why = anonymous(failure.headline if failure else " ".join(kept))[:_WHY_LENGTH]
    header = attrs.evolve(log.header, meta={**log.header.meta, "minimized": why})
    write_replay(out, encode(header, small.runs))
    if not found.complete:
        complain(f"warning: stopped after {limit_s} s; minimize the result to shrink it further")
    tell = complain if str(out) == "-" else say
    lines = "1 line" if len(small.runs) == 1 else f"{len(small.runs)} lines"
    tell(f"{out}: {log.length} events down to {small.length}, on {lines}")
    if failure:
        tell(failure_text(str(out), header.game, failure))
        verify = "verify --deep" if found.deep else "verify"
        tell(f"  run it: {command_line(verify, str(out))}")
