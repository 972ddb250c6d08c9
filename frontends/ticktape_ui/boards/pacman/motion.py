"""Where the actors are between cells, worked out from the tick stamps in a state."""

import math
from functools import lru_cache

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, Cell, Direction
from ticktape.games.pacman.maze import Maze, distances, exits_of
from ticktape.games.pacman.rules import REBIRTH_TICKS
from ticktape_ui.boards.pacman.sprites import Point

_FLIGHT_TICKS = 100
"""How long an eaten ghost's eyes take to get home."""


def pacman_progress(state: PacmanState) -> float:
    """How far he is past the middle of his cell, from -0.5 to 0.5."""
    if not state.pacman.moving:
        return 0.0
    return (_now(state) - state.pacman.centre_tick) / state.stage.cell_ticks


def pacman_place(state: PacmanState) -> Point:
    return _shifted(state.maze, state.pacman.cell, state.pacman.heading, pacman_progress(state))


def ghost_place(state: PacmanState, index: int) -> Point:
    ghost = state.ghosts[index]
    ticks_left = ghost.due_tick - _now(state)
    if not ghost.on_board:
        way = _way_home(state.maze, ghost.cell, state.stage.homes[index])
        along = min(1, (REBIRTH_TICKS - ticks_left) / _FLIGHT_TICKS) * (len(way) - 1)
        return between(way[math.floor(along)], way[math.ceil(along)], along % 1)
    progress = 0.5 - ticks_left / ghost.cell_ticks
    return _shifted(
        state.maze, ghost.cell, ghost.entry if progress < 0 else ghost.heading, progress
    )


def between(start: Point, stop: Point, share: float) -> Point:
    """A leap, through a tunnel or back to the start, is not smoothed."""
    run, rise = stop[0] - start[0], stop[1] - start[1]
    if abs(run) + abs(rise) > 1.5:
        return stop
    return start[0] + run * share, start[1] + rise * share


def tunnel_opacity(maze: Maze, place: Point) -> float:
    """Actors fade as they pass the edge of the maze."""
    x, y = place
    return 1 - 1.6 * max(0, -x, -y, x - maze.width + 1, y - maze.height + 1)


def _now(state: PacmanState) -> int:
    return min(state.tick, state.stage.halt_tick)


def _shifted(maze: Maze, cell: Cell, direction: Direction | None, cells: float) -> Point:
    x, y = maze.place(cell)
    dx, dy = (0, 0) if direction is None else STEPS[direction]
    return x + dx * cells, y + dy * cells


@lru_cache(maxsize=16)
def _way_home(maze: Maze, cell: Cell, home: Cell) -> list[Point]:
    exits = exits_of(maze.rows, "#")
    steps = distances(exits, [home])
    way = [cell]
    for left in reversed(range(steps.get(cell, 0))):
        way.append(next(c for c in exits[way[-1]] if c is not None and steps[c] == left))
    return [maze.place(cell) for cell in way]
