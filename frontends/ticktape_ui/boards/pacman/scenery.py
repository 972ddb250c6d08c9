"""The walls and the dots: a mesh for each row, so that eating a dot rebuilds only one row."""

from collections.abc import Callable, Iterable

from kivy.graphics import Canvas, Color, InstructionGroup, Mesh, Rectangle
from kivy.graphics.texture import Texture

from ticktape.games.pacman.grid import Bitboard, cells_of
from ticktape.games.pacman.maze import DOOR, Maze
from ticktape_ui import theme
from ticktape_kivy.art import RoundedBox
from ticktape_ui.boards.pacman import palette, sprites
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.theme import Colour

_Quad = tuple[float, float, float, float, float, float, float]
"""Left, bottom and side, then the texture's left, bottom, right and top."""


class _Rows:
    """Meshes of squares. A row is built when it first comes into sight."""

    def __init__(self, texture: Texture, quads_in: Callable[[int], Iterable[_Quad]]) -> None:
        self._texture, self._quads_in = texture, quads_in
        self._group = InstructionGroup()
        self._shown: dict[int, Mesh] = {}

    def show(self, rows: range) -> None:
        for row in [row for row in self._shown if row not in rows]:
            self._group.remove(self._shown.pop(row))
        for row in rows:
            if row not in self._shown:
                self._shown[row] = Mesh(mode="triangles", texture=self._texture, noadd=True)
                self._group.add(self._shown[row])
                self.rebuild(row)

    def rebuild(self, row: int) -> None:
        if row not in self._shown:
            return
        vertices: list[float] = []
        for x, y, side, u, v, far_u, far_v in self._quads_in(row):
            vertices += x, y, u, v, x + side, y, far_u, v
            vertices += x + side, y + side, far_u, far_v, x, y + side, u, far_v
        corners = range(0, len(vertices) // 4, 4)
        self._shown[row].vertices = vertices
        self._shown[row].indices = [first + n for first in corners for n in (0, 1, 2, 2, 3, 0)]


class Scenery:
    """Call `show_rows` to see anything."""

    def __init__(self, canvas: Canvas, maze: Maze, layout: Layout, wall_colour: Colour) -> None:
        self._maze, self._layout = maze, layout
        self._rows = range(0)
        self._dots: Bitboard = 0
        self._pellets: Bitboard = 0
        self._tile_pixels = layout.pixels(1)
        self._wall_colour = wall_colour
        with canvas:
            self._draw_floor()
            self._wall_tint = Color(*wall_colour)
            self._wall_rows = _Rows(sprites.wall_tiles(self._tile_pixels), self._wall_quads)
            Color(*palette.DOT)
            self._dot_rows = _Rows(sprites.disc(layout.pixels(0.25)), self._dot_quads)
            self._pellet_tint = Color(*palette.DOT)
            self._pellet_rows = _Rows(sprites.disc(layout.pixels(0.625)), self._pellet_quads)

    def show_rows(self, rows: range) -> None:
        if rows != self._rows:
            self._rows = rows
            for layer in self._wall_rows, self._dot_rows, self._pellet_rows:
                layer.show(rows)

    def show_food(self, dots: Bitboard, pellets: Bitboard) -> None:
        changes = (self._dot_rows, dots ^ self._dots), (self._pellet_rows, pellets ^ self._pellets)
        self._dots, self._pellets = dots, pellets
        for layer, changed in changes:
            for row in {cell // self._maze.width for cell in cells_of(changed)} if changed else ():
                layer.rebuild(row)

    def light(self, wall_flash: float, pellet_glow: float) -> None:
        self._wall_tint.rgba = theme.mixed(self._wall_colour, theme.TEXT, wall_flash)
        self._pellet_tint.rgba = theme.mixed(theme.ACCENT, palette.EYE, pellet_glow)

    def _draw_floor(self) -> None:
        maze, cell = self._maze, self._layout.cell
        width, height = (maze.width - 1) * cell, (maze.height - 1) * cell
        RoundedBox(theme.WELL, cell / 4).place(0, -height, width, height)
        Color(*palette.DOOR)
        for y, row in enumerate(maze.outline):
            for x in (x for x, symbol in enumerate(row) if symbol == DOOR):
                lies_flat = "#" in row[max(x - 1, 0) : x + 2]
                across, down = (1.6 * cell, cell / 8) if lies_flat else (cell / 8, 1.6 * cell)
                Rectangle(pos=(x * cell - across / 2, -y * cell - down / 2), size=(across, down))

    def _wall_quads(self, row: int) -> Iterable[_Quad]:
        """The tiles between this row of cells and the one above."""
        maze, cell, stride = self._maze, self._layout.cell, self._tile_pixels + 2
        above, below = (
            [False, *(symbol == "#" for symbol in maze.outline[y]), False]
            if 0 <= y < maze.height
            else [False] * (maze.width + 2)
            for y in (row - 1, row)
        )
        rim = 1 / stride
        for x in range(maze.width + 1):
            if tile := above[x] + 2 * above[x + 1] + 4 * below[x] + 8 * below[x + 1]:
                left, right = (tile + rim) / 16, (tile + 1 - rim) / 16
                yield (x - 1) * cell, -row * cell, cell, left, rim, right, 1 - rim

    def _dot_quads(self, row: int) -> Iterable[_Quad]:
        return self._discs(self._dots, row, 0.25)

    def _pellet_quads(self, row: int) -> Iterable[_Quad]:
        return self._discs(self._pellets, row, 0.625)

    def _discs(self, board: Bitboard, row: int, diameter: float) -> Iterable[_Quad]:
        width, cell = self._maze.width, self._layout.cell
        side = diameter * cell
        for x in cells_of(board >> row * width & (1 << width) - 1):
            yield x * cell - side / 2, -row * cell - side / 2, side, 0, 0, 1, 1
