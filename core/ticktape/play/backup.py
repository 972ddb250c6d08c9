"""The whole library as one zip: a folder for each kind of replay, with the files as they are."""

import gzip
import io
import os
import re
import time
import zipfile
import zlib
from collections.abc import Generator, Iterable, Set
from contextlib import suppress
from pathlib import Path
from typing import IO

import attrs

from ticktape.engine import DataError
from ticktape.play.library import Library
from ticktape.play.listing import Origin, title_of
from ticktape.play.titles import PACKED, PLAIN, usable_title
from ticktape.replay.files import is_replay_name, unused_path, write_new
from ticktape.replay.format import MAX_FILE_BYTES, MAX_LINE_BYTES, ReplayError
from ticktape.replay.zips import MAX_ZIP_FILES, Zip

_FOLDERS = {origin: origin.value or "played" for origin in Origin}
_ORIGINS = {folder: origin for origin, folder in _FOLDERS.items()}
_ROOT = "Ticktape replays"
_MEMBER = re.compile(rf"(?:.*/)?{_ROOT}[^/]*/({'|'.join(_ORIGINS)})/[^/]+")
_EXTRAS = ("levels", "favourites", "dailies")
"""The folders beside the replays that cannot be worked out from them."""
_EXTRA = re.compile(rf"(?:.*/)?{_ROOT}[^/]*/((?:{'|'.join(_EXTRAS)})(?:/[^/]+){{1,2}})")
_MOST_BYTES = 1 << 30
_GZIP_MAGIC = b"\x1f\x8b"


@attrs.define
class Restored:
    paths: list[Path] = attrs.Factory(list)
    there_already: int = 0
    refused: list[ReplayError] = attrs.Factory(list)


def back_up(library: Library, only: Set[Path] | None = None) -> Generator[float, None, bytes]:
    """Yields the share that is done. Raises OSError, or DataError for what no Import would take."""
    home = library.folder.parent
    files = [(_FOLDERS[origin], path) for origin in Origin for path in library.files(origin)]
    extras = (path for folder in _EXTRAS for path in (home / folder).rglob("[!.]*"))
    files += ((path.parent.relative_to(home).as_posix(), path) for path in extras)
    files = [(at, path) for at, path in files if (only is None or path in only) and path.is_file()]
    if len(files) > MAX_ZIP_FILES or sum(path.stat().st_size for _, path in files) > _MOST_BYTES:
        limits = f"{MAX_ZIP_FILES:,} replays and 1 GiB"
        raise DataError(f"A zip holds at most {limits}. Copy {library.folder} instead.")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for number, (folder, path) in enumerate(files):
            yield number / len(files)
            name = path.name.encode(errors="replace").decode()
            with suppress(FileNotFoundError):  # Another app has just packed or deleted it.
                archive.write(path, f"{_ROOT}/{folder}/{name}")
    return data.getvalue()


def is_backup(file: Path) -> bool:
    """Also if it was unpacked and zipped again."""
    with suppress(OSError, ValueError, ReplayError):
        if file.is_file():
            with file.open("rb") as stream:
                names = _replays_in(Zip(stream, file.name))
            return bool(names) and all(map(_MEMBER.fullmatch, names))
    return False


def restore(library: Library, file: Path) -> Generator[float, None, Restored]:
    """Yields the share that is done. Raises OSError and ReplayError; what is done by then stays.

    Files are not read as replays, so those of a game that is not installed here come along too.
    """
    known: dict[tuple[Origin, int], list[Path]] = {}
    for origin in Origin:
        for path in library.files(origin):
            yield 0
            with suppress(OSError), path.open("rb") as stream:
                known.setdefault((origin, _hash_of_header(stream)), []).append(path)
    restored = Restored()
    with file.open("rb") as stream:
        archive = Zip(stream, file.name)
        names = _replays_in(archive)
        if sum(archive.info(name).file_size for name in names) > _MOST_BYTES:
            raise ReplayError(file.name, None, "it is larger than the limit of 1 GiB unpacked")
        for number, name in enumerate(names):
            yield number / len(names)
            origin = _ORIGINS[name.split("/")[-2]]
            try:
                data = _read(archive, name)
            except ReplayError as error:
                restored.refused.append(error)
                continue
            if _is_among(data, known.get((origin, _hash_of_header(io.BytesIO(data))), ())):
                restored.there_already += 1
            else:
                restored.paths.append(_write(library.folder / origin, archive.info(name), data))
        for name in archive.names:
            yield 1
            try:
                _restore_extra(library.folder.parent, archive, name)
            except ReplayError as error:
                restored.refused.append(error)
    return restored


def _restore_extra(home: Path, archive: Zip, name: str) -> None:
    """One that differs from the file of its name here is put beside that."""
    if (found := _EXTRA.fullmatch(archive.info(name).filename)) is None:
        return
    parts = found[1].split("/")
    if any(part != usable_title(part, longest=200) for part in parts):
        raise ReplayError(name, None, "its name cannot be used")
    path, data = home.joinpath(*parts), _read(archive, name)
    if not (path.is_file() and path.read_bytes() == data):
        write_new(path, data)


def _replays_in(archive: Zip) -> list[str]:
    return [name for name in archive.names if is_replay_name(Path(name))]


def _read(archive: Zip, name: str) -> bytes:
    if archive.info(name).file_size > MAX_FILE_BYTES:
        raise ReplayError(name, None, "it is larger than the limit of 256 MiB")
    with archive.open(name) as member:
        return member.read()


def _write(folder: Path, info: zipfile.ZipInfo, data: bytes) -> Path:
    name = re.split(r"[/\\]", info.filename)[-1]
    suffix = PACKED if name.lower().endswith(".gz") else PLAIN
    title = usable_title(title_of(Path(name)), longest=200)
    path = write_new(unused_path(folder, title, suffix), data)
    with suppress(OSError, OverflowError, ValueError):  # A log with no date is listed by this one.
        os.utime(path, (time.time(), time.mktime((*info.date_time, 0, 0, -1))))
    return path


def _is_among(data: bytes, paths: Iterable[Path]) -> bool:
    """A game that has been played on since holds all that its earlier file did."""
    for path in paths:
        with suppress(OSError), path.open("rb") as stream:
            text = _start_of(io.BytesIO(data), MAX_FILE_BYTES)
            if _start_of(stream, len(text)) == text:
                return True
    return False


def _hash_of_header(stream: IO[bytes]) -> int:
    return hash(_start_of(stream, MAX_LINE_BYTES // 256).partition(b"\n")[0])


def _start_of(stream: IO[bytes], length: int) -> bytes:
    """Unpacked, if it can be."""
    if stream.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC:
        stream.seek(0)
        with suppress(OSError, EOFError, zlib.error):
            return gzip.GzipFile(fileobj=stream).read(length)
    stream.seek(0)
    return stream.read(length)
