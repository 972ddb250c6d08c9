"""For learners: a step is one cell at the usual speed, and the maze is a stack of planes."""

from collections.abc import Sequence
from typing import Any

from ticktape.engine import Event, KeyDown
from ticktape.engine.learning import Actions, Learning
from ticktape.games.pacman.generator import HEIGHT, WIDTH
from ticktape.games.pacman.grid import DIRECTION_NAMES
from ticktape.games.pacman.state import PacmanState

WALLS, DOTS, PELLETS, FRUIT, PACMAN, AHEAD, GHOSTS, FRIGHTENED, GOALS, PLANES = range(10)

_PRESSES = ((), *((KeyDown(name),) for name in DIRECTION_NAMES))


def _steer(view: PacmanState, seat: int, action: int) -> Sequence[Event]:
    return _PRESSES[action]


def _open_ways(view: PacmanState, seat: int) -> Sequence[bool]:
    up, left, down, right = view.stage.maze.exits[view.pacman.cell]
    return True, up is not None, left is not None, down is not None, right is not None


def _planes(view: PacmanState, seat: int) -> Any:
    """One bitboard of all the planes, unpacked at once."""
    import numpy as np

    maze, food, pacman = view.stage.maze, view.food, view.pacman
    size = maze.width * maze.height
    dots = food.dots | food.covered_dots
    bits = (
        maze.walls
        | dots << DOTS * size
        | (dots & view.pellets) << PELLETS * size
        | (food.fruit | food.covered_fruit) << FRUIT * size
    )
    packed = np.frombuffer(bits.to_bytes(PLANES * size // 8 + 1, "little"), np.uint8)
    cells = np.unpackbits(packed, count=PLANES * size, bitorder="little")
    cells[PACMAN * size + pacman.cell] = 1
    if pacman.moving and (ahead := maze.exits[pacman.cell][pacman.heading]) is not None:
        cells[AHEAD * size + ahead] = 1
    for ghost in view.ghosts:
        if ghost.on_board:
            cells[(FRIGHTENED if ghost.frightened else GHOSTS) * size + ghost.cell] = 1
            cells[GOALS * size + ghost.goal] = 1
    planes = cells.reshape(PLANES, maze.height, maze.width)
    first = view.stage.settings.maze
    if not view.stage.settings.arcade or isinstance(first, str):
        return planes
    # The levels after the first are generated, and one shape must hold them all.
    height, width = max(len(first), HEIGHT), max(*map(len, first), WIDTH)
    padded = np.zeros((PLANES, height, width), np.uint8)
    padded[:, : maze.height, : maze.width] = planes
    return padded


LEARNING = Learning(
    actions=Actions(("wait", *DIRECTION_NAMES), _steer, _open_ways), observe=_planes, step_ticks=8
)
