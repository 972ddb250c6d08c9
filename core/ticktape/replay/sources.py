"""Where logs are: in files, folders and zips. One in a zip is named `reports.zip/first.jsonl`."""

# ruff: noqa: PTH110, PTH112, PTH113  (Unlike pathlib, os.path takes any name without raising.)

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Self

from ticktape.replay.files import is_replay_name
from ticktape.replay.format import MAX_LINE_BYTES, ReplayError
from ticktape.replay.lines import Lines, peeked
from ticktape.replay.link_text import LINK_SOURCE, has_link
from ticktape.replay.zips import MAX_ZIP_FILES, ZIP_MAGIC, Zip, in_memory, too_many_files

STANDARD_INPUT = "-"

_SAVED_AS = (".json", ".txt", ".log", ".zip")
_HEADER_KEY = re.compile(r"""["“]ticktape["”]\s*:\s*(?:\d|$)|#replay=(?:3D)?H4sI""")


class Sources:
    """Finds logs and opens them. The last zip stays open until the `with` block ends."""

    def __init__(self) -> None:
        self._exits = ExitStack()
        self._open_zip: tuple[str, _Archive] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def logs_in(self, path: str) -> list[str]:
        """The names of the logs in a folder, or in a zip of several. All else stands for itself."""
        if path == STANDARD_INPUT or is_link(path):
            return [path]
        if not os.path.isdir(path):
            return self._logs_in_file(path) or [path]
        files = sorted(file for file in Path(path).rglob("*") if os.path.isfile(file))
        return [name for file in files for name in self._logs_in_folders_file(file)] or [path]

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """The bytes of one log. Raises ReplayError for a zip that does not hold just one."""
        if name == STANDARD_INPUT:
            yield only_log(sys.stdin.buffer, source_of(name))
        elif is_link(name):
            yield io.BytesIO(name.encode(errors="replace"))
        elif zipped := self._zip_around(name):
            archive, member = zipped
            yield archive.open(member)
        else:
            with _opened(name) as stream:
                yield only_log(stream, name)

    def _logs_in_file(self, path: str) -> list[str]:
        """Empty only for a zip that holds no log."""
        with suppress(ReplayError):  # Opening it will say what is wrong.
            if archive := self._zip_at(path):
                logs = archive.logs()
                return [path] if len(logs) == 1 else [f"{path}/{name}" for name in logs]
        return [path]

    def _logs_in_folders_file(self, file: Path) -> list[str]:
        path, suffix = str(file), file.suffix.lower()
        if is_replay_name(file):
            return self._logs_in_file(path) or [path]
        if file.name.startswith(".") or suffix not in _SAVED_AS:
            return []
        if suffix == ".zip" or _has_a_header(partial(_opened, path)):
            return self._logs_in_file(path)
        return []

    def _zip_around(self, name: str) -> "tuple[_Archive, str] | None":
        path = Path(name)
        file = next((parent for parent in path.parents if os.path.isfile(parent)), None)
        archive = self._zip_at(str(file)) if file else None
        return (archive, path.relative_to(file).as_posix()) if file and archive else None

    def _zip_at(self, path: str) -> "_Archive | None":
        if self._open_zip and self._open_zip[0] == path:
            return self._open_zip[1]
        self._exits.close()
        self._open_zip = None
        if not os.path.isfile(path):  # A pipe can be read only once.
            return None
        head, stream = _head_of(self._exits.enter_context(_opened(path)), path)
        if head not in ZIP_MAGIC:
            self._exits.close()
            return None
        self._open_zip = (path, _Archive(stream, path))
        return self._open_zip[1]


def source_of(name: str) -> str:
    """What messages call the log of that name."""
    if is_link(name):
        return LINK_SOURCE
    return "standard input" if name == STANDARD_INPUT else name


def is_link(name: str) -> bool:
    """Whether what was given in place of a file's name is a link."""
    return has_link(name) and not os.path.exists(name)


def only_log(stream: IO[bytes], source: str) -> IO[bytes]:
    """The stream itself, or if it is a zip, the one log in it."""
    head, stream = _head_of(stream, source)
    if head not in ZIP_MAGIC:
        return stream
    archive = _Archive(stream, source)
    logs = archive.logs()
    if len(logs) == 1:
        return archive.open(logs[0])
    which = f"name one, such as {source}/{logs[0]}" if logs and os.path.isfile(source) else None
    cause = f"the zip holds {len(logs)} logs: {which or 'unpack it'}"
    raise ReplayError(source, None, cause if logs else "the zip holds no Ticktape replay")


class _Archive:
    """A zip, whose logs are known by their names or their content. It may hold further zips."""

    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._source = source
        self._zip = Zip(stream if stream.seekable() else in_memory(stream, source), source)
        self._last_inner: tuple[str, Zip] | None = None

    def logs(self) -> list[str]:
        logs, count = [], len(self._zip.names)
        for name in self._zip.names:
            if not name.lower().endswith(".zip"):
                logs += [name] if _is_log(self._zip, name) else []
                continue
            try:
                inner = self._inner(name)
            except ReplayError:
                logs.append(name)  # Opening it will say what is wrong.
                continue
            if (count := count + len(inner.names)) > MAX_ZIP_FILES:
                raise too_many_files(self._source)
            logs += [f"{name}/{member}" for member in inner.names if _is_log(inner, member)]
        return logs

    def open(self, name: str) -> IO[bytes]:
        source = f"{self._source}/{name}"
        if name in self._zip:
            if name.lower().endswith(".zip"):
                self._inner(name)
                raise ReplayError(source, None, "this is a zip: name a log in it")
            return self._zip.open(name)
        for end in re.finditer(r"\.zip(?=/)", name, re.IGNORECASE):
            outer, member = name[: end.end()], name[end.end() + 1 :]
            if outer in self._zip and member in self._inner(outer):
                if member.lower().endswith(".zip"):
                    raise ReplayError(source, None, "zips are read only two deep: unpack it first")
                return self._inner(outer).open(member)
        raise ReplayError(source, None, "the zip holds no file of that name")

    def _inner(self, name: str) -> Zip:
        if self._last_inner is None or self._last_inner[0] != name:
            source = f"{self._source}/{name}"
            self._last_inner = (name, Zip(in_memory(self._zip.open(name), source), source))
        return self._last_inner[1]


def _is_log(archive: Zip, name: str) -> bool:
    """Also true of what may hold one but cannot be read, so that it is not passed over."""
    if is_replay_name(Path(name)) or name.lower().endswith(".zip"):
        return True
    has_a_header = _has_a_header(partial(archive.open, name))
    return name.lower().endswith(_SAVED_AS) if has_a_header is None else has_a_header


def _has_a_header(open_file: Callable[[], IO[bytes]]) -> bool | None:
    """Looks at the start of a file. None if it cannot be read."""
    try:
        with open_file() as stream:
            start = io.BytesIO(stream.read(MAX_LINE_BYTES // 2))
    except (ReplayError, OSError):
        return None
    length = 0
    with suppress(ReplayError):
        for _, line in Lines(start, ""):
            if _HEADER_KEY.search(line):
                return True
            if (length := length + len(line) + 1) > MAX_LINE_BYTES:
                break
    return False


def _head_of(stream: IO[bytes], source: str) -> tuple[bytes, IO[bytes]]:
    try:
        return peeked(stream, len(ZIP_MAGIC[0]))
    except OSError as error:
        raise ReplayError(source, None, f"cannot be read ({error.strerror})") from None


def _opened(path: str) -> IO[bytes]:
    try:
        return Path(path).open("rb")
    except OSError as error:
        raise ReplayError(path, None, f"cannot be read ({error.strerror})") from None
    except ValueError as error:
        raise ReplayError(path, None, f"cannot be read ({error})") from None
