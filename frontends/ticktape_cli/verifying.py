"""`ticktape verify`."""

# ruff: noqa: PTH110, PTH112  (Unlike pathlib, os.path takes any name without raising.)

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import attrs
import typer

from ticktape.engine import JsonObject
from ticktape.replay import verify as verification
from ticktape.replay.format import ReplayError
from ticktape.replay.reader import Reader
from ticktape.replay.sources import STANDARD_INPUT, Sources, source_of
from ticktape.replay.verify import Verdict
from ticktape_cli.failures import failure_json, failure_text, label_of
from ticktape_cli.options import JsonOption, Rules, RulesOption
from ticktape_cli.output import (
    EXIT_FAILED,
    EXIT_UNUSABLE,
    complain,
    progress_bar,
    say,
    say_json,
    warn,
)

_EXIT_STATUS = {"ok": 0, "failed": EXIT_FAILED, "refused": EXIT_UNUSABLE}
_MOST_WORKERS = 61  # Windows allows no more.
_BATCHES_OF_A_WORKER = 32


@attrs.frozen
class _Report:
    """One file's outcome, as plain data that a worker process can send back."""

    text: str
    data: JsonObject


def verify(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    as_json: JsonOption = False,
    rules: RulesOption = Rules.RECORDED,
    deep: Annotated[
        bool, typer.Option("--deep", help="Also check that the game is pure and deterministic.")
    ] = False,
) -> None:
    """Re-run replays, checking every event. Folders and zips are searched for them."""
    with Sources() as sources:
        files = [file for path in paths for file in sources.logs_in(path)]
    outcomes: Counter[str] = Counter()
    with progress_bar() as bar:
        task = bar.add_task("Verifying", total=len(files) if len(files) > 1 else None)

        def reached(position: int) -> None:
            bar.update(task, description=f"Verifying: {position:,} events")

        with closing(_reports(files, rules, deep, None if bar.disable else reached)) as reports:
            for report in reports:
                bar.advance(task)
                outcomes[report.data["result"]] += 1
                _print(report, as_json)
    if len(files) > 1 and not as_json:
        say(", ".join(f"{outcomes[result]} {result}" for result in _EXIT_STATUS))
    raise typer.Exit(max(_EXIT_STATUS[result] for result in outcomes))


def _print(report: _Report, as_json: bool) -> None:
    warn(label_of(report.data["file"]), report.data["warnings"])
    if report.data["result"] == "refused":
        complain(report.text)
    elif not as_json:
        say(report.text)
    if as_json:
        say_json(report.data)


def _is_pipe(file: str) -> bool:
    return file == STANDARD_INPUT or (os.path.exists(file) and Path(file).is_fifo())


def _reports(
    files: list[str], rules: Rules, deep: bool, progress: Callable[[int], None] | None
) -> Generator[_Report, None, None]:
    workers = min(len(files), os.cpu_count() or 1, _MOST_WORKERS)
    if workers == 1 or any(map(_is_pipe, files)):
        yield from _in_turn(files, rules, deep, progress)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A zip's index is read once for each batch, and not for each of its logs.
    size = len(files) // (workers * _BATCHES_OF_A_WORKER) + 1
    batches = [files[start : start + size] for start in range(0, len(files), size)]
    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(workers, mp_context=get_context("spawn"))
    try:
        for reports in pool.map(partial(_batch, rules=rules, deep=deep), batches):
            yield from reports
    finally:
        pool.shutdown(cancel_futures=True)


def _batch(files: list[str], rules: Rules, deep: bool) -> list[_Report]:
    return list(_in_turn(files, rules, deep, None))


def _in_turn(
    files: list[str], rules: Rules, deep: bool, progress: Callable[[int], None] | None
) -> Iterator[_Report]:
    with Sources() as sources:
        for file in files:
            yield _report(sources, file, rules, deep, progress)


def _report(
    sources: Sources, file: str, rules: Rules, deep: bool, progress: Callable[[int], None] | None
) -> _Report:
    try:
        if file != STANDARD_INPUT and os.path.isdir(file):
            raise ReplayError(file, None, "the folder holds no .jsonl files, nor any other log")
        with sources.open(file) as stream:
            reader = Reader(stream, source_of(file), latest_rules=rules is Rules.LATEST)
            verdict = (_examine if deep else verification.verify)(reader, progress)
    except ReplayError as error:
        refusal = {"file": file, "result": "refused", "line": error.line, "cause": error.cause}
        return _Report(f"error: {error}", {**refusal, "warnings": []})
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
    if failure:
        data["failure"] = failure_json(file, failure, rules)
        text = failure_text(file, game, failure, rules)
    for remark in verdict.remarks:
        text += f"\n  {remark.kind} at position {remark.position}: {' '.join(remark.text.split())}"
    return _Report(text, data)


def _examine(reader: Reader, progress: Callable[[int], None] | None) -> Verdict:
    from ticktape.debug.examine import examine
    from ticktape.debug.other_processes import OtherProcesses

    with OtherProcesses(reader.header.game) as processes:
        verdict = examine(reader.header, reader, processes, progress)
    return attrs.evolve(verdict, warnings=tuple(reader.warnings))
