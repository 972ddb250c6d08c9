"""Locks on files, between apps that share a data folder. A lock ends with its process.

Where the system or the disk has no locks, as in a browser, every lock is granted.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ticktape.replay.files import make_folder

_LONGEST_WAIT_S = 2.0


class InUseError(OSError):
    def __init__(self) -> None:
        super().__init__(errno.EBUSY, "it is in use by another Ticktape")


if sys.platform == "win32":
    import msvcrt

    _LOCKED_BYTE = 2**31 - 2
    """Far past the end of the file, since no one else can read a byte that is locked."""

    def _try_lock(file: IO[bytes]) -> bool:
        if _locking(file, _LOCKED_BYTE, msvcrt.LK_NBLCK):
            return True
        # Wine does not say why it failed. A byte that no one holds shows if the disk has locks.
        spare = _LOCKED_BYTE - 1 - int.from_bytes(os.urandom(3))
        has_locks = _locking(file, spare, msvcrt.LK_NBLCK)
        _locking(file, spare, msvcrt.LK_UNLCK)
        return not has_locks

    def _unlock(file: IO[bytes]) -> None:
        _locking(file, _LOCKED_BYTE, msvcrt.LK_UNLCK)

    def _locking(file: IO[bytes], byte: int, mode: int) -> bool:
        position = file.tell()
        try:
            file.seek(byte)
            msvcrt.locking(file.fileno(), mode, 1)
        except OSError:
            return False
        finally:
            file.seek(position)
        return True

else:

    def _try_lock(file: IO[bytes]) -> bool:
        try:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (ImportError, OSError) as error:
            return not isinstance(error, BlockingIOError)
        return True

    def _unlock(file: IO[bytes]) -> None:
        """Closing is not enough if a forked process shares the file."""
        with suppress(ImportError):
            import fcntl

            fcntl.flock(file, fcntl.LOCK_UN)


def open_locked(path: Path, mode: str) -> IO[bytes]:
    """Open a file, unbuffered, and lock it until `close_locked`. Raises InUseError."""
    file = path.open(mode, buffering=0)
    if _try_lock(file) and _is_still_at(file, path):
        return file
    close_locked(file)
    raise InUseError


def close_locked(file: IO[bytes]) -> None:
    with suppress(OSError, ValueError):
        _unlock(file)
    with suppress(OSError):
        file.close()


@contextmanager
def not_in_use(path: Path) -> Iterator[None]:
    """For moving, replacing or removing a file. Raises InUseError if someone has it locked."""
    file = open_locked(path, "rb")
    try:
        if sys.platform == "win32":
            # Windows moves no open file, which also protects one that is opened meanwhile.
            close_locked(file)
        yield
    finally:
        close_locked(file)


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """For reading a small file and writing it back. Waits briefly for others who do the same."""
    make_folder(path.parent)
    marker = path.with_name(f".{path.name}.lock")
    file = _wait_for(marker)
    try:
        yield
    finally:
        if sys.platform == "win32":
            close_locked(file)
        with suppress(OSError):
            marker.unlink()
        close_locked(file)


def _is_still_at(file: IO[bytes], path: Path) -> bool:
    """The lock's last holder may have moved the file since it was opened, though not on Windows."""
    try:
        return sys.platform == "win32" or os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:
        return False


def _wait_for(marker: Path) -> IO[bytes]:
    # Windows denies access to a file while it is being removed.
    busy = (InUseError, PermissionError) if sys.platform == "win32" else (InUseError,)
    deadline = time.monotonic() + _LONGEST_WAIT_S
    while time.monotonic() < deadline:
        with suppress(*busy):
            return open_locked(marker, "ab")
        time.sleep(0.002)
    return open_locked(marker, "ab")
