"""Where chance puts the ghosts and the fruit."""

from collections import Counter
from collections.abc import Sequence

from ticktape.engine import Rng
from ticktape.games.pacman.grid import Bitboard, Cell, board_of, cells_of
from ticktape.games.pacman.maze import Maze, distances
from ticktape.games.pacman.state import PacmanState

FRUIT_COUNT = 2

_GAPS_CELLS = (8, 4, 2)
"""How far from Pac-Man a ghost starts. The smaller gaps serve a maze with no room for more."""


def place_ghosts(maze: Maze, count: int, rng: Rng, *, still: bool) -> tuple[tuple[Cell, ...], Rng]:
    """Draw cells for as many of `count` ghosts as fit.

    Ghosts that will never move are put on the leaves of a random tree that spans the maze. The
    rest of the tree still joins every other cell to Pac-Man, so they cut nothing off.
    """
    remoteness = _remoteness(maze)
    parents: dict[Cell, Cell] = {}
    if still:
        parents, rng = _spanning_tree(maze, rng)
    children = Counter(parents.values())
    placed: list[Cell] = []
    for gap in _GAPS_CELLS:
        if len(placed) == count:
            break
        far = [cell for cell in remoteness if remoteness[cell] >= gap and cell not in placed]
        free = [cell for cell in far if not children.get(cell)]
        while free and len(placed) < count:
            index, rng = rng.below(len(free))
            placed.append(free.pop(index))
            if (parent := parents.get(placed[-1])) is not None:
                children[parent] -= 1
                if not children[parent] and remoteness[parent] >= gap:
                    free.append(parent)
    return tuple(placed), rng


def reachable(maze: Maze, in_the_way: Sequence[Cell]) -> Bitboard:
    if not in_the_way:
        return maze.reachable
    return board_of(distances(maze.exits, [maze.start], avoiding=set(in_the_way)))


def place_fruit(state: PacmanState) -> tuple[list[Cell], Rng]:
    """Draw cells that he can reach and no actor is on: bare ones while there are any."""
    actors = [state.pacman.cell, *(ghost.cell for ghost in state.ghosts if ghost.on_board)]
    free, dots = state.stage.reachable & ~board_of(actors), state.food.dots
    bare, rng = _draw(free & ~dots, FRUIT_COUNT, state.rng)
    covering, rng = _draw(free & dots, FRUIT_COUNT - len(bare), rng)
    return bare + covering, rng


def _draw(cells: Bitboard, count: int, rng: Rng) -> tuple[list[Cell], Rng]:
    left, drawn = list(cells_of(cells)) if count else [], list[Cell]()
    while left and len(drawn) < count:
        index, rng = rng.below(len(left))
        drawn.append(left.pop(index))
    return drawn, rng


def _remoteness(maze: Maze) -> dict[Cell, int]:
    """How far each reachable cell is from Pac-Man, on foot or as it looks, whichever is less."""
    start_x, start_y = maze.place(maze.start)
    return {
        cell: min(steps, abs(cell % maze.width - start_x) + abs(cell // maze.width - start_y))
        for cell, steps in distances(maze.exits, [maze.start]).items()
    }


def _spanning_tree(maze: Maze, rng: Rng) -> tuple[dict[Cell, Cell], Rng]:
    """Each reachable cell's parent, in a tree grown at random from Pac-Man's start."""
    parents: dict[Cell, Cell] = {}
    growing = [maze.start]
    while growing:
        index, rng = rng.below(len(growing))
        cell = growing.pop(index)
        for beside in maze.exits[cell]:
            if beside is not None and beside != maze.start and beside not in parents:
                parents[beside] = cell
                growing.append(beside)
    return parents, rng
