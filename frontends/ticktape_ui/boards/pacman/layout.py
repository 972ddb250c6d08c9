"""Where the maze goes on the screen, and how large. A place is in cells, and a point in dp."""

import math
from typing import NamedTuple

from ticktape.games.pacman.maze import Maze
from ticktape_ui import Box, Point

_LARGEST_CELL = 72
_SMALLEST_CELL = 11
_SCROLLING_CELL = 24
_CLOSE_UP_CELLS = 11
_LARGEST_WHOLE_SIDE = 40
_CRISP_CELL_PIXELS = 14


class Scale(NamedTuple):
    """The side of a cell. A still picture is not told the density, so it assumes a high one."""

    cell: float
    density: float = 2

    def pixels(self, cells: float) -> int:
        """How finely to paint something that many cells wide. Tiny things are oversampled."""
        side = self.cell * self.density
        return max(4, round(cells * side * (1 if side >= _CRISP_CELL_PIXELS else 2)))

    def crisp(self) -> "Scale":
        """Whole pixels keep lines sharp, but would waste too much of a small picture."""
        side = self.cell * self.density
        side = math.floor(side) if side >= _CRISP_CELL_PIXELS else max(side, 0.1)
        return self._replace(cell=side / self.density)


def whole_cell(maze: Maze, area: Box) -> float:
    return min(area.width / maze.width, area.height / maze.height, _LARGEST_CELL)


def playing_cell(maze: Maze, area: Box) -> float:
    """The whole maze is shown, unless it is so large that it could not be played that way."""
    cell, large = whole_cell(maze, area), max(maze.width, maze.height) > _LARGEST_WHOLE_SIDE
    return _SCROLLING_CELL if large and cell < _SMALLEST_CELL else cell


def picture_cell(maze: Maze, area: Box) -> float:
    """A small picture is a close-up of Pac-Man, since the whole maze would be a blur."""
    cell = whole_cell(maze, area)
    close_up = min(min(area.width, area.height) / _CLOSE_UP_CELLS, _SCROLLING_CELL)
    return close_up if cell < min(close_up, _SMALLEST_CELL) else cell


def origin(maze: Maze, area: Box, cell: float, focus: Point) -> Point:
    """The middle of the top left cell: the maze is centred, or else scrolls to follow `focus`."""
    x = _looked_at(focus[0], maze.width, area.width / cell)
    y = _looked_at(focus[1], maze.height, area.height / cell)
    centre_x, centre_y = area.centre
    return centre_x - x * cell, centre_y - y * cell


def _looked_at(focus: float, cells: int, room: float) -> float:
    middle, play = (cells - 1) / 2, max(0.0, cells - room) / 2
    return min(max(focus, middle - play), middle + play)
