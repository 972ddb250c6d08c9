"""The user's replays: a folder of ordinary files, whose names are their titles."""

import gzip
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import attrs

from ticktape.engine import AnyGame, DataError
from ticktape.play.background import AtOnce, Steps
from ticktape.play.catalogue import Catalogue
from ticktape.play.demos import Demos, add_demos
from ticktape.play.facts import from_opening
from ticktape.play.favourites import Favourites
from ticktape.play.listing import Listing, Origin, Scan, title_of
from ticktape.play.locks import InUseError, not_in_use
from ticktape.play.scanning import Scanner
from ticktape.play.titles import PACKED, PLAIN, check_title, usable_title
from ticktape.replay.files import (
    is_replay_name,
    make_folder,
    move,
    move_to_free_name,
    remove,
    unused_path,
    write_new,
)
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log, load_logs
from ticktape.replay.writer import encode

_KEEP_DELETED_S = 30 * 24 * 60 * 60


@attrs.frozen
class Imported:
    paths: list[Path]
    refused: list[ReplayError]


class Library:
    """Methods that change files raise OSError, or DataError with a sentence for the user."""

    def __init__(self, home: Path, demos: Demos = tuple) -> None:
        self.folder = home / "replays"
        self._trash = home / "trash"
        self._catalogue = Catalogue(home / "cache" / "catalogue.json")
        self.favourites = Favourites(self.folder, home / "favourites")
        self._demos, self._demo_list = demos, home / "demos.json"

    def scan(self) -> Steps[Scan]:
        """Every replay, damaged ones too. The scans on the way have pending listings."""
        with suppress(OSError):
            add_demos(self._demos, self.folder / Origin.DEMO, self._demo_list)
        paths = {path: origin for origin in Origin for path in self.files(origin)}
        return (yield from Scanner(self._catalogue, self.favourites.among(paths)).run(paths))

    def listings(self) -> list[Listing]:
        """Waits for a whole scan."""
        return AtOnce().run(self.scan()).result().listings

    def new_path(self, game: AnyGame, origin: Origin = Origin.PLAYED) -> Path:
        title = f"{usable_title(game.title)} {datetime.now():%Y-%m-%d %H.%M.%S}"
        return unused_path(self.folder / origin, title, PLAIN)

    def pack(self, path: Path, data: bytes) -> Path:
        """Replace a finished game's plain file with a gzipped one."""
        return _replace(path, PACKED, gzip.compress(data, mtime=0))

    def unpack(self, path: Path, data: bytes) -> Path:
        """Replace a gzipped file with a plain one, which a game can go on in."""
        return _replace(path, PLAIN, data)

    def import_file(self, file: Path) -> Imported:
        """Copy a replay, or each one in a zip, into the library.

        Raises ReplayError if none could be read, and OSError if none could be saved.
        """
        if listed := self._listed_as(file):
            return Imported([listed], [])
        imported, failure = Imported([], []), None
        for log in load_logs(file):
            if isinstance(log, ReplayError):
                imported.refused.append(log)
                continue
            try:
                title = usable_title(title_of(Path(log.source)))
                imported.paths.append(self._import(title, _packed(log)))
            except DataError as error:
                imported.refused.append(ReplayError(log.source, None, str(error)))
            except OSError as error:
                cause, failure = f"cannot be saved ({error.strerror})", error
                imported.refused.append(ReplayError(log.source, None, cause))
        if not imported.paths:
            raise failure or imported.refused[0]
        return imported

    def keep(self, log: Log, title: str) -> Path:
        """Import a log that came as no file, unless it has come under this title before."""
        title, data = usable_title(title), _packed(log)
        for path in self.files(Origin.IMPORTED):
            with suppress(OSError):
                if path.name.startswith(title) and path.read_bytes() == data:
                    return path
        return self._import(title, data)

    def files(self, origin: Origin) -> list[Path]:
        try:
            return [path for path in (self.folder / origin).iterdir() if is_replay_name(path)]
        except OSError:
            return []

    def drop_if_empty(self, path: Path) -> None:
        """For a game that has just been left. One that cannot be removed is still not listed."""
        with suppress(OSError, ValueError, ReplayError, InUseError):
            starred = bool(self.favourites.among([path]))
            if Listing(path, Origin.PLAYED, from_opening(path), starred).is_dropped:
                with not_in_use(path):
                    remove(path)

    def rename(self, path: Path, title: str) -> Path:
        title = title.strip()
        check_title(title)
        renamed = self._renamed(path, title)
        self.favourites.mark(renamed, self.favourites.take(path))
        return renamed

    def _renamed(self, path: Path, title: str) -> Path:
        renamed = path.with_name(title + _suffix_of(path))
        names = (path.with_name(title + suffix) for suffix in (PLAIN, PACKED))
        with _unless_live(path, "renamed"), suppress(FileExistsError):
            if not any(other.exists() and not other.samefile(path) for other in names):
                if renamed.exists() and renamed.samefile(path):  # Only the letter case differs.
                    return path.rename(renamed)
                move(path, renamed)
                return renamed
        raise DataError(f"There is a replay called {title} already.")

    def delete(self, path: Path) -> Callable[[], Path]:
        """Move a replay to the trash, where it stays for 30 days. Returns the undo."""
        self._empty_old_trash()
        make_folder(self._trash)
        with _unless_live(path, "deleted"):
            binned = move_to_free_name(path, self._trash / f"{time.time_ns()} {path.name}")
        was_favourite = self.favourites.take(path)

        def undo() -> Path:
            free = unused_path(path.parent, title_of(path), _suffix_of(path))
            self.favourites.mark(back := move_to_free_name(binned, free), was_favourite)
            return back

        return undo

    def _import(self, title: str, data: bytes) -> Path:
        return write_new(unused_path(self.folder / Origin.IMPORTED, title, PACKED), data)

    def _listed_as(self, file: Path) -> Path | None:
        for origin in Origin:
            listed = self.folder / origin / file.name
            with suppress(OSError, ValueError):
                if is_replay_name(listed) and listed.samefile(file):
                    return listed
        return None

    def _empty_old_trash(self) -> None:
        for path in self._trash.glob("* *"):
            with suppress(OSError, ValueError):
                if time.time() - int(path.name.split()[0]) / 1e9 > _KEEP_DELETED_S:
                    path.unlink()


@contextmanager
def _unless_live(path: Path, done: str) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(not_in_use(path))
        except InUseError:
            raise DataError(f"This game is being played, so it cannot be {done} yet.") from None
        except PermissionError:  # A file that cannot be read may still be moved.
            pass
        yield


def _packed(log: Log) -> bytes:
    return gzip.compress(encode(log.header, log.entries), mtime=0)


def _replace(path: Path, suffix: str, data: bytes) -> Path:
    """If the old file cannot be removed, it stays as the only one, so no game is listed twice."""
    written = write_new(path.with_name(title_of(path) + suffix), data)
    try:
        remove(path)
    except OSError:
        remove(written)
        raise
    return written


def _suffix_of(path: Path) -> str:
    return PACKED if path.name.lower().endswith(".gz") else PLAIN
