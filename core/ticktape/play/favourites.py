"""The user's favourite replays: an empty file for each, so that apps can share them unharmed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ticktape.play.listing import title_of
from ticktape.replay.files import remove, write_atomically


class Favourites:
    """`marks` mirrors the folder `replays`. A mark goes by title, which packing does not change."""

    def __init__(self, replays: Path, marks: Path) -> None:
        self._replays, self._marks = replays, marks

    def among(self, paths: Iterable[Path]) -> set[Path]:
        with suppress(OSError):
            if marks := set(self._marks.rglob("*.star")):
                return {path for path in paths if self._mark_of(path) in marks}
        return set()

    def mark(self, path: Path, favourite: bool) -> None:
        """Raises OSError."""
        if favourite:
            write_atomically(self._mark_of(path), b"")
        elif self._mark_of(path).exists():
            remove(self._mark_of(path))

    def take(self, path: Path) -> bool:
        """Unmark a replay that has moved, and say whether it was a favourite."""
        with suppress(OSError):
            self._mark_of(path).unlink()
            return True
        return False

    def _mark_of(self, path: Path) -> Path:
        return self._marks / path.parent.relative_to(self._replays) / f"{title_of(path)}.star"
