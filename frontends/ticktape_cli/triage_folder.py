"""What `triage --out` writes: a small log for each cause, and a page about them all."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ticktape.debug.triage import Case, Group
from ticktape.engine import DataError
from ticktape.replay.files import unused_path
from ticktape.replay.format import Note, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.reader import open_replay
from ticktape.replay.verify import FailureKind
from ticktape.replay.writer import encode
from ticktape_cli import triage_page
from ticktape_cli.options import Rules
from ticktape_cli.output import write_replay
from ticktape_cli.reports import Report
from ticktape_cli.shrinking import marked, shrunk

_NAME_LENGTH = 80


def write_folder(
    folder: Path, groups: list[Group], reports: list[Report], rules: Rules, limit_s: int
) -> list[Path]:
    """Returns each group's log, and then the page. A cause has the same name in every run."""
    taken = {os.path.realpath(report.data["file"]) for report in reports}
    written, sections = [], []
    for group in groups:
        stem = _name(group.shortest)
        if os.path.realpath(path := folder / f"{stem}.jsonl") in taken:
            path = unused_path(folder, stem, ".jsonl")
        taken.add(os.path.realpath(path))
        log = _test_of(group.shortest, rules, limit_s)
        write_replay(path, encode(log.header, log.entries))
        written.append(path)
        sections.append(triage_page.section(group, path, log, reports))
    page = folder / "index.html"
    write_replay(page, triage_page.page(sections, reports).encode(errors="backslashreplace"))
    return [*written, page]


def _name(case: Case) -> str:
    failure = case.failure
    words = " ".join([case.game, failure.name, failure.raised_at, *failure.parts[:1]])
    return re.sub(r"\W+", "-", words, flags=re.ASCII).strip("-")[:_NAME_LENGTH]


def _test_of(case: Case, rules: Rules, limit_s: int) -> Log:
    """A check or an expectation holds only after its own events, so its log is just cut there."""
    latest = rules is Rules.LATEST
    if case.failure.kind not in (FailureKind.CHECK, FailureKind.EXPECTATION):
        with suppress(DataError):  # A game that is not pure may not fail again.
            found = shrunk(Log.load(case.file, latest_rules=latest), {}, limit_s)
            return marked(found.log, (found.failure or case.failure).headline)
    with open_replay(case.file, latest_rules=latest) as reader:
        lines = [entry for line, entry in reader if line <= case.failure.line]
    runs = merged(entry for entry in lines if isinstance(entry, Run))
    stored = [entry for entry in lines[-1:] if not isinstance(entry, Run | Note)]
    return marked(Log(reader.header, [*runs, *stored]), case.failure.headline)
