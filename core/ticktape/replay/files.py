"""Changing files so that a crash, a full disk or a second app never costs one."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_RETRY_WAITS_S = (0.01, 0.02, 0.05, 0.1, 0.3) if sys.platform == "win32" else ()


def retrying(action: Callable[[], T]) -> T:
    """Windows refuses to move or remove a file while anyone, such as a virus scanner, reads it."""
    for wait_s in _RETRY_WAITS_S:
        with suppress(PermissionError):
            return action()
        time.sleep(wait_s)
    return action()


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device must not be replaced.
        return
    path = path.resolve()
    with _draft_beside(path, data) as draft:
        retrying(lambda: draft.replace(path))


def write_new(path: Path, data: bytes) -> Path:
    """Write a whole file at `path`, or under a numbered name if that is taken. Returns which."""
    with _draft_beside(path, data) as draft:
        return move_to_free_name(draft, path)


def move_to_free_name(source: Path, wanted: Path) -> Path:
    """Move a file to `wanted`, or to a numbered name if that is taken. Returns which."""
    target = wanted
    while True:
        try:
            move(source, target)
        except FileExistsError:
            target = unused_path(wanted.parent, *split_name(wanted))
        else:
            return target


def move(source: Path, target: Path) -> None:
    """Raises FileExistsError rather than replace a file."""
    if sys.platform != "win32":  # There, `rename` replaces nothing.
        try:
            os.link(source, target, follow_symlinks=False)
        except (OSError, AttributeError, NotImplementedError):  # Not every disk has hard links.
            if os.path.lexists(target):
                raise FileExistsError(f"{target} exists") from None
        else:
            try:
                source.unlink()
            except PermissionError:
                target.unlink()
                raise
            return
    retrying(lambda: source.rename(target))


def remove(path: Path) -> None:
    retrying(lambda: path.unlink(missing_ok=True))


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """`stem` in `folder`, numbered if a file has that name, gzipped or not."""
    plain = suffix.removesuffix(".gz")
    name, number = stem, 1
    while any(os.path.lexists(folder / f"{name}{end}") for end in (plain, f"{plain}.gz")):
        number += 1
        name = f"{stem} ({number})"
    return folder / f"{name}{suffix}"


def split_name(path: Path) -> tuple[str, str]:
    """The stem and the suffix, where ".jsonl.gz" is one suffix."""
    length = len(".jsonl.gz" if path.name.lower().endswith(".jsonl.gz") else path.suffix)
    cut = len(path.name) - length
    return path.name[:cut], path.name[cut:]


def is_replay_name(path: Path) -> bool:
    return path.name.lower().endswith((".jsonl", ".gz")) and not path.name.startswith(".")


def replays_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if is_replay_name(file) and file.is_file())


def make_folder(folder: Path) -> None:
    """Raises NotADirectoryError if a file is in its place, which is no taken name within it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise NotADirectoryError(error.errno, f"{error.filename} is not a folder") from None


@contextmanager
def _draft_beside(path: Path, data: bytes) -> Iterator[Path]:
    make_folder(path.parent)
    draft = path.with_name(f".{os.urandom(8).hex()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
