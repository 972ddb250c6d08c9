"""The maze editor: its brushes, what makes a maze unplayable, and how a draft looks."""

from collections.abc import Iterator, Sequence

from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.games.pacman.maze import (
    DOOR,
    GHOST_STARTS,
    MAX_GHOSTS,
    check_symbols,
    distances,
    exits_of,
    tidied,
)
from ticktape.games.pacman.maze_file import rows_in_file
from ticktape_ui import DISC, Art, Box, Brush, Editor, Flaw, Group, Image, Node, Stamps, theme
from ticktape_ui.boards.pacman import art, figures, palette
from ticktape_ui.boards.pacman.layout import Scale

_EMPTY = ("#" * 19, *["#" + "." * 17 + "#"] * 13, "#" * 19)
_BLOCK = (Art(art.block),)
_SQUARES = (
    ("#", _BLOCK, 1.0, palette.wall_colour(())),
    (DOOR, _BLOCK, 0.6, palette.DOOR),
    (".", (DISC,), 0.25, palette.DOT),
    ("o", (DISC,), 0.625, theme.ACCENT),
)
_SMALLEST_CELL = 3


def _cells(grid: Sequence[str], symbols: str) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(grid) for x, one in enumerate(row) if one in symbols]


def _read(lines: Sequence[str]) -> tuple[str, ...]:
    rows = tidied(rows_in_file(lines))
    if not rows:
        raise ValueError("the file is empty")
    check_symbols(rows)
    return tuple(row.ljust(max(map(len, rows)), "#").replace("%", "#") for row in rows)


def _flaws(grid: tuple[str, ...]) -> list[Flaw]:
    starts, dots, ghosts = (_cells(grid, symbols) for symbols in ("P", ".o", GHOST_STARTS))
    flaws = [] if dots else [Flaw("There is no dot to eat.")]
    if len(ghosts) > MAX_GHOSTS:
        flaws.append(Flaw(f"There can be {MAX_GHOSTS} ghosts at most.", ghosts[MAX_GHOSTS:]))
    if len(starts) != 1:
        return [Flaw("Pac-Man needs one place to start.", starts), *flaws]
    width, ((x, y),) = len(grid[0]), starts
    reached = distances(exits_of(grid, closed="#" + DOOR), [y * width + x])
    if cut_off := [(x, y) for x, y in dots if y * width + x not in reached]:
        count = f"{len(cut_off):,} dots" if cut_off[1:] else "one dot"
        where = f"row {cut_off[0][1] + 1}, column {cut_off[0][0] + 1}"
        flaws.append(Flaw(f"He cannot reach {count}: see {where}.", cut_off))
    return flaws


def _draw(grid: tuple[str, ...], cell: float) -> Iterator[Node]:
    if cell < _SMALLEST_CELL:
        whole = Box(0, 0, len(grid[0]) * cell, len(grid) * cell)
        yield Image(Art(art.plan, (grid,)), whole, palette.wall_colour(grid))
        return
    for symbol, arts, share, colour in _SQUARES:
        margin = (1 - share) / 2
        places = (((x + margin) * cell, (y + margin) * cell, 0) for x, y in _cells(grid, symbol))
        yield Stamps(arts, share * cell, tuple(places), colour)
    scale = Scale(0.85 * cell)
    for kind, (x, y) in enumerate(_cells(grid, GHOST_STARTS)):
        ghost = figures.ghost(scale, kind % 4, palette.ghost_colour(kind), None, (0, 1))
        yield Group(ghost, (x + 0.5) * cell, (y + 0.5) * cell)
    for x, y in _cells(grid, "P"):
        yield Group(figures.pacman(scale, 8, 1), (x + 0.5) * cell, (y + 0.5) * cell)


EDITOR = Editor(
    noun="maze",
    setting="maze",
    suffix=".lay",
    brushes=(
        Brush("#", "Wall"),
        Brush(".", "Dot"),
        Brush("o", "Pellet"),
        Brush("P", "Pac-Man", only_one=True),
        Brush("G", "Ghost"),
        Brush(DOOR, "Door"),
        Brush(" ", "Floor"),
    ),
    starts={
        "Nothing": (*_EMPTY[:11], "#" + "P".center(17, ".") + "#", *_EMPTY[12:]),
        **{name.title(): rows for name, rows in BUILT_IN.items()},
    },
    grid_of=lambda state: state.maze.rows,
    read=_read,
    flaws=_flaws,
    draw=_draw,
    trial={"mode": "chase"},
)
