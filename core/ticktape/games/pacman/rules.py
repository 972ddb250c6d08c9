"""The reducer. Within a tick Pac-Man moves, then each ghost, then the timers run.

Only one actor changes cell at a time, and never into a cell that another is in. That is why no
two share a cell, and why none can slip through another.
"""

from ticktape.engine import TICK, Event, KeyDown, Status, Tick
from ticktape.engine.copying import evolve
from ticktape.engine.events import KEY_EVENTS
from ticktape.games.pacman import levels, steering
from ticktape.games.pacman.food import eat, lay_fruit, lift, put_back, walk_over
from ticktape.games.pacman.grid import DIRECTION_NAMES, Cell, board_of
from ticktape.games.pacman.hunting import set_out
from ticktape.games.pacman.maze import distances
from ticktape.games.pacman.placing import place_fruit
from ticktape.games.pacman.settings import TICKS_PER_S, Rules1Settings
from ticktape.games.pacman.state import (
    DOT_POINTS,
    GHOST_POINTS,
    NEVER,
    PELLET_POINTS,
    Ghost,
    Mood,
    Pacman,
    PacmanState,
    Reason,
)

HALT_TICKS = 2 * TICKS_PER_S
"""The break before the next life or level."""
REBIRTH_TICKS = 3 * TICKS_PER_S

_REBIRTH_GAP_CELLS = 2
_DIRECTIONS = {name: direction for direction, name in enumerate(DIRECTION_NAMES)}
_EATEN = Mood.EATEN  # Asked about at each step of each ghost, where `on_board` would be slow.


def start(settings: Rules1Settings, seed: int) -> PacmanState:
    return reduce(levels.first_level(settings, seed), TICK)


def reduce(state: PacmanState, event: Event, notes_keys: bool = True) -> PacmanState:
    if type(event) is not Tick:
        return _steer(state, event, notes_keys)
    tick = state.tick
    if state.stage.halt:
        return _resume(state) if tick >= state.stage.halt_tick + HALT_TICKS else state
    if state.pacman.due_tick <= tick:
        state = _move_pacman(state)
    for ghost in state.ghosts:
        if ghost.due_tick <= tick and not state.stage.halt:
            state = _move_ghosts(state)
            break
    if state.stage.alarm_tick <= tick and not state.stage.halt:
        state = _run_timers(state)
    return state


def reduce_1(state: PacmanState, event: Event) -> PacmanState:
    """Rules 1 take no note of which keys are down, so each press makes him forget the last."""
    return reduce(state, event, False)


def next_busy_tick(state: PacmanState) -> int:
    stage = state.stage
    if stage.halt:
        return stage.halt_tick + HALT_TICKS
    busy = state.pacman.due_tick
    for ghost in state.ghosts:
        if ghost.due_tick < busy:
            busy = ghost.due_tick
    if stage.alarm_tick < busy:
        busy = stage.alarm_tick
    return busy if busy > state.tick else state.tick + 1


def _steer(state: PacmanState, event: Event, notes_keys: bool) -> PacmanState:
    if not isinstance(event, KEY_EVENTS) or (direction := _DIRECTIONS.get(event.key)) is None:
        return state
    was, is_down = state.pacman, isinstance(event, KeyDown)
    held = steering.held_after(was.held, direction, is_down) if notes_keys else was.held
    answer = steering.press if is_down else steering.release
    pacman = answer(was, direction, held, state.stage, state.tick)
    return state if pacman == was else state.moved(pacman, state.ghosts, state.food)


def _move_pacman(state: PacmanState) -> PacmanState:
    pacman, stage = state.pacman, state.stage
    if pacman.due_tick == pacman.centre_tick:
        return state.moved(steering.reach_centre(pacman, stage), state.ghosts, state.food)
    cell = stage.maze.exits[pacman.cell][pacman.heading]
    assert cell is not None, "he only sets out through an opening"
    for index, ghost in enumerate(state.ghosts):
        if ghost.cell == cell and ghost.on_board:
            state = _meet(state, index)
            if state.stage.halt:
                return state
    return _arrive(state, steering.enter(pacman, cell, stage))


def _arrive(state: PacmanState, pacman: Pacman) -> PacmanState:
    """Put Pac-Man in his new cell, and let him eat what is there."""
    food, points = eat(state.food, pacman.cell)
    fed = state.moved(pacman, state.ghosts, food, points)
    if not points:
        return fed
    if state.pellets >> pacman.cell & 1 and food.dots_eaten > state.food.dots_eaten:
        fed = _frighten(fed)
    return _halt(fed, Reason.CLEARED) if not food.dots and _is_cleared(fed) else fed


def _move_ghosts(state: PacmanState) -> PacmanState:
    ghosts, food = list(state.ghosts), state.food
    taken, his_cell = _taken_by(state.ghosts), state.pacman.cell
    for index, ghost in enumerate(state.ghosts):
        if ghost.due_tick > state.tick:
            continue
        cell, goal = ghost.cell, ghost.goal
        if ghost.mood is _EATEN or goal == his_cell:
            state = state.moved(state.pacman, tuple(ghosts), food)
            state = _meet(state, index) if ghost.on_board else _revive(state, index)
            if state.stage.halt:
                return state
            ghosts, food, taken = list(state.ghosts), state.food, _taken_by(state.ghosts)
            continue
        if goal != cell:
            taken.remove(cell)
            food = walk_over(food, cell, goal)
        ghosts[index] = moved = set_out(state, index, goal, taken)
        taken.add(moved.goal)
    return state.moved(state.pacman, tuple(ghosts), food)


def _taken_by(ghosts: tuple[Ghost, ...]) -> set[Cell]:
    taken = set()
    for ghost in ghosts:
        if ghost.mood is not _EATEN:
            taken.add(ghost.cell)
            taken.add(ghost.goal)
    return taken


def _meet(state: PacmanState, index: int) -> PacmanState:
    ghost, stage = state.ghosts[index], state.stage
    if not ghost.frightened:
        return _halt(state, Reason.GHOST)
    points = GHOST_POINTS[min(stage.ghosts_eaten, len(GHOST_POINTS) - 1)]
    eaten = Ghost(
        ghost.cell, ghost.cell, None, None, state.tick + REBIRTH_TICKS, ghost.cell_ticks, Mood.EATEN
    )
    return evolve(
        state,
        score=state.score + points,
        stage=evolve(stage, bonus=stage.bonus + points, ghosts_eaten=stage.ghosts_eaten + 1),
        ghosts=_replaced(state.ghosts, index, eaten),
        food=put_back(state.food, ghost.cell),
    )


def _revive(state: PacmanState, index: int) -> PacmanState:
    """Bring an eaten ghost back, once its home is free and Pac-Man is not on the doorstep."""
    home, cell_ticks = state.stage.homes[index], state.stage.ghost_cell_ticks
    doorstep = distances(state.maze.exits, [home], within=_REBIRTH_GAP_CELLS)
    if home in _taken_by(state.ghosts) or state.pacman.cell in doorstep:
        return state
    reborn = Ghost(home, home, None, None, state.tick + cell_ticks, cell_ticks)
    return state.moved(state.pacman, _replaced(state.ghosts, index, reborn), lift(state.food, home))


def _replaced(ghosts: tuple[Ghost, ...], index: int, ghost: Ghost) -> tuple[Ghost, ...]:
    return (*ghosts[:index], ghost, *ghosts[index + 1 :])


def _frighten(state: PacmanState) -> PacmanState:
    stage, extra = state.stage, PELLET_POINTS - DOT_POINTS
    calm_tick = state.tick + levels.fright_ticks(stage.level)
    return evolve(
        state,
        score=state.score + extra,
        stage=evolve(stage, bonus=stage.bonus + extra, ghosts_eaten=0, calm_tick=calm_tick),
        ghosts=_in_mood(state.ghosts, Mood.STARTLED),
    )


def _in_mood(ghosts: tuple[Ghost, ...], mood: Mood) -> tuple[Ghost, ...]:
    return tuple(ghost._replace(mood=mood) if ghost.on_board else ghost for ghost in ghosts)


def _run_timers(state: PacmanState) -> PacmanState:
    if state.stage.calm_tick <= state.tick:
        stage = evolve(state.stage, calm_tick=NEVER)
        state = evolve(state, stage=stage, ghosts=_in_mood(state.ghosts, Mood.HUNTING))
    if state.stage.fruit_tick <= state.tick:
        cells, rng = place_fruit(state)
        stage = evolve(state.stage, fruit_tick=NEVER, fruit_laid=len(cells))
        food = lay_fruit(state.food, board_of(cells))
        state = evolve(state, stage=stage, food=food, rng=rng)
    if _is_cleared(state):
        return _halt(state, Reason.CLEARED)
    return _halt(state, Reason.TIME) if state.stage.deadline_tick <= state.tick else state


def _is_cleared(state: PacmanState) -> bool:
    return state.stage.fruit_tick == NEVER and not state.food.left


def _halt(state: PacmanState, reason: Reason) -> PacmanState:
    cleared = reason is Reason.CLEARED
    lives = state.stage.lives - (not cleared)
    status = Status.PLAYING if lives else Status.LOST
    if cleared and not state.stage.settings.arcade:
        status = Status.WON
    stage = evolve(state.stage, lives=lives, halt=reason, halt_tick=state.tick)
    return evolve(state, status=status, stage=stage)


def _resume(state: PacmanState) -> PacmanState:
    """Begin the next level or life."""
    fresh = (levels.next_level if state.stage.halt is Reason.CLEARED else levels.next_life)(state)
    return _arrive(fresh, steering.carry_keys(state.pacman, fresh.pacman, fresh.stage, state.tick))
