"""The levels that the player has made or been sent: a text file each, in the data folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ticktape.engine import AnyGame, DataError
from ticktape.engine.registry import GAMES
from ticktape.play.titles import check_title, usable_title
from ticktape.replay.files import move, remove, unused_path, write_atomically
from ticktape.replay.format import MAX_LINE_BYTES, Header
from ticktape.replay.lines import decode_text
from ticktape.replay.links import link_to
from ticktape.replay.log import Log
from ticktape_ui.editing import Editor, Grid
from ticktape_ui.offers import Option
from ticktape_ui.pages.session import Session
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Group

_NAME_KEY = "level"


class Shelf:
    """Its methods raise OSError, and ValueError with the cause for a file that holds no level."""

    def __init__(self, home: Path, game: AnyGame, editor: Editor) -> None:
        self.game, self.editor = game, editor
        self.title = f"My {editor.noun}s"
        self._folder = home / "levels" / game.name

    def names(self) -> list[str]:
        files = self._folder.glob(f"[!.]*{self.editor.suffix}")
        return sorted((file.stem for file in files), key=str.casefold)

    def load(self, name: str) -> Grid:
        """As it was saved. Only a file from elsewhere has its layout guessed at."""
        rows = tuple(_lines_of(self._path(name)))
        symbols = {brush.symbol for brush in self.editor.brushes}
        is_as_saved = len({*map(len, rows)}) == 1 and {*"".join(rows)} <= symbols
        return rows if is_as_saved and rows[0] else self.editor.read(rows)

    def save(self, name: str, grid: Grid) -> None:
        write_atomically(self._path(name), file_of(grid))

    def add(self, name: str, grid: Grid) -> str:
        """Under a name that is free, which it returns."""
        name = unused_path(self._folder, usable_title(name), self.editor.suffix).stem
        self.save(name, grid)
        return name

    def take(self, name: str, grid: Grid) -> str:
        """One that was sent, unless it is here already."""
        same = (known for known, one in self.readable().items() if one == grid)
        return next(same, None) or self.add(name, grid)

    def take_file(self, file: Path) -> str:
        return self.take(file.stem, self.editor.read(_lines_of(file)))

    def rename(self, name: str, new: str) -> None:
        check_title(new)
        if new.casefold() == name.casefold():
            self._path(name).rename(self._path(new))
            return
        try:
            move(self._path(name), self._path(new))
        except FileExistsError:
            raise DataError(f"Another {self.editor.noun} has that name.") from None

    def delete(self, name: str) -> None:
        remove(self._path(name))

    def readable(self) -> dict[str, Grid]:
        grids = {}
        for name in self.names():
            with suppress(OSError, ValueError):
                grids[name] = self.load(name)
        return grids

    def options(self) -> list[Option]:
        """Those that can be played, as values of the setting."""
        playable = {
            name: one for name, one in self.readable().items() if not self.editor.flaws(one)
        }
        return [Option(list(one), name, Plan(self.editor, one)) for name, one in playable.items()]

    def header(self, grid: Grid, others: Mapping[str, Any], seed: int = 0) -> Header:
        settings = self.game.read_settings({**others, self.editor.setting: list(grid)})
        return Header(self.game, seed, settings)

    def link(self, name: str, grid: Grid, site: str) -> str:
        """It holds a replay with no events, so it opens wherever a replay's link does."""
        header = Header(self.game, 0, self.header(grid, {}).settings, {_NAME_KEY: name})
        return link_to(Log(header, ()), site=site)

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{self.editor.suffix}"


class Plan:
    """A picture of a whole level."""

    def __init__(self, editor: Editor, grid: Grid) -> None:
        self._editor, self._grid = editor, grid

    def __call__(self, box: Box) -> list[Group]:
        width, height = len(self._grid[0]), len(self._grid)
        cell = min(box.width / width, box.height / height)
        whole = Box.around(box.centre, width * cell, height * cell)
        return [Group(tuple(self._editor.draw(self._grid, cell)), whole.x, whole.y)]


def shelf_of(session: Session, game: AnyGame) -> Shelf | None:
    editor = session.presenter_of(game).editor
    return Shelf(session.platform.home, game, editor) if editor else None


def shelf_for_file(session: Session, file: Path) -> Shelf | None:
    shelves = filter(None, (shelf_of(session, game) for game in GAMES.load_all()[0].values()))
    return next((one for one in shelves if one.editor.suffix == file.suffix.lower()), None)


def sent_level(session: Session, log: Log) -> tuple[Shelf, str, Grid] | None:
    """What a link that `Shelf.link` made holds: where it belongs, its name and its rows."""
    name, shelf = log.header.meta.get(_NAME_KEY), shelf_of(session, log.header.game)
    if log.length or shelf is None or not isinstance(name, str):
        return None
    return shelf, name, shelf.editor.grid_of(log.header.start())


def file_of(grid: Grid) -> bytes:
    return "".join(f"{row}\n" for row in grid).encode()


def _lines_of(file: Path) -> list[str]:
    with file.open("rb") as stream:
        data = stream.read(MAX_LINE_BYTES + 1)
    if len(data) > MAX_LINE_BYTES:
        raise ValueError("the file is too large")
    return decode_text(data).splitlines()
