"""Results go to standard output, the rest to standard error, and no text is an escape sequence."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ticktape.engine import DataError
from ticktape.play.text import printable
from ticktape.replay.writer import save

if TYPE_CHECKING:
    from rich.progress import Progress

EXIT_FAILED = 1
EXIT_UNUSABLE = 2


class OutputError(Exception):
    """Standard output takes no more: the disk is full, or the reader of a pipe has gone."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"standard output cannot be written ({cause.strerror})")
        self.reader_has_gone = isinstance(cause, BrokenPipeError)


def prepare_streams() -> None:
    """Any text can be printed afterwards, also where there is no console to print it to."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


@contextmanager
def writing_output() -> Iterator[None]:
    """Flushes standard output after the block. Raises OutputError if that, or the block, fails."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        raise OutputError(error) from None


def say(text: str) -> None:
    with writing_output():
        print(printable(text))


def say_json(data: object) -> None:
    with writing_output():
        print(json.dumps(data))


def complain(text: str) -> None:
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def warn(source: str, warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"warning: {source}: {warning}")


def write_replay(path: Path, data: bytes) -> None:
    if str(path) == "-":
        with writing_output():
            sys.stdout.buffer.write(data)
        return
    try:
        save(path, data)
    except OSError as error:
        raise DataError(f"{path}: cannot be written ({error.strerror})") from None


def progress_bar() -> "Progress":
    """A bar that shows only on a terminal, and is gone when the work is done."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True),
        transient=True,
        disable=not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
    )


def _discard(stream: TextIO) -> None:
    """Or Python would try what is unwritten again as it exits, and change the exit status."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
