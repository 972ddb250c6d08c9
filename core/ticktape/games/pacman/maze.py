"""A maze: rows of symbols, read once into tables that the rules look things up in."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

import attrs

from ticktape.games.pacman.grid import STEPS, Bitboard, Cell, Direction, board_of

MAX_SIDE = 200
MAX_GHOSTS = 64

WALLS = "#%"
GHOST_STARTS = "1234G"
DOOR = "-"
_SYMBOLS = frozenset(f"{WALLS}{GHOST_STARTS}{DOOR}.oP ")
_LEGEND = "# or % wall, . dot, o power pellet, space floor, P Pac-Man, G or 1-4 ghost, - door"

Exits: TypeAlias = tuple[tuple[Cell | None, ...], ...]
"""For each cell and each direction, the cell that one step leads to."""
Way: TypeAlias = tuple[Direction, Cell]


@attrs.frozen(repr=False)
class Maze:
    """What never changes during a level. All of it follows from `rows`."""

    rows: tuple[str, ...]
    """The symbols, padded to a rectangle."""
    width: int = attrs.field(eq=False)
    height: int = attrs.field(eq=False)
    outline: tuple[str, ...] = attrs.field(eq=False)
    """The rows with only walls (#) and doors (-) left."""
    places: tuple[tuple[int, int], ...] = attrs.field(eq=False)
    """Each cell's x and y."""
    start: Cell = attrs.field(eq=False)
    ghost_starts: tuple[Cell, ...] = attrs.field(eq=False)
    walls: Bitboard = attrs.field(eq=False)
    dots: Bitboard = attrs.field(eq=False)
    pellets: Bitboard = attrs.field(eq=False)
    """The dots that are power pellets in arcade mode."""
    reachable: Bitboard = attrs.field(eq=False)
    exits: Exits = attrs.field(eq=False)
    """Where Pac-Man can step."""
    ghost_ways: tuple[tuple[Way, ...], ...] = attrs.field(eq=False)
    """Where a ghost can step: as he can, and also out of its home, but never back in."""

    def __repr__(self) -> str:
        return f"read_maze({self.rows!r})"

    def place(self, cell: Cell) -> tuple[int, int]:
        return self.places[cell]


def distances(
    exits: Exits, sources: Iterable[Cell], avoiding: Container[Cell] = (), within: int | None = None
) -> dict[Cell, int]:
    """The steps from the nearest source to each cell that can be reached, nearest first."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for cell in queue:
        if steps[cell] == within:
            break
        for beside in exits[cell]:
            if beside is not None and beside not in steps and beside not in avoiding:
                steps[beside] = steps[cell] + 1
                queue.append(beside)
    return steps


def exits_of(rows: Sequence[str], closed: str) -> Exits:
    """Join neighbouring cells whose symbols are not `closed`, and likewise across the edges."""
    width, height = len(rows[0]), len(rows)
    symbols = "".join(rows)

    def step(cell: Cell, dx: int, dy: int) -> Cell | None:
        beside = (cell // width + dy) % height * width + (cell + dx) % width
        return None if beside == cell or symbols[beside] in closed else beside

    return tuple(
        (None,) * 4 if symbol in closed else tuple(step(cell, dx, dy) for dx, dy in STEPS)
        for cell, symbol in enumerate(symbols)
    )


def tidied(lines: Sequence[str]) -> tuple[str, ...]:
    """Drop what editors leave around a maze: blank lines, and white space past its right wall."""
    rows = [line.rstrip("\r\n\t") for line in lines]
    inked = [y for y, row in enumerate(rows) if row.strip()]
    if not inked:
        return ()
    width = max(len(row.rstrip()) for row in rows)
    # A blank row as wide as the maze is floor, and so are spaces that no wall shuts out.
    kept = inked + [y for y, row in enumerate(rows) if len(row) >= width]
    rows = rows[min(kept) : max(kept) + 1]
    walled = all(_spans_wall_to_wall(row, width) for row in (rows[0], rows[-1]))
    return tuple(row[:width] if walled else row for row in rows)


def _spans_wall_to_wall(row: str, width: int) -> bool:
    return row[width - 1 : width] in tuple(WALLS) and row.lstrip()[0] in WALLS


@lru_cache(maxsize=4)
def read_maze(lines: tuple[str, ...]) -> Maze:
    """Build a maze, or raise ValueError with the cause and the cell."""
    check_symbols(lines)
    width = max(map(len, lines))
    rows = tuple(line.ljust(width, "#").replace("%", "#") for line in lines)
    symbols = "".join(rows)

    def holding(wanted: str) -> list[Cell]:
        return [cell for cell, symbol in enumerate(symbols) if symbol in wanted]

    exits = exits_of(rows, closed="#" + DOOR)
    start = symbols.index("P")
    reachable = distances(exits, [start])
    for cell in holding(".o"):
        if cell not in reachable:
            raise ValueError(
                f"Pac-Man cannot reach the dot at {_named(cell % width, cell // width)}"
            )
    return Maze(
        rows=rows,
        width=width,
        height=len(rows),
        outline=tuple(row.translate(dict.fromkeys(b".oP1234G", " ")) for row in rows),
        places=_places(width, len(rows)),
        start=start,
        ghost_starts=tuple(sorted(holding(GHOST_STARTS), key=symbols.__getitem__)),
        walls=board_of(holding("#")),
        dots=board_of(holding(".o")),
        pellets=board_of(holding("o")),
        reachable=board_of(reachable),
        exits=exits,
        ghost_ways=_ghost_ways(exits_of(rows, "#") if DOOR in symbols else exits, reachable),
    )


@lru_cache(maxsize=1)
def _places(width: int, height: int) -> tuple[tuple[int, int], ...]:
    """The mazes of one game share them."""
    return tuple((x, y) for y in range(height) for x in range(width))


def _ghost_ways(exits: Exits, outside: Iterable[Cell]) -> tuple[tuple[Way, ...], ...]:
    depth = distances(exits, outside)
    return tuple(
        tuple(
            (direction, beside)
            for direction, beside in enumerate(steps)
            if beside is not None and depth.get(beside, 0) < max(depth.get(cell, 0), 1)
        )
        for cell, steps in enumerate(exits)
    )


def check_symbols(rows: Sequence[str]) -> None:
    width = max(map(len, rows), default=0)
    if width > MAX_SIDE or len(rows) > MAX_SIDE:
        raise ValueError(f"the maze is {width} x {len(rows)}: the limit is {MAX_SIDE} x {MAX_SIDE}")
    starts = ghosts = 0
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            starts += symbol == "P"
            ghosts += symbol in GHOST_STARTS
            if symbol == "\t":
                raise ValueError(f"the maze has a tab at {_named(x, y)}: use a space for each cell")
            if symbol not in _SYMBOLS:
                raise ValueError(
                    f"the maze has the unknown symbol {symbol!r} at {_named(x, y)}; use {_LEGEND}"
                )
            if starts > 1:
                raise ValueError(f"the maze has a second P at {_named(x, y)}")
            if ghosts > MAX_GHOSTS:
                raise ValueError(f"the ghost at {_named(x, y)} is over the limit of {MAX_GHOSTS}")
    if not starts:
        raise ValueError("the maze has no P: mark the cell where Pac-Man starts")


def _named(x: int, y: int) -> str:
    return f"[{x}, {y}] (row {y + 1}, column {x + 1})"
