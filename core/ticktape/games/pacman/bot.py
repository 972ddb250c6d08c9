"""A computer player. It makes for the nearest food, by a way that it sees it can get out of.

To see that, it plays a couple of seconds ahead by the rules. Ghosts leave nothing to chance, so
this needs no secret: a player who had learnt their habits could do the same.
"""

from collections.abc import Container, Sequence
from typing import TypeAlias

import attrs

from ticktape.engine import TICK, Event, KeyDown, KeyUp, Rng
from ticktape.engine.copying import copier_for, evolve
from ticktape.engine.state import ticker_for
from ticktape.games.pacman.grid import DIRECTION_NAMES, Bitboard, Cell, Direction, opposite
from ticktape.games.pacman.maze import distances
from ticktape.games.pacman.rules import next_busy_tick, reduce_1
from ticktape.games.pacman.state import NEVER, PacmanState, Reason

_FORESIGHT_CELLS = 18
_BERTH_CELLS = 2
"""How wide it walks round a ghost, while there is food to be had that way."""
_PREY_CELLS = 10

_PRESSES = tuple(KeyDown(name) for name in DIRECTION_NAMES)

_Known: TypeAlias = dict[tuple[Cell, Direction, int], int]
"""How steps already tried turned out. Without it, an open room takes exponential time."""

_NO_RNG = Rng(0)
_with_rng = copier_for(PacmanState, "rng = given")


def without_secrets(state: PacmanState, seat: int) -> PacmanState:
    """The generator knows where the fruit will fall, and what the next maze is."""
    seen: PacmanState = _with_rng(state, _NO_RNG)
    return seen


def careful_move(state: PacmanState, seat: int) -> Sequence[Event]:
    pacman = state.pacman
    if state.stage.halt or not _is_at_centre(state):
        return ()
    direction = _choose(state)
    if direction is None or (pacman.moving and direction == pacman.heading and pacman.wish is None):
        return ()
    return _PRESSES[direction], KeyUp(DIRECTION_NAMES[direction])


def _is_at_centre(state: PacmanState) -> bool:
    return not state.pacman.moving or state.pacman.centre_tick == state.tick


def _choose(state: PacmanState) -> Direction | None:
    """The most wanted direction of those in which he lasts longest."""
    wanted = _way_to_food(state)
    ways = sorted(_open_ways(state), key=lambda direction: direction != wanted)
    depth = _FORESIGHT_CELLS if _is_hunted(state) else 1
    state = state.moved(state.pacman._replace(held=()), state.ghosts, state.food)
    return _safest(_without_chance(state), ways, depth, {})[0]


def _without_chance(state: PacmanState) -> PacmanState:
    """Looking ahead must not lay fruit: that would be a guess, and slow in a large maze."""
    if state.stage.fruit_tick == NEVER:
        return state
    return evolve(state, stage=attrs.evolve(state.stage, fruit_tick=NEVER - 1))


def _is_hunted(state: PacmanState) -> bool:
    return bool(state.ghosts) and state.stage.settings.mode != "still"


def _open_ways(state: PacmanState) -> list[Direction]:
    """Straight on comes first, and back last."""
    heading, exits = state.pacman.heading, state.maze.exits[state.pacman.cell]
    side = (heading + 1) % 4
    order = (heading, side, opposite(side), opposite(heading))
    return [direction for direction in order if exits[direction] is not None]


def _safest(
    state: PacmanState, ways: Sequence[Direction], depth: int, known: _Known
) -> tuple[Direction | None, int]:
    """The first of the ways by which he can run furthest, and how many cells, up to `depth`."""
    best, furthest = None, -1
    for direction in ways:
        step = (state.pacman.cell, direction, depth)
        if step not in known:
            known[step] = _cells_survived(_stepped(state, direction), depth, known)
        cells = known[step]
        if cells > furthest:
            best, furthest = direction, cells
        if furthest == depth:
            break
    return best, furthest


def _cells_survived(state: PacmanState, depth: int, known: _Known) -> int:
    if state.stage.halt is Reason.GHOST:
        return 0
    if state.stage.halt or depth == 1:
        return depth
    ways = _open_ways(state)
    return 1 + _safest(state, ways[:-1] or ways, depth - 1, known)[1]


def _stepped(state: PacmanState, direction: Direction) -> PacmanState:
    """The state once he has gone to the middle of the next cell. The bot only taps, so it
    can look ahead by the rules that take no note of held keys."""
    state = reduce_1(state, _PRESSES[direction])
    while True:
        state = reduce_1(ticker_for(PacmanState)(state, next_busy_tick(state) - state.tick), TICK)
        if state.stage.halt or _is_at_centre(state):
            return state


def _way_to_food(state: PacmanState) -> Direction | None:
    threats = [ghost.cell for ghost in state.ghosts if ghost.on_board and not ghost.frightened]
    if not _is_hunted(state):
        return _first_step(state, state.food.left, set(threats))
    berth = distances(state.maze.exits, threats, within=_BERTH_CELLS)
    for targets, avoiding in (_prey(state), berth), (state.food.left, berth), (state.food.left, ()):
        if (direction := _first_step(state, targets, avoiding)) is not None:
            return direction
    return None


def _prey(state: PacmanState) -> Bitboard:
    """The frightened ghosts that he has time to catch."""
    if state.stage.calm_tick == NEVER:
        return 0
    reach = min((state.stage.calm_tick - state.tick) // state.stage.cell_ticks // 2, _PREY_CELLS)
    near = distances(state.maze.exits, [state.pacman.cell], within=reach)
    return sum(1 << ghost.cell for ghost in state.ghosts if ghost.frightened and ghost.cell in near)


def _first_step(
    state: PacmanState, targets: Bitboard, avoiding: Container[Cell]
) -> Direction | None:
    """How the shortest walk to any of the targets begins."""
    exits, here = state.maze.exits, state.pacman.cell
    queue = [(exits[here][direction], direction) for direction in _open_ways(state)]
    seen = {here}
    for cell, direction in queue if targets else ():
        if cell is None or cell in seen or cell in avoiding:
            continue
        if targets & 1 << cell:
            return direction
        seen.add(cell)
        queue += [(beside, direction) for beside in exits[cell]]
    return None
