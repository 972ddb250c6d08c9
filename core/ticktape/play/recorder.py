"""Keeps a growing log on disk. A disk that fails costs a warning, never the game."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from ticktape.play.locks import InUseError, close_locked, open_locked
from ticktape.replay.files import make_folder, split_name, unused_path
from ticktape.replay.writer import is_gzip_name

_GZIP_WINDOW_BITS = 31


class Recorder:
    """Appends to one file, which is locked until `close`.

    It overwrites nothing: if a file has that name and any content, `path` becomes a numbered one.
    What a failed write left over is tried again at the next `sync`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        self._taken = 0
        self._unwritten = b""
        self._file: IO[bytes] | None = None
        self._packer = zlib.compressobj(wbits=_GZIP_WINDOW_BITS) if is_gzip_name(path) else None

    @classmethod
    def appending(cls, path: Path, size: int) -> Self:
        """Go on in a plain file that holds the log's first `size` bytes. Raises OSError."""
        recorder = cls(path)
        recorder._file, recorder._taken = _open_at_end(path, size), size
        return recorder

    def sync(self, data: bytes | bytearray) -> None:
        """Write what `data` has gained since the last call."""
        fresh, self._taken = bytes(data[self._taken :]), len(data)
        if self._packer and fresh:
            fresh = self._packer.compress(fresh) + self._packer.flush(zlib.Z_SYNC_FLUSH)
        self._unwritten += fresh
        self._write()

    def close(self, data: bytes | bytearray) -> None:
        self.sync(data)
        if self._packer:
            self._unwritten += self._packer.flush()
            self._write()
        if self._file:
            close_locked(self._file)

    def _write(self) -> None:
        try:
            self._file = self._file or self._create()
            while self._unwritten:
                self._unwritten = self._unwritten[os.write(self._file.fileno(), self._unwritten) :]
        except OSError as error:
            self.trouble = f"This game is not being saved to {self.path}: {error.strerror}."
        else:
            self.trouble = None

    def _create(self) -> IO[bytes]:
        wanted = self.path
        make_folder(wanted.parent)
        if wanted.exists() and not wanted.is_file():
            return wanted.open("wb", buffering=0)  # A pipe or a device.
        for _ in range(100):
            with suppress(InUseError):
                return _open_at_end(self.path, 0)
            self.path = unused_path(wanted.parent, *split_name(wanted))
        raise InUseError


def _open_at_end(path: Path, size: int) -> IO[bytes]:
    """Raises InUseError if someone else has the file, or has written to it."""
    file = open_locked(path, "ab")
    if os.fstat(file.fileno()).st_size != size:
        close_locked(file)
        raise InUseError
    return file
