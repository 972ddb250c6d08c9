"""Where the actors are between cells, worked out from the tick stamps in a state."""

import math
from functools import lru_cache
from itertools import islice

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, Cell
from ticktape.games.pacman.maze import MAX_GHOSTS, Maze
from ticktape.games.pacman.rules import REBIRTH_TICKS
from ticktape.games.pacman.state import NEVER, Mood
from ticktape_ui import Point

_FLIGHT_TICKS = 100
"""How long an eaten ghost's eyes take to get home."""
_MOST_SEARCHED_CELLS = 1000
_EATEN = Mood.EATEN


def pacman_progress(state: PacmanState) -> float:
    """How far he is past the middle of his cell, from -0.5 to 0.5."""
    pacman, stage = state.pacman, state.stage
    if pacman.due_tick == NEVER:
        return 0.0
    return ((stage.halt_tick if stage.halt else state.tick) - pacman.centre_tick) / stage.cell_ticks


def pacman_place(state: PacmanState) -> Point:
    pacman, progress = state.pacman, pacman_progress(state)
    (x, y), (dx, dy) = state.stage.maze.places[pacman.cell], STEPS[pacman.heading]
    return x + dx * progress, y + dy * progress


def ghost_place(state: PacmanState, index: int, ticks_ago: float = 0) -> Point:
    """A ghost never turns on the spot, so its state also says where it was a moment ago."""
    cell, _, entry, heading, due_tick, cell_ticks, mood = state.ghosts[index]
    stage, now = state.stage, state.tick - ticks_ago
    ticks_left = due_tick - (now if now < stage.halt_tick else stage.halt_tick)
    if mood is _EATEN:
        way = _way_home(stage.maze, cell, stage.homes[index])
        along = min(1, max(0, REBIRTH_TICKS - ticks_left) / _FLIGHT_TICKS) * (len(way) - 1)
        return between(way[math.floor(along)], way[math.ceil(along)], along % 1)
    progress = 0.5 - ticks_left / cell_ticks
    direction = entry if progress < 0 else heading
    if direction is None:
        return stage.maze.places[cell]
    (x, y), (dx, dy) = stage.maze.places[cell], STEPS[direction]
    return x + dx * progress, y + dy * progress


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
    return max(0, 1 - 1.6 * max(-x, -y, x - maze.width + 1, y - maze.height + 1))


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
