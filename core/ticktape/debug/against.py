"""Runs one log here and in another installation, to find what a change of code did."""

import json
import os
import subprocess
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from ticktape.debug import against_worker
from ticktape.engine import DataError, JsonObject
from ticktape.replay.format import FIRST_FORMAT, format_for
from ticktape.replay.paths import ABSENT, Change, changes
from ticktape.replay.public import Replay
from ticktape.replay.writer import encode_line

_RAISED = "raised"


@attrs.frozen
class Parting:
    """Each change has the value there, and then the value here."""

    at: int
    changes: tuple[Change, ...]


def first_parting(
    replay: Replay, header_text: str, python: str, progress: Callable[[int], None]
) -> Parting | None:
    """A part of the state that only this version has is no difference, as it is none to a check."""
    there: JsonObject = {_RAISED: None}
    here = dict(there)
    own = against_worker.news(replay.game, replay.states)
    with closing(_news_from(python, _as_written(replay, header_text))) as others:
        for at, (theirs, ours) in enumerate(zip(others, own, strict=False)):
            there |= theirs
            here |= json.loads(json.dumps(ours))
            paths = [_RAISED] if there[_RAISED] or here[_RAISED] else theirs | ours
            pairs = ((there[p], here.get(p, ABSENT), (p,)) for p in paths if p in there)
            if found := tuple(change for pair in pairs for change in changes(*pair)):
                return Parting(at, found)
            progress(at)
    return None


def _as_written(replay: Replay, header_text: str) -> bytes:
    """The events in the oldest format that holds them. Each side fills in its own defaults."""
    version = max(map(format_for, replay.runs), default=FIRST_FORMAT)
    header = json.loads(header_text) | {"ticktape": version, "meta": {}}
    return b"".join(map(encode_line, (header, *(run.to_json() for run in replay.runs))))


def _news_from(python: str, log: bytes) -> Generator[JsonObject, None, None]:
    # Our PYTHONPATH may hold the very code that has changed, so it comes last there.
    environment = dict(os.environ)
    last_resort = environment.pop("PYTHONPATH", "")
    with TemporaryDirectory(prefix="ticktape-", ignore_cleanup_errors=True) as folder:
        file, errors = Path(folder, "log.jsonl"), Path(folder, "errors")
        file.write_bytes(log)
        command = [python, "-P", against_worker.__file__, str(file), last_resort]
        try:
            with errors.open("wb") as stderr:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=stderr,
                    env=environment,
                )
        except OSError as error:
            advice = "give the `python` of another installation"
            raise DataError(f"{python}: cannot be run ({error.strerror}): {advice}") from None
        with process:
            try:
                yield from _answers(process, errors)
            except ValueError as error:
                raise DataError(f"{python} cannot play the log: {error}") from None
            finally:
                process.kill()


def _answers(process: subprocess.Popen[bytes], errors: Path) -> Iterator[JsonObject]:
    answer = None
    for line in process.stdout or ():
        if line.startswith(b"{"):  # What starts that Python may print too.
            yield (answer := json.loads(line))
    if process.wait() or answer is None:
        complaints = errors.read_text(errors="replace").strip().splitlines()
        raise ValueError(complaints[-1] if complaints else "it gave no answer. Is it a Python?")
