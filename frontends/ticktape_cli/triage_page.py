"""The page of `triage --out`: one file, with no script, that loads nothing else."""

from html import escape
from itertools import zip_longest
from pathlib import Path

from ticktape.debug.stretches import until
from ticktape.debug.trace import Tracer
from ticktape.debug.triage import Group
from ticktape.play.text import printable
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.verify import Verifier
from ticktape.replay.writer import encode
from ticktape_cli.change_text import change_lines, over_time
from ticktape_cli.failures import event_text, label_of, remark_text
from ticktape_cli.quoting import command_line
from ticktape_cli.reports import Report, picture_of

_LOG_LENGTH = 20_000
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Bug reports</title>
<style>
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
section { border-top: 1px solid #8886; margin-top: 2rem }
h2 { font-size: 1.2rem }
.row { display: flex; flex-wrap: wrap; gap: 1rem; margin: 1rem 0 }
figure { margin: 0; width: fit-content; max-width: 100% }
figcaption { width: 0; min-width: max(100%, 14rem); font-size: .9rem; white-space: pre-line }
pre { margin: .3rem 0; padding: .7rem; overflow-x: auto; border-radius: .4rem;
      font: 14px/1.15 ui-monospace, monospace; background: #0b1026; color: #f3f0e8 }
mark { background: #ffb547; color: #231703 }
summary { cursor: pointer; padding: .3rem 0 }
</style>
<h1>Bug reports</h1>
"""


def page(sections: list[str], reports: list[Report]) -> str:
    results = [report.data["result"] for report in reports]
    counts = ", ".join(f"{results.count(one)} {one}" for one in ("failed", "ok", "refused"))
    parts = [_HEAD, _tag("p", counts), *sections]
    if spoken := [one for one in reports if one.data["result"] == "ok" and one.data["notes"]]:
        parts.append(f"<section><h2>Logs that pass, but have words</h2>{_row(spoken)}</section>")
    if refusals := [one.text for one in reports if one.data["result"] == "refused"]:
        lines = "".join(_tag("p", text.removeprefix("error: ")) for text in refusals)
        parts.append(f"<section><h2>Files that were refused</h2>{lines}</section>")
    return "\n".join(parts)


def section(group: Group, path: Path, log: Log, reports: list[Report]) -> str:
    """`log` is the group's small one, which is at `path` and fails at its end."""
    failure, files = group.shortest.failure, {case.file for case in group.cases}
    versions = "; ".join(f"{version} ({count})" for version, count in group.versions.items())
    members = [report for report in reports if report.data["file"] in files]
    parts = [
        _tag("h2", f"{len(files)} × {group.cause}"),
        _tag("p", str(log.header.meta["minimized"])),
        _tag("p", f"Recorded by {versions}"),
        _moment(log, by_an_event=not failure.parts),
        _tag("pre", command_line("watch", str(path), "--at", str(log.length))),
        _details(path.name, _tag("pre", encode(log.header, log.entries).decode()[:_LOG_LENGTH])),
        _details("Traceback", _tag("pre", failure.traceback)) if failure.traceback else "",
        _details("Each report, as it fails", _row(members)),
    ]
    return "\n".join(["<section>", *parts, "</section>"])


def _moment(log: Log, by_an_event: bool) -> str:
    """The states on both sides of the last event. A check or an expectation blames no event."""
    game, end, folder = log.header.game, log.length, Verifier(log.header, invariants=False)
    for run in until(log.runs, end - 1):
        folder.feed(run)
    before = picture_of(game, folder.state)
    if not end:
        return _figure(_text(before), "At the start")
    event = log.event_at(end)
    folder.feed(Run(event))
    if folder.failure:
        return _figure(_text(before), f"Position {end - 1}. Then {event_text(event)} raises.")
    after = picture_of(game, folder.state)
    if not by_an_event:
        return _figure(_text(after), f"Position {end}")
    steps = Tracer(log.header).steps(enumerate(log.runs), end, end)
    changed = [line for step in steps for line in change_lines(step.changes, over_time)]
    figures = (
        _figure(_marked(before, after), f"Position {end - 1}"),
        _figure(_marked(after, before), f"Position {end}, after {event_text(event)}"),
    )
    told = _tag("pre", "\n".join(changed)) if changed else ""
    return f'<div class="row">{"".join(figures)}</div>{told}'


def _marked(picture: str, other: str) -> str:
    """With a mark on each character that the other picture does not have in that place."""
    return "\n".join(
        "".join(
            _text(char) if char == theirs[at : at + 1] else _tag("mark", char)
            for at, char in enumerate(line)
        )
        for line, theirs in zip_longest(picture.splitlines(), other.splitlines(), fillvalue="")
    ).rstrip("\n")


def _row(reports: list[Report]) -> str:
    figures = []
    for report in reports:
        where = f"{label_of(report.data['file'])}, position {report.data['events']}"
        caption = "\n".join([where, *map(remark_text, report.data["notes"])])
        figures.append(_figure(_text(report.picture), caption))
    return f'<div class="row">{"".join(figures)}</div>'


def _figure(picture_html: str, caption: str) -> str:
    return f"<figure><pre>\n{picture_html}</pre>{_tag('figcaption', caption)}</figure>"


def _details(summary: str, html: str) -> str:
    return f"<details>{_tag('summary', summary)}{html}</details>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{_text(text)}</{name}>"


def _text(text: str) -> str:
    return escape(printable(text), quote=False)
