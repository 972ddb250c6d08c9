"""Reads the files in a zip as streams, in bounded memory. Nothing is unpacked to disk."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ticktape.replay.format import ReplayError

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
MAX_ZIP_FILES = 10_000
MAX_ZIP_IN_MEMORY_BYTES = 64 << 20

_MAX_INDEX_BYTES = 4 << 20
_ENCRYPTED = 0x1
# zipfile unpacks the other methods with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# Names are printed in commands that people paste into a shell.
_UNSAFE_IN_A_NAME = re.compile(r"""[\x00-\x1f"$%!`“”„]|^\.\.$""")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OSError, ValueError, OverflowError, NotImplementedError),
)


class Zip:
    """`names` are those of its files, with / between folders. Hidden files are left out."""

    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._source = source
        with _refusing_damage(source):
            self._zip = zipfile.ZipFile(_ShortReads(stream, source))
        if len(self._zip.infolist()) > MAX_ZIP_FILES:
            raise too_many_files(source)
        self._members: dict[str, zipfile.ZipInfo] = {}
        for number, info in enumerate(self._zip.infolist(), start=1):
            parts = [_UNSAFE_IN_A_NAME.sub("_", part) for part in re.split(r"[/\\]", info.filename)]
            if parts[-1][:1] not in ("", ".") and "__MACOSX" not in parts:
                name = "/".join(part for part in parts if part not in ("", "."))
                while name in self._members:
                    name = f"{number}/{name}"
                self._members[name] = info
        self.names = sorted(self._members)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def info(self, name: str) -> zipfile.ZipInfo:
        return self._members[name]

    def open(self, name: str) -> IO[bytes]:
        info, source = self._members[name], f"{self._source}/{name}"
        if info.flag_bits & _ENCRYPTED:
            raise ReplayError(source, None, "the zip has a password: unpack it first")
        if info.compress_type not in _METHODS:
            cause = "the zip is compressed by another method than deflate: unpack it first"
            raise ReplayError(source, None, cause)
        with _refusing_damage(source):
            return io.BufferedReader(_Member(self._zip.open(info), source))


def too_many_files(source: str) -> ReplayError:
    return ReplayError(source, None, f"the zip has more than the limit of {MAX_ZIP_FILES:,} files")


def in_memory(stream: IO[bytes], source: str) -> IO[bytes]:
    """A zip's index is at its end, so one that comes from a pipe or a zip must be held whole."""
    data = stream.read(MAX_ZIP_IN_MEMORY_BYTES + 1)
    if len(data) > MAX_ZIP_IN_MEMORY_BYTES:
        cause = "the zip is larger than the limit of 64 MiB for one that is no file of its own"
        raise ReplayError(source, None, cause)
    return io.BytesIO(data)


@contextmanager
def _refusing_damage(source: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = f"the zip is damaged ({str(error) or 'it is cut off'})"
        raise ReplayError(source, None, cause) from None


class _Member(io.RawIOBase):
    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._stream, self._source = stream, source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        with _refusing_damage(self._source):
            data = self._stream.read(min(len(buffer), _MAX_INDEX_BYTES // 4))
        buffer[: len(data)] = data
        return len(data)


class _ShortReads:
    """zipfile reads the whole index at once, and makes an object of each entry, however many."""

    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._stream, self._source = stream, source
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_INDEX_BYTES:
            raise too_many_files(self._source)
        return self._stream.read(size)
