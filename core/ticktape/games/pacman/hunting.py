"""How ghosts choose their way. Each picks the exit that lies nearest to a target of its own."""

from collections.abc import Callable, Container
from typing import TypeAlias

from ticktape.games.pacman.grid import STEPS, Cell, Direction, opposite
from ticktape.games.pacman.maze import Way
from ticktape.games.pacman.state import Ghost, Mood, PacmanState, record

_Place: TypeAlias = tuple[int, int]

_AMBUSH_CELLS = 4
_SHY_CELLS = 6
_FAR = 10**9
_HUNTING = Mood.HUNTING  # A ghost that moves is in this mood, or else frightened.


def set_out(state: PacmanState, index: int, cell: Cell, taken: Container[Cell]) -> Ghost:
    """The ghost as it enters `cell`, bound for a cell that no other ghost has `taken`.

    With no way on, it waits for a step, and only then may turn back. So two that meet part again,
    and the cell that it has just left goes to whoever was stuck behind it.
    """
    stage, ghost = state.stage, state.ghosts[index]
    entry, mood, cell_ticks = ghost.heading, ghost.mood, stage.ghost_cell_ticks
    back = None if entry is None else opposite(entry)
    if mood is not _HUNTING:
        back = None if mood is Mood.STARTLED else back
        mood, cell_ticks = Mood.FLEEING, cell_ticks * 8 // 5
    free = []
    for way in stage.maze.ghost_ways[cell]:
        if way[0] != back and way[1] not in taken:
            free.append(way)
    heading: Direction | None = None
    goal = cell
    if free:
        heading, goal = free[0] if len(free) == 1 else _best(state, index, free)
    return record(Ghost, (cell, goal, entry, heading, state.tick + cell_ticks, cell_ticks, mood))


def _best(state: PacmanState, index: int, ways: list[Way]) -> Way:
    """The first of those that lie nearest to its target or, if it flees, furthest from him."""
    sign = 1
    if state.ghosts[index].mood is not _HUNTING:
        (x, y), sign = _at_him(state, index), -1
    elif state.stage.scattering(state.tick):
        x, y = _own_corner(state, index)
    else:
        x, y = _HABITS[index % len(_HABITS)](state, index)
    best, least = ways[0], _FAR
    for way in ways:
        across, down = state.stage.maze.places[way[1]]
        across, down = across - x, down - y
        if (gap := sign * (across * across + down * down)) < least:
            best, least = way, gap
    return best


def _own_corner(state: PacmanState, index: int) -> _Place:
    maze = state.stage.maze
    right, bottom = maze.width - 1, maze.height - 1
    return ((right, 0), (0, 0), (right, bottom), (0, bottom))[index % 4]


def _at_him(state: PacmanState, index: int) -> _Place:
    return state.stage.maze.places[state.pacman.cell]


def _ahead_of_him(state: PacmanState, index: int) -> _Place:
    x, y = _at_him(state, index)
    dx, dy = STEPS[state.pacman.heading]
    return x + _AMBUSH_CELLS * dx, y + _AMBUSH_CELLS * dy


def _across_from_the_first(state: PacmanState, index: int) -> _Place:
    x, y = _at_him(state, index)
    first_x, first_y = state.stage.maze.places[state.ghosts[0].cell]
    return 2 * x - first_x, 2 * y - first_y


def _at_him_until_close(state: PacmanState, index: int) -> _Place:
    x, y = _at_him(state, index)
    own_x, own_y = state.maze.place(state.ghosts[index].cell)
    return (x, y) if abs(x - own_x) + abs(y - own_y) > _SHY_CELLS else _own_corner(state, index)


_HABITS: tuple[Callable[[PacmanState, int], _Place], ...] = (
    _at_him,
    _ahead_of_him,
    _across_from_the_first,
    _at_him_until_close,
)
