"""For learners: a step is one cell at the usual speed, and the maze is a stack of planes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ticktape.engine import Event, KeyDown
from ticktape.engine.learning import Actions, Learning
from ticktape.games.pacman.generator import HEIGHT, WIDTH
from ticktape.games.pacman.grid import DIRECTION_NAMES, Bitboard
from ticktape.games.pacman.state import Mood, PacmanState

WALLS, DOTS, PELLETS, FRUIT, PACMAN, AHEAD, GHOSTS, FRIGHTENED, GOALS, PLANES = range(10)

_GHOST_PLANES = {Mood.HUNTING: GHOSTS, Mood.STARTLED: FRIGHTENED, Mood.FLEEING: FRIGHTENED}
_PRESSES = ((), *((KeyDown(name),) for name in DIRECTION_NAMES))


def _steer(view: PacmanState, seat: int, action: int) -> Sequence[Event]:
    return _PRESSES[action]


def _open_ways(view: PacmanState, seat: int) -> Sequence[bool]:
    up, left, down, right = view.stage.maze.exits[view.pacman.cell]
    return True, up is not None, left is not None, down is not None, right is not None


def _planes(view: PacmanState, seat: int) -> Any:
    import numpy as np

    maze, settings, food, pacman = view.stage.maze, view.stage.settings, view.food, view.pacman
    size = maze.width * maze.height
    dots, fruit = food.dots | food.covered_dots, food.fruit | food.covered_fruit
    cells = bytearray(_without_actors(size, maze.walls, dots, view.pellets, fruit))
    cells[PACMAN * size + pacman.cell] = 1
    if pacman.moving and (ahead := maze.exits[pacman.cell][pacman.heading]) is not None:
        cells[AHEAD * size + ahead] = 1
    for ghost in view.ghosts:
        if (plane := _GHOST_PLANES.get(ghost.mood)) is not None:
            cells[plane * size + ghost.cell] = cells[GOALS * size + ghost.goal] = 1
    planes = np.ndarray((PLANES, maze.height, maze.width), np.uint8, cells)
    if isinstance(first := settings.maze, str) or not settings.arcade:
        return planes
    # The levels after the first are generated, and one shape must hold them all.
    height, width = max(len(first), HEIGHT), max(*map(len, first), WIDTH)
    padded = np.zeros((PLANES, height, width), np.uint8)
    padded[:, : maze.height, : maze.width] = planes
    return padded


@lru_cache(maxsize=32)
def _without_actors(
    size: int, walls: Bitboard, dots: Bitboard, pellets: Bitboard, fruit: Bitboard
) -> bytes:
    """A byte for each cell of each plane. It changes only when he eats."""
    import numpy as np

    bits = walls | dots << DOTS * size | (dots & pellets) << PELLETS * size | fruit << FRUIT * size
    packed = np.frombuffer(bits.to_bytes(PLANES * size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=PLANES * size, bitorder="little").tobytes()


LEARNING = Learning(
    actions=Actions(("wait", *DIRECTION_NAMES), _steer, _open_ways), observe=_planes, step_ticks=8
)
