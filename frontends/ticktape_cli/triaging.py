"""`ticktape triage`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ticktape.debug.triage import Group, grouped
from ticktape.engine import DataError, JsonObject
from ticktape_cli.failures import label_of, remark_text
from ticktape_cli.options import JsonOption, LimitOption, PathsArgument, Rules, RulesOption
from ticktape_cli.output import EXIT_FAILED, EXIT_UNUSABLE, complain, say, say_json, warn
from ticktape_cli.reports import Report, files_in, is_pipe, reports_on
from ticktape_cli.shrinking import SHRINK_LIMIT_S

_VERSIONS_NAMED = 5


def triage(
    paths: PathsArgument,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a small log for each cause, and index.html."),
    ] = None,
    as_json: JsonOption = False,
    rules: RulesOption = Rules.RECORDED,
    limit_s: LimitOption = SHRINK_LIMIT_S,
) -> None:
    """Sort a pile of bug reports by their causes."""
    files = list(dict.fromkeys(_files_outside(paths, out)))
    if out and any(map(is_pipe, files)):
        raise DataError("with --out, each log is read twice, so none can come from a pipe")
    reports = list(reports_on(files, rules))
    passed, refused = ([r for r in reports if r.data["result"] == k] for k in ("ok", "refused"))
    for report in reports:
        warn(label_of(report.data["file"]), report.data["warnings"])
    for report in refused:
        complain(report.text)
    groups = grouped(report.case for report in reports if report.case)
    written: list[Path] = []
    if out:
        from ticktape_cli.triage_folder import write_folder

        written = write_folder(out, groups, reports, rules, limit_s)
    if as_json:
        say_json(_as_json(groups, written, passed, refused))
    else:
        say("\n".join(_lines(groups, written, passed, len(refused))))
    raise typer.Exit(EXIT_FAILED if groups else EXIT_UNUSABLE if refused else 0)


def _files_outside(paths: list[str], out: Path | None) -> Iterator[str]:
    """What an earlier run wrote into a searched folder is no report."""
    for path in paths:
        files = files_in([path])
        if out and Path(path).absolute() in out.absolute().parents:
            files = [file for file in files if out.absolute() not in Path(file).absolute().parents]
        yield from files


def _as_json(
    groups: list[Group], written: list[Path], passed: list[Report], refused: list[Report]
) -> JsonObject:
    described = [
        {
            "cause": group.cause,
            "count": len(group.cases),
            "files": [case.file for case in group.cases],
            "kind": group.shortest.failure.kind,
            "message": group.shortest.failure.message,
            "versions": group.versions,
            "shortest": group.shortest.file,
            "position": group.shortest.failure.position,
            "minimized": str(written[number]) if written else None,
        }
        for number, group in enumerate(groups)
    ]
    return {
        "groups": described,
        "ok": [report.data["file"] for report in passed],
        "refused": [report.data["file"] for report in refused],
        "notes": [{"file": r.data["file"], **note} for r in passed for note in r.data["notes"]],
        "refusals": [{key: r.data[key] for key in ("file", "line", "cause")} for r in refused],
    }


def _lines(
    groups: list[Group], written: list[Path], passed: list[Report], refused: int
) -> Iterator[str]:
    for number, group in enumerate(groups):
        shortest, versions = group.shortest, [f"{v} ({n})" for v, n in group.versions.items()]
        versions[_VERSIONS_NAMED:] = ["more"] * (len(versions) > _VERSIONS_NAMED)
        yield f"{len(group.cases)} x {group.cause}"
        yield f"  versions: {'; '.join(versions)}"
        yield f"  shortest: {label_of(shortest.file)}, at position {shortest.failure.position}"
        yield f"  it says: {' '.join(shortest.failure.message.split())}"
        if written:
            yield f"  test: {written[number]}"
    for report in passed:
        if notes := report.data["notes"]:
            yield f"{label_of(report.data['file'])} passes, but has:"
            yield from (f"  {remark_text(note)}" for note in notes)
    failed = sum(len(group.cases) for group in groups)
    causes = "1 cause" if len(groups) == 1 else f"{len(groups)} causes"
    yield f"{failed} failed, with {causes}; {len(passed)} ok, {refused} refused"
    if written:
        yield f"see them: {written[-1]}"
