"""`ticktape verify`."""

from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from ticktape_cli.failures import label_of
from ticktape_cli.options import JsonOption, PathsArgument, Rules, RulesOption
from ticktape_cli.output import EXIT_FAILED, EXIT_UNUSABLE, complain, say, say_json, warn
from ticktape_cli.reports import Report, files_in, reports_on

_EXIT_STATUS = {"ok": 0, "failed": EXIT_FAILED, "refused": EXIT_UNUSABLE}


def verify(
    paths: PathsArgument,
    as_json: JsonOption = False,
    rules: RulesOption = Rules.RECORDED,
    deep: Annotated[
        bool, typer.Option("--deep", help="Also check that the game is pure and deterministic.")
    ] = False,
) -> None:
    """Re-run replays, checking every event. Folders and zips are searched for them."""
    outcomes: Counter[str] = Counter()
    with closing(reports_on(files_in(paths), rules, deep)) as reports:
        for report in reports:
            outcomes[report.data["result"]] += 1
            _print(report, as_json)
    if outcomes.total() > 1 and not as_json:
        say(", ".join(f"{outcomes[result]} {result}" for result in _EXIT_STATUS))
    raise typer.Exit(max(_EXIT_STATUS[result] for result in outcomes))


def _print(report: Report, as_json: bool) -> None:
    warn(label_of(report.data["file"]), report.data["warnings"])
    if report.data["result"] == "refused":
        complain(report.text)
    elif not as_json:
        say(report.text)
    if as_json:
        say_json(report.data)
