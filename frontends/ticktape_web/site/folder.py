"""Writes the site to a folder, which a web server may be serving meanwhile."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from ticktape.engine import DataError
from ticktape.replay.files import write_atomically
from ticktape_web.site.build import INDEX, TOP_FILES, WORKER
from ticktape_web.site.bundles import Files

_BUILD_FOLDER = re.compile(r"(?:app|runtime)-[0-9a-f]{12}")
_OUR_MARK = b'<meta name="generator" content="Ticktape"'


def check_folder(folder: Path) -> None:
    """Raises DataError if writing there would replace what is not a Ticktape site."""
    if folder.exists() and not folder.is_dir():
        raise DataError(f"{folder} is a file, and the site needs a folder")
    if _is_a_site(folder):
        return
    for name in TOP_FILES:
        if (folder / name).exists():
            raise DataError(f"{folder / name} is not Ticktape's: choose another folder")


def write_site(site: Files, folder: Path) -> None:
    """The build before stays, for pages that are open. Raises DataError."""
    check_folder(folder)
    previous = _read(folder / WORKER)
    tops = {path.partition("/")[0] for path in site}
    fresh = [folder / top for top in tops if not (folder / top).exists()]
    made = [] if folder.exists() else [folder]
    try:
        for path in sorted(site, key=lambda path: (path == WORKER, path == INDEX)):
            if _read(folder / path) != site[path]:
                write_atomically(folder / path, site[path])
    except BaseException as error:
        if _read(folder / INDEX) != site[INDEX] or previous is None:
            for entry in made or fresh:
                _remove(entry)
        if isinstance(error, OSError):
            raise DataError(f"the site cannot be written to {folder}: {error.strerror}") from None
        raise
    if previous != site[WORKER]:
        kept = tops | set(_BUILD_FOLDER.findall((previous or b"").decode(errors="replace")))
        for entry in folder.iterdir():
            if _BUILD_FOLDER.fullmatch(entry.name) and entry.name not in kept:
                _remove(entry)


def _is_a_site(folder: Path) -> bool:
    return _OUR_MARK in (_read(folder / INDEX) or b"")


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink(missing_ok=True)
