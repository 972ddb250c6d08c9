"""Puts each demo into the library once, so that a deleted one stays deleted."""

import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from ticktape.play.locks import updating
from ticktape.play.titles import PACKED, usable_title
from ticktape.replay.files import write_atomically

Demos: TypeAlias = Callable[[], Iterable[tuple[str, Callable[[], bytes | None]]]]
"""Gives each demo's title in the library, and a function for its gzipped bytes, if any."""

_ADDED_WITHOUT_A_LIST = ("Pac-Man demo", "SET demo", "Vatikan demo", "Lemmings demo")
"""The first release kept no list: it added these if the folder was missing."""

_log = logging.getLogger(__name__)


def add_demos(demos: Demos, folder: Path, list_file: Path) -> None:
    """`list_file` names those that were added. After an OSError, a later call adds the rest."""
    listed = _listed(list_file) or ()
    readers = {usable_title(title): read for title, read in demos()}
    offered = {title: _read(title, read) for title, read in readers.items() if title not in listed}
    if not any(offered.values()):
        return
    with updating(list_file):
        added = _listed(list_file)
        if added is None:
            # The list comes first, since a folder without one stands for the first release's.
            added = list(_ADDED_WITHOUT_A_LIST) if folder.exists() else []
            write_atomically(list_file, json.dumps(added).encode())
        for title, data in offered.items():
            if data and title not in added:
                if not (path := folder / f"{title}{PACKED}").exists():
                    write_atomically(path, data)
                added.append(title)
                write_atomically(list_file, json.dumps(added).encode())


def _read(title: str, read: Callable[[], bytes | None]) -> bytes | None:
    try:
        return read()
    except Exception:  # One plug-in's fault must not cost the other demos.
        _log.debug("%s could not be read", title, exc_info=True)
        return None


def _listed(list_file: Path) -> list[str] | None:
    with suppress(FileNotFoundError, ValueError, RecursionError):
        titles = json.loads(list_file.read_bytes())
        if isinstance(titles, list) and all(isinstance(title, str) for title in titles):
            return titles
    return None
