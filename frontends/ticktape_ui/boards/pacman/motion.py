"""Where the actors are between cells, worked out from the tick stamps in a state."""

import math
from functools import lru_cache
from itertools import islice

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, Cell, Direction
from ticktape.games.pacman.maze import MAX_GHOSTS, Maze
from ticktape.games.pacman.rules import REBIRTH_TICKS
from ticktape_ui import Point

_FLIGHT_TICKS = 100
"""How long an eaten ghost's eyes take to get home."""
_MOST_SEARCHED_CELLS = 1000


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
    if 0 <= x <= maze.width - 1 and 0 <= y <= maze.height - 1:
        return 1
    return 1 - 1.6 * max(-x, -y, x - maze.width + 1, y - maze.height + 1)


def _now(state: PacmanState) -> int:
    return state.stage.halt_tick if state.stage.halt else state.tick


def _shifted(maze: Maze, cell: Cell, direction: Direction | None, cells: float) -> Point:
    x, y = maze.places[cell]
    dx, dy = (0, 0) if direction is None else STEPS[direction]
    return x + dx * cells, y + dy * cells


@lru_cache(maxsize=MAX_GHOSTS)
def _way_home(maze: Maze, cell: Cell, home: Cell) -> list[Point]:
    """Along the corridors or, where finding the way would hold up a frame, over the walls."""
    nearer_home, queue = {home: home}, [home]
    for here in islice(queue, _MOST_SEARCHED_CELLS):
        for _, beside in maze.ghost_ways[here]:
            if beside not in nearer_home:
                nearer_home[beside] = here
                queue.append(beside)
    if cell not in nearer_home:
        (x, y), (home_x, home_y) = maze.place(cell), maze.place(home)
        steps = abs(home_x - x) + abs(home_y - y)
        shares = (step / steps for step in range(steps + 1))
        return [(x + (home_x - x) * share, y + (home_y - y) * share) for share in shares]
    way = [cell]
    while way[-1] != home:
        way.append(nearer_home[way[-1]])
    return [maze.place(cell) for cell in way]
