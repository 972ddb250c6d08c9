"""Pac-Man: a cell is two columns wide, and the walls are lines through the middles of theirs."""

import math
from collections.abc import Sequence
from functools import lru_cache

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import DIRECTION_NAMES, STEPS, Cell, cells_of
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import Ghost, Reason
from ticktape_terminal import theme
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas, Hold

YELLOW = "#ffd93b"
GHOST_COLOURS = ("#ff5a5f", "#e08bff", "#45dcf0", "#86e065")
_GHOST_COLOURS_FOR_ALL = ("#e66100", "#cc79a7", "#56b4e9", "#f3f0e8")
_FRIGHTENED = "#3346ff"
_RIVAL, _BEHIND_RIVAL = "#fff4c4", "#5c5426"
_DOT = "#ffd9b8"
_WALL_COLOURS = ("#4d7cff", "#2fc6a0", "#c77dff", "#ff8f66")

_LINES = " ╵╴╯╷│╮┤╶╰─┴╭├┬┼"
"""By the directions in which a wall goes on: bit 0 is up, then left, down and right."""
_MOUTHS = "V>Λ<"
_CLOSED_MOUTHS = "|-|-"
_LEAST_SEEN = (29, 21)
"""A maze larger than this scrolls, if the terminal cannot show all of it."""
_WARNING_TICKS = 2 * TICKS_PER_S


class PacmanView(SeatView[PacmanState]):
    def size(self, state: PacmanState) -> tuple[int, int]:
        most_across, most_down = _LEAST_SEEN
        return 2 * min(state.maze.width, most_across) + 1, min(state.maze.height, most_down)

    def draw(self, canvas: Canvas, state: PacmanState) -> None:
        maze = state.maze
        x, y = maze.place(state.pacman.cell)
        left = _origin(2 * maze.width + 1, canvas.width, 2 * x) + 1
        top = _origin(maze.height, canvas.height, y)

        def spot(cell: Cell) -> tuple[int, int]:
            return left + 2 * (cell % maze.width), top + cell // maze.width

        for row, line in enumerate(wall_lines(maze.outline), top):
            canvas.write(left, row, line, self._wall_colour(state))
        self._draw_food(canvas, state, left, top)
        for rival in self.host.rivals:
            if rival.state.stage.level == state.stage.level:
                self._draw_rival(canvas, *spot(rival.state.pacman.cell), rival.name, rival.state)
        for number, ghost in enumerate(state.ghosts):
            if ghost.on_board:
                self._draw_ghost(canvas, *spot(ghost.cell), state, ghost, number)
        self._draw_pacman(canvas, *spot(state.pacman.cell), state)

    def legend(self, state: PacmanState) -> Sequence[tuple[str, str]]:
        return [(self.host.key_label(*DIRECTION_NAMES), "Turn at the next opening")]

    def hold(self, action: str) -> Hold:
        return Hold(math.inf, ends=DIRECTION_NAMES)

    def _blinks(self, state: PacmanState, ticks: int) -> bool:
        return not self.host.preferences.reduced_motion and state.tick // ticks % 2 == 1

    def _wall_colour(self, state: PacmanState) -> str:
        if state.stage.halt is Reason.CLEARED and not self._blinks(state, 20):
            return theme.TEXT
        return _WALL_COLOURS[(state.stage.level - 1) % len(_WALL_COLOURS)]

    def _draw_food(self, canvas: Canvas, state: PacmanState, left: int, top: int) -> None:
        food, width = state.food, state.maze.width
        seen = ((1 << width * canvas.height) - 1) << width * max(-top, 0)
        pellet = "○" if self._blinks(state, 20) else "●"
        for board, mark, colour in (
            (food.dots, "·", _DOT),
            (food.dots & state.pellets, pellet, _DOT),
            (food.fruit, "(♦)", theme.GOOD),
        ):
            for cell in cells_of(board & seen):
                x = left + 2 * (cell % width) - len(mark) // 2
                canvas.write(x, top + cell // width, mark, colour, bold=True)

    def _draw_ghost(
        self, canvas: Canvas, x: int, y: int, state: PacmanState, ghost: Ghost, number: int
    ) -> None:
        palette = _GHOST_COLOURS_FOR_ALL if self.host.preferences.colour_blind else GHOST_COLOURS
        colour, face, eyes = palette[number % len(palette)], '"', theme.GROUND
        if ghost.frightened:
            colour, face, eyes = _FRIGHTENED, "~", theme.TEXT
            if state.stage.calm_tick - state.tick < _WARNING_TICKS and not self._blinks(state, 12):
                colour, eyes = eyes, colour
        canvas.write(x - 1, y, "▟ ▙", colour, theme.GROUND)
        canvas.write(x, y, face, eyes, colour, bold=True)

    def _draw_rival(self, canvas: Canvas, x: int, y: int, name: str, state: PacmanState) -> None:
        """Hollow, and with only an initial, which hides nothing of the maze."""
        mouth = "×" if state.stage.halt is Reason.GHOST else _MOUTHS[state.pacman.heading]
        canvas.write(x - 1, y, f"{name[:1]}{mouth}", _RIVAL, _BEHIND_RIVAL, bold=True)

    def _draw_pacman(self, canvas: Canvas, x: int, y: int, state: PacmanState) -> None:
        pacman, stage = state.pacman, state.stage
        chewing = pacman.moving and self._blinks(state, 6)
        mouth = (_CLOSED_MOUTHS if chewing else _MOUTHS)[pacman.heading]
        if stage.halt is Reason.GHOST:
            mouth = "×"
        elif pacman.moving and not stage.halt:
            # Across the screen there is room for half steps.
            x += STEPS[pacman.heading][0] * round(
                2 * (state.tick - pacman.centre_tick) / stage.cell_ticks
            )
        canvas.write(x - 1, y, "▐ ▌", YELLOW, theme.GROUND)
        canvas.write(x, y, mouth, theme.ON_ACCENT, YELLOW, bold=True)


def _origin(length: int, room: int, followed: int) -> int:
    """Where the maze begins: centred if it fits, or else scrolled to keep up with Pac-Man."""
    if length <= room:
        return (room - length) // 2
    return -min(max(followed - room // 2, 0), length - room)


@lru_cache(maxsize=4)
def wall_lines(outline: tuple[str, ...]) -> tuple[str, ...]:
    """The walls as lines. The inside of a thick wall is left empty."""
    walls = {(x, y) for y, row in enumerate(outline) for x, mark in enumerate(row) if mark == "#"}

    def joined(x: int, y: int, dx: int, dy: int) -> bool:
        flanks = {(x + n * dx + s * dy, y + n * dy + s * dx) for n in (0, 1) for s in (-1, 1)}
        return (x + dx, y + dy) in walls and not flanks <= walls

    def drawn(x: int, y: int) -> str:
        if (x, y) not in walls:
            return "┄┄" if outline[y][x] == "-" else "  "
        ways = sum(joined(x, y, *step) << bit for bit, step in enumerate(STEPS))
        alone = not any((x + dx, y + dy) in walls for dx, dy in STEPS)
        return ("□" if alone else _LINES[ways]) + ("─" if joined(x, y, 1, 0) else " ")

    return tuple("".join(drawn(x, y) for x in range(len(row))) for y, row in enumerate(outline))
