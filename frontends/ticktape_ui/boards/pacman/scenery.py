"""The walls and the food, in square blocks of cells. Only the blocks in sight are made, and eating
a dot makes one of them again."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import Bitboard, Cell, board_of, cells_of
from ticktape.games.pacman.maze import DOOR, Maze
from ticktape_ui import DISC, Art, Box, Colour, Group, Node, Rect, Stamps, theme
from ticktape_ui.boards.pacman import art, figures, palette
from ticktape_ui.boards.pacman.layout import Scale

_BLOCK = 8
_LEAD_CELLS = 3
"""Blocks this near to coming into sight are made, one in a frame, so that no frame has many."""
_DOT, _PELLET = 0.25, 0.625
_GLOWS = [theme.mixed(theme.ACCENT, palette.EYE, step / 16) for step in range(17)]
_TILES = tuple(Art(art.wall_tile, (number,)) for number in range(16))

_Corner = tuple[int, int]
"""The top left cell of a block."""


class Scenery:
    """Call `look_at` to see anything."""

    def __init__(self, maze: Maze, scale: Scale) -> None:
        self._maze, self._scale = maze, scale
        size = (maze.width - 1) * scale.cell, (maze.height - 1) * scale.cell
        self._floor = Rect(Box(0, 0, *size), theme.WELL, scale.cell / 4)
        self._square = board_of(y * maze.width + x for y, x in product(range(_BLOCK), repeat=2))
        self._near: frozenset[_Corner] = frozenset()
        self._corners: tuple[_Corner, ...] = ()
        self._sight: Box | None = None
        self._walls_for: object = None
        self._food_for: object = None
        self._laid: object = None
        self._pellets: tuple[tuple[float, float, int], ...] = ()
        self._dots, self._fruit = Group(()), list[Cell]()
        # The caches are this object's own, and so go when it does.
        self._walls_in = lru_cache(maxsize=1024)(self._make_walls)
        self._discs = lru_cache(maxsize=1024)(self._make_discs)

    def look_at(self, sight: Box) -> None:
        """`sight` is in cells."""
        if sight == self._sight and len(self._corners) == len(self._near):
            return
        self._sight, self._near = sight, self._corners_in(sight.inset(-_LEAD_CELLS))
        corners = self._near.intersection(self._corners) | self._corners_in(sight)
        self._corners = tuple(sorted(corners.union(sorted(self._near - corners)[:1])))

    def walls(self, colour: Colour) -> Group:
        if (self._corners, colour) != self._walls_for:
            self._walls_for = self._corners, colour
            doors, tiles = [], []
            for corner in self._corners:
                its_doors, its_tiles = self._walls_in(corner)
                doors += its_doors
                tiles.append(Group((its_tiles._replace(colour=colour),), key=corner))
            self._walls = Group((self._floor, *doors, *tiles))
        return self._walls

    def food(self, state: PacmanState, clock_s: float) -> Iterator[Node]:
        food, cell = state.food, self._scale.cell
        if (self._corners, food) != self._food_for:
            self._food_for = self._corners, food
            self._lay_food(state)
        yield self._dots
        if self._pellets:
            glow = _GLOWS[round((len(_GLOWS) - 1) * (0.5 + 0.5 * math.cos(7 * clock_s)))]
            yield Stamps((DISC,), _PELLET * cell, self._pellets, glow)
        for where in self._fruit:
            (x, y), sway = self._maze.place(where), 9 * math.sin(4 * clock_s)
            parts = figures.fruit(self._scale, where % 3)
            yield Group(parts, x * cell, y * cell, sway, sharp=False, key=("fruit", where))

    def _lay_food(self, state: PacmanState) -> None:
        """What a ghost has lifted is drawn all the same, so that it glides over it."""
        food = state.food
        fruit = food.fruit | food.covered_fruit
        dots = (food.dots | food.covered_dots) & ~fruit
        if (self._corners, dots, fruit) != self._laid:
            self._laid = self._corners, dots, fruit
            blocks = self._blocks(dots & ~state.pellets, _DOT)
            self._dots = Group(tuple(Group((one,), key=corner) for corner, one in blocks))
            blocks = self._blocks(dots & state.pellets, _PELLET)
            self._pellets = tuple(place for _, one in blocks for place in one.places)
            self._fruit = _fruit_cells(fruit)

    def _corners_in(self, box: Box) -> frozenset[_Corner]:
        spans = (box.x, box.right, self._maze.width), (box.y, box.bottom, self._maze.height)
        xs, ys = (
            range(max(0, int(low)) // _BLOCK * _BLOCK, min(int(high), cells) + 1, _BLOCK)
            for low, high, cells in spans
        )
        return frozenset(product(xs, ys))

    def _blocks(self, board: Bitboard, diameter: float) -> Iterator[tuple[_Corner, Stamps]]:
        for x, y in self._corners if board else ():
            if square := board >> y * self._maze.width + x & self._square:
                yield (x, y), self._discs((x, y), square, diameter)

    def _make_discs(self, corner: _Corner, square: Bitboard, diameter: float) -> Stamps:
        (left, top), cell, width = corner, self._scale.cell, self._maze.width
        places = tuple(
            ((left + x - diameter / 2) * cell, (top + y - diameter / 2) * cell, 0)
            for y, x in product(range(_BLOCK), range(min(_BLOCK, width - left)))
            if square >> y * width + x & 1
        )
        return Stamps((DISC,), diameter * cell, places, palette.DOT)

    def _make_walls(self, corner: _Corner) -> tuple[list[Rect], Stamps]:
        """The block's doors, and the tile above and to the left of each of its cells."""
        (left, top), cell, outline = corner, self._scale.cell, self._maze.outline
        rows = [
            f" {outline[y]}"[left : left + _BLOCK + 1] if 0 <= y < len(outline) else ""
            for y in range(top - 1, top + _BLOCK)
        ]
        walls = [[symbol == "#" for symbol in row.ljust(_BLOCK + 1)] for row in rows]
        places = tuple(
            ((left + x - 1) * cell, (top + y - 1) * cell, tile)
            for y, (above, below) in enumerate(pairwise(walls))
            for x in range(_BLOCK)
            if (tile := above[x] + 2 * above[x + 1] + 4 * below[x] + 8 * below[x + 1])
        )
        doors = [
            self._door(x, y)
            for y, row in enumerate(rows[1:], top)
            for x, symbol in enumerate(row[1:], left)
            if symbol == DOOR
        ]
        return doors, Stamps(_TILES, cell, places)

    def _door(self, x: int, y: int) -> Rect:
        cell, lies_flat = self._scale.cell, "#" in self._maze.outline[y][max(x - 1, 0) : x + 2]
        size = (1.6 * cell, cell / 8) if lies_flat else (cell / 8, 1.6 * cell)
        return Rect(Box.around((x * cell, y * cell), *size), palette.DOOR)


@lru_cache(maxsize=4)
def _fruit_cells(fruit: Bitboard) -> list[Cell]:
    return list(cells_of(fruit))
