"""The file that a player asks to record to, as well as to the library."""

from contextlib import suppress
from pathlib import Path

from ticktape.play.locks import not_in_use
from ticktape.replay.files import move_to_free_name, split_name, unused_path


def name_for_old(path: Path) -> Path | None:
    """Where `keep_old` would move what is at `path`. None if there is nothing that it can move."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size:
            file = _behind_link(path)
            stem, suffix = split_name(file)
            with not_in_use(file):
                return unused_path(file.parent, f"{stem}.old", suffix)
    return None


def keep_old(path: Path) -> Path | None:
    """Make room at `path`, and return where its file went, if one did."""
    if wanted := name_for_old(path):
        file = _behind_link(path)
        with suppress(OSError), not_in_use(file):
            return move_to_free_name(file, wanted)
    return None


def _behind_link(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path
