"""Verifies many files, on every core and with a progress bar, for `verify` and `triage`."""

# ruff: noqa: PTH110, PTH112  (Unlike pathlib, os.path takes any name without raising.)

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from ticktape.debug.triage import Case, version_of
from ticktape.engine import AnyGame, GameState, JsonObject
from ticktape.play.cores import on_every_core, usable_cores
from ticktape.replay import verify as verification
from ticktape.replay.format import ReplayError
from ticktape.replay.reader import Reader
from ticktape.replay.sources import STANDARD_INPUT, Sources, source_of
from ticktape.replay.verify import Verdict
from ticktape_cli.failures import failure_json, failure_text, label_of, remark_text
from ticktape_cli.options import Rules
from ticktape_cli.output import progress_bar


@attrs.frozen
class Report:
    """One file's outcome, as plain data that a worker process can send back."""

    text: str
    data: JsonObject
    case: Case | None = None
    picture: str = ""
    """Of the state in which it failed or ended, if it failed or has a user's words."""


def files_in(paths: Sequence[str]) -> list[str]:
    with Sources() as sources:
        return [file for path in paths for file in sources.logs_in(path)]


def is_pipe(file: str) -> bool:
    return file == STANDARD_INPUT or (os.path.exists(file) and Path(file).is_fifo())


def reports_on(files: list[str], rules: Rules, deep: bool = False) -> Generator[Report, None, None]:
    with progress_bar() as bar:
        task = bar.add_task("Verifying", total=len(files) if len(files) > 1 else None)

        def reached(position: int) -> None:
            bar.update(task, description=f"Verifying: {position:,} events")

        if min(len(files), usable_cores()) <= 1 or any(map(is_pipe, files)):
            reports = _in_turn(files, rules, deep, None if bar.disable else reached)
        else:
            reports = on_every_core(partial(_batch, rules=rules, deep=deep), files)
        for done, report in enumerate(reports, start=1):
            bar.update(task, completed=done, description=f"Verifying: {done:,} of {len(files):,}")
            yield report


def picture_of(game: AnyGame, state: GameState | None) -> str:
    try:
        return game.picture(state) if state else "The game failed to start."
    except Exception as error:
        return f"The picture raised {type(error).__name__}: {error}"


def _batch(files: Sequence[str], rules: Rules, deep: bool) -> list[Report]:
    """A zip's index is read once for each batch, and not for each of its logs."""
    return list(_in_turn(files, rules, deep, None))


def _in_turn(
    files: Sequence[str], rules: Rules, deep: bool, progress: Callable[[int], None] | None
) -> Iterator[Report]:
    with Sources() as sources:
        for file in files:
            yield _report(sources, file, rules, deep, progress)


def _report(
    sources: Sources, file: str, rules: Rules, deep: bool, progress: Callable[[int], None] | None
) -> Report:
    try:
        if file != STANDARD_INPUT and os.path.isdir(file):
            raise ReplayError(file, None, "the folder holds no .jsonl files, nor any other log")
        with sources.open(file) as stream:
            reader = Reader(stream, source_of(file), latest_rules=rules is Rules.LATEST)
            verdict = (_examine if deep else verification.verify)(reader, progress)
    except ReplayError as error:
        refusal = {"file": file, "result": "refused", "line": error.line, "cause": error.cause}
        return Report(f"error: {error}", {**refusal, "warnings": []})
    game, state, failure = verdict.header.game, verdict.state, verdict.failure
    data: JsonObject = {
        "file": file,
        "result": "failed" if failure else "ok",
        "game": game.name,
        "events": verdict.position,
        "checks": verdict.checks,
        "status": state and state.status.value,
        "score": state and state.score,
        "warnings": list(verdict.warnings),
        "notes": [attrs.asdict(remark) for remark in verdict.remarks],
    }
    facts = f"{game.name}, {data['status']}, score {data['score']}"
    text = f"{label_of(file)}: ok: {facts}, {verdict.position} events, {verdict.checks} checks"
    case = None
    if failure:
        case = Case(file, game.name, version_of(verdict.header), attrs.evolve(failure, event=None))
        data["failure"] = failure_json(file, failure, rules)
        text = failure_text(file, game, failure, rules)
    for note in data["notes"]:
        text += f"\n  {remark_text(note)}"
    picture = picture_of(game, state) if failure or verdict.remarks else ""
    return Report(text, data, case, picture)


def _examine(reader: Reader, progress: Callable[[int], None] | None) -> Verdict:
    from ticktape.debug.examine import examine
    from ticktape.debug.other_processes import OtherProcesses

    with OtherProcesses(reader.header.game) as processes:
        verdict = examine(reader.header, reader, processes, progress)
    return attrs.evolve(verdict, warnings=tuple(reader.warnings))
