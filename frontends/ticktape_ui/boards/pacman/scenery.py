"""The walls and the food, in square blocks of cells. Only the blocks in sight are made, and eating
a dot makes one of them again."""

import math
from functools import lru_cache
from itertools import pairwise, product

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import Bitboard, Cell, board_of, cells_of
from ticktape.games.pacman.maze import DOOR, Maze
from ticktape.games.pacman.state import Food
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
        self._looked_at: object = None
        self._corners: tuple[_Corner, ...] = ()
        self._wall_colour: Colour | None = None
        self._walls: Group | None = None
        self._food: Food | None = None
        self._laid_dots: Bitboard = 0
        self._laid_pellets: tuple[Bitboard, tuple[_Corner, ...]] = 0, ()
        self._blocks: dict[_Corner, Group] = {}
        self._pellets: list[Stamps] = []
        """All that are in sight, in each of their colours."""
        self._dots, self._fruit = Group(()), list[Cell]()
        # The caches are this object's own, and so go when it does.
        self._walls_in = lru_cache(maxsize=1024)(self._make_walls)
        self._tiles_in = lru_cache(maxsize=1024)(self._colour_tiles)
        self._discs = lru_cache(maxsize=1024)(self._make_discs)

    def look_at(self, sight: Box) -> None:
        """`sight` is in cells."""
        spans = self._spans(sight, 0), self._spans(sight, _LEAD_CELLS)
        if spans == self._looked_at:
            return
        seen, near = (set(product(*both)) for both in spans)
        corners = near.intersection(self._corners) | seen
        corners.update(sorted(near - corners)[:1])
        self._looked_at = spans if corners == near else None
        self._corners = tuple(sorted(corners))
        self._blocks = {one: block for one, block in self._blocks.items() if one in corners}
        self._walls = self._food = None

    def walls(self, colour: Colour) -> Group:
        if self._walls is None or colour is not self._wall_colour:
            self._wall_colour = colour
            doors = [door for corner in self._corners for door in self._walls_in(corner)[0]]
            tiles = [self._tiles_in(corner, colour) for corner in self._corners]
            self._walls = Group((self._floor, *doors, *tiles))
        return self._walls

    def food(self, state: PacmanState, clock_s: float) -> list[Node]:
        if state.food is not self._food:
            self._food = state.food
            self._lay_food(state)
        parts: list[Node] = [self._dots]
        if self._pellets:
            glow = (len(_GLOWS) - 1) * (0.5 + 0.5 * math.cos(7 * clock_s))
            parts.append(self._pellets[round(glow)])
        for where in self._fruit:
            (x, y), cell = self._maze.places[where], self._scale.cell
            figure, sway = figures.fruit(self._scale, where % 3), 9 * math.sin(4 * clock_s)
            parts.append(figures.placed(figure, x * cell, y * cell, sway, ("fruit", where)))
        return parts

    def _lay_food(self, state: PacmanState) -> None:
        """What a ghost has lifted is drawn all the same, so that it glides over it."""
        food = state.food
        fruit = food.fruit | food.covered_fruit
        edible = (food.dots | food.covered_dots) & ~fruit
        pellets = edible & state.pellets
        self._fruit = _fruit_cells(fruit)
        self._lay_dots(edible ^ pellets)
        if (pellets, self._corners) != self._laid_pellets:
            self._laid_pellets = pellets, self._corners
            blocks = (self._discs_in(one, pellets, _PELLET) for one in self._corners if pellets)
            places = tuple(place for block in blocks for place in block.places)
            side = _PELLET * self._scale.cell
            self._pellets = [Stamps((DISC,), side, places, glow) for glow in _GLOWS if places]

    def _lay_dots(self, dots: Bitboard) -> None:
        changed, self._laid_dots, blocks = dots ^ self._laid_dots, dots, self._blocks
        if changed.bit_count() == 1:
            x, y = self._maze.places[changed.bit_length() - 1]
            blocks.pop((x - x % _BLOCK, y - y % _BLOCK), None)
        elif changed:
            blocks.clear()
        elif len(blocks) == len(self._corners) == len(self._dots.children):
            return
        for corner in self._corners:
            if corner not in blocks:
                blocks[corner] = Group((self._discs_in(corner, dots, _DOT),), key=corner)
        self._dots = Group(tuple(blocks[corner] for corner in self._corners))

    def _discs_in(self, corner: _Corner, board: Bitboard, diameter: float) -> Stamps:
        x, y = corner
        return self._discs(corner, board >> y * self._maze.width + x & self._square, diameter)

    def _spans(self, box: Box, margin: int) -> tuple[range, range]:
        """The left edges and the top edges of the blocks that are that near to the box."""
        x, y, width, height = box
        left, top = max(0, int(x - margin)), max(0, int(y - margin))
        right = min(int(x + width + margin), self._maze.width)
        bottom = min(int(y + height + margin), self._maze.height)
        return (
            range(left - left % _BLOCK, right + 1, _BLOCK),
            range(top - top % _BLOCK, bottom + 1, _BLOCK),
        )

    def _make_discs(self, corner: _Corner, square: Bitboard, diameter: float) -> Stamps:
        (left, top), cell, width = corner, self._scale.cell, self._maze.width
        rows = [square >> y * width & (1 << _BLOCK) - 1 for y in range(_BLOCK)]
        places = tuple(
            ((left + x - diameter / 2) * cell, (top + y - diameter / 2) * cell, 0)
            for y, x in product(range(_BLOCK), range(min(_BLOCK, width - left)))
            if rows[y] >> x & 1
        )
        return Stamps((DISC,), diameter * cell, places, palette.DOT)

    def _colour_tiles(self, corner: _Corner, colour: Colour) -> Group:
        return Group((self._walls_in(corner)[1]._replace(colour=colour),), key=corner)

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
