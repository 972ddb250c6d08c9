"""Setting the stage: at the start, and in arcade mode for each new life and level."""

from ticktape.engine import Rng
from ticktape.engine.copying import evolve
from ticktape.games.pacman.food import lift, put_back
from ticktape.games.pacman.generator import generate_rows
from ticktape.games.pacman.grid import LEFT, RIGHT, board_of
from ticktape.games.pacman.maze import read_maze
from ticktape.games.pacman.placing import place_ghosts, reachable
from ticktape.games.pacman.settings import FEWEST_CELL_TICKS, TICKS_PER_S, Rules1Settings
from ticktape.games.pacman.state import NEVER, Food, Ghost, Pacman, PacmanState, Stage

_TICKS_SAVED = ((0, 0), (1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (3, 6))
"""By level, how much sooner Pac-Man and the ghosts cross a cell. In the end they outrun him."""
_RELEASE_TICKS = 2 * TICKS_PER_S
"""Arcade ghosts leave their home one by one, this far apart."""
_GRACE_TICKS = TICKS_PER_S


def first_level(settings: Rules1Settings, seed: int) -> PacmanState:
    return _level(settings, Rng(seed), 1, settings.lives if settings.arcade else 1)


def next_level(state: PacmanState) -> PacmanState:
    stage = state.stage
    return _level(stage.settings, state.rng, stage.level + 1, stage.lives, state.tick, state.score)


def next_life(state: PacmanState) -> PacmanState:
    """Send everyone back to their places. The food stays as it is, and the clock starts afresh."""
    stage, food = state.stage, state.food
    for ghost in state.ghosts:
        food = put_back(food, ghost.cell) if ghost.on_board else food
    halted_ticks = state.tick - stage.halt_tick
    fruit_tick = NEVER if stage.fruit_tick == NEVER else stage.fruit_tick + halted_ticks
    stage = evolve(stage, fruit_tick=fruit_tick, calm_tick=NEVER, halt=None, halt_tick=NEVER)
    return _take_places(stage, food, state.rng, state.tick, state.score)


def fright_ticks(level: int) -> int:
    return max(8 - level, 2) * TICKS_PER_S


def _level(
    settings: Rules1Settings, rng: Rng, level: int, lives: int, tick: int = 0, score: int = 0
) -> PacmanState:
    rows = settings.maze
    if level > 1 or isinstance(rows, str):
        rows, rng = generate_rows(rng, ghosts_at_home=settings.ghosts if settings.arcade else 0)
    maze = read_maze(rows)
    homes = maze.ghost_starts
    if not homes:
        homes, rng = place_ghosts(maze, settings.ghosts, rng, still=settings.mode == "still")
    dots = maze.dots & ~board_of(homes)
    saved, saved_by_ghosts = _TICKS_SAVED[min(level, len(_TICKS_SAVED)) - 1]
    stage = Stage(
        settings=settings,
        maze=maze,
        level=level,
        lives=lives,
        homes=homes,
        cell_ticks=max(settings.cell_ticks - saved, FEWEST_CELL_TICKS),
        ghost_cell_ticks=max(settings.ghost_cell_ticks - saved_by_ghosts, FEWEST_CELL_TICKS),
        reachable=reachable(maze, homes if settings.mode == "still" else ()),
        dots_laid=dots.bit_count(),
        bonus=score,
        fruit_tick=tick + settings.fruit_after_s * TICKS_PER_S,
    )
    return _take_places(stage, Food(dots), rng, tick, score)


def _take_places(stage: Stage, food: Food, rng: Rng, tick: int, score: int) -> PacmanState:
    for home in stage.homes:
        food = lift(food, home)
    # Each level allows a little less time, so that even a game with no ghosts comes to an end.
    allowed_ticks = stage.settings.time_limit_s * TICKS_PER_S * 20 // (19 + stage.level)
    start = stage.maze.start
    return PacmanState(
        tick=tick,
        score=score,
        stage=evolve(stage, began_tick=tick, deadline_tick=tick + allowed_ticks),
        pacman=Pacman(start, RIGHT if stage.maze.exits[start][LEFT] is None else LEFT, tick),
        ghosts=tuple(
            Ghost(home, home, None, None, _waking(stage, index, tick), stage.ghost_cell_ticks)
            for index, home in enumerate(stage.homes)
        ),
        food=food,
        rng=rng,
    )


def _waking(stage: Stage, index: int, tick: int) -> int:
    match stage.settings.mode:
        case "still":
            return NEVER
        case "chase":
            return tick
        case "arcade":
            return tick + (_GRACE_TICKS if tick else 0) + index * _RELEASE_TICKS
