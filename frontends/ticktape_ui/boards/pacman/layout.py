"""Where the maze goes on the screen, and how large."""

import math

import attrs
from kivy.metrics import dp

from ticktape.games.pacman.maze import Maze
from ticktape_ui.boards.pacman.sprites import SPAN, Point
from ticktape_kivy.sketch import Box

_LARGEST_CELL_DP = 72
_SMALLEST_CELL_DP = 11
_CLOSE_UP_CELLS = 11
_SCROLLING_CELL_DP = 24
_LARGEST_WHOLE_SIDE = 40
_CRISP_CELL_PIXELS = 14


def _crisp(cell: float) -> float:
    """Whole pixels keep lines sharp, but would waste too much of a small picture."""
    return math.floor(cell) if cell >= _CRISP_CELL_PIXELS else max(cell, 0.1)


@attrs.frozen
class Layout:
    """`cell` is in pixels. Places in the maze are drawn from the middle of its top left cell."""

    area: Box
    columns: int
    rows: int
    cell: float = attrs.field(converter=_crisp)

    @classmethod
    def whole(cls, maze: Maze, area: Box) -> "Layout":
        cell = min(area.width / maze.width, area.height / maze.height, dp(_LARGEST_CELL_DP))
        return cls(area, maze.width, maze.height, cell)

    @classmethod
    def to_play(cls, maze: Maze, area: Box) -> "Layout":
        """The whole maze, unless it is so large that it could not be played that way."""
        whole = cls.whole(maze, area)
        large = max(maze.width, maze.height) > _LARGEST_WHOLE_SIDE
        if large and whole.cell < dp(_SMALLEST_CELL_DP):
            return attrs.evolve(whole, cell=dp(_SCROLLING_CELL_DP))
        return whole

    @classmethod
    def to_look_at(cls, maze: Maze, area: Box) -> "Layout":
        """A small picture is a close-up of Pac-Man, since the whole maze would be a blur."""
        whole = cls.whole(maze, area)
        close_up = min(min(area.width, area.height) / _CLOSE_UP_CELLS, dp(_SCROLLING_CELL_DP))
        if whole.cell < min(close_up, dp(_SMALLEST_CELL_DP)):
            return attrs.evolve(whole, cell=close_up)
        return whole

    def pixels(self, cells: float = SPAN) -> int:
        """The side of a texture for something that many cells wide. Tiny ones are oversampled."""
        scale = 1 if self.cell >= _CRISP_CELL_PIXELS else 2
        return max(4, round(cells * self.cell * scale))

    def point(self, place: Point) -> Point:
        return place[0] * self.cell, -place[1] * self.cell

    def origin(self, focus: Point) -> Point:
        """Where the top left cell goes: the maze is centred, or else scrolls to follow `focus`."""
        x = self._looked_at(focus[0], self.columns, self.area.width)
        y = self._looked_at(focus[1], self.rows, self.area.height)
        centre_x, centre_y = self.area.centre
        return round(centre_x - x * self.cell), round(centre_y + y * self.cell)

    def rows_in_sight(self, origin_y: float) -> range:
        top = (origin_y - self.area.y - self.area.height) / self.cell
        bottom = (origin_y - self.area.y) / self.cell
        return range(max(0, math.floor(top) - 1), min(self.rows, math.ceil(bottom) + 1) + 1)

    def _looked_at(self, focus: float, cells: int, pixels: float) -> float:
        middle = (cells - 1) / 2
        play = max(0.0, cells - pixels / self.cell) / 2
        return min(max(focus, middle - play), middle + play)
