"""A state in other forms: JSON for checks and scripts, text for people."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import compress

from ticktape.engine import JsonObject
from ticktape.engine.quick_json import JsonText, QuickSummary
from ticktape.games.pacman.grid import DIRECTION_NAMES, Bitboard, cells_of
from ticktape.games.pacman.maze import MAX_SIDE, Maze
from ticktape.games.pacman.state import NEVER, Ghost, PacmanState, Reason

_FEW_CELLS = 16
_COLUMNS = tuple(map(str, range(MAX_SIDE)))
_NAMES: dict[int | None, str | None] = {None: None}
_NAMES.update(enumerate(DIRECTION_NAMES))
_HALTS = {Reason.GHOST: "Caught!", Reason.TIME: "Out of time", Reason.CLEARED: "Maze cleared!"}


def _summary(listed: Callable[[Maze, Bitboard], object], state: PacmanState) -> JsonObject:
    """The parts that change every second come first, and are few: each costs bytes in a log."""
    stage, food, maze = state.stage, state.food, state.maze
    return {
        "pacman": maze.place(state.pacman.cell),
        "ghosts": [maze.place(ghost.cell) for ghost in state.ghosts if ghost.on_board],
        "dots": listed(maze, food.dots),
        "detail": {
            "pacman": _pacman_motion(state),
            "ghosts": [_ghost_motion(state, ghost) for ghost in state.ghosts],
            "covered_dots": _places(maze, food.covered_dots),
            "covered_fruit": _places(maze, food.covered_fruit),
            "dots_eaten": food.dots_eaten,
            "fruit_eaten": food.fruit_eaten,
        },
        "fruit": _places(maze, food.fruit),
        "pellets": _places(maze, food.dots & state.pellets),
        "maze": maze.outline,
        "reason": state.reason and state.reason.value,
        "level": stage.level,
        "lives": stage.lives,
        "stage": _stage(state),
    }


def picture(state: PacmanState) -> str:
    maze, food, stage = state.maze, state.food, state.stage
    symbols = list("".join(maze.outline))
    for board, symbol in (food.dots, "."), (food.dots & state.pellets, "o"), (food.fruit, "F"):
        for cell in cells_of(board):
            symbols[cell] = symbol
    for ghost in state.ghosts:
        if ghost.on_board:
            symbols[ghost.cell] = "g" if ghost.frightened else "G"
    symbols[state.pacman.cell] = "P"
    rows = ["".join(symbols[at : at + maze.width]) for at in range(0, len(symbols), maze.width)]
    facts = [f"Dots left: {state.dots_left}", f"Time: {state.seconds_left} s"]
    if stage.settings.arcade:
        facts += [f"Level: {stage.level}", f"Lives: {stage.lives}"]
    if stage.halt:
        facts.append(why_halted(state).rstrip("!"))
    return "\n".join([*rows, "   ".join(facts)])


def why_halted(state: PacmanState) -> str:
    """Empty while play goes on."""
    return _HALTS[state.stage.halt] if state.stage.halt else ""


def what_follows(state: PacmanState) -> str:
    """For the break between two lives or levels."""
    stage = state.stage
    if stage.halt is Reason.CLEARED:
        return f"On to level {stage.level + 1}"
    lives = "Last life" if stage.lives == 1 else f"{stage.lives} lives left"
    return f"{why_halted(state)}. {lives}" if stage.halt is Reason.TIME else lives


def outcome(state: PacmanState) -> str:
    if state.stage.settings.arcade:
        return f"Game over on level {state.stage.level}"
    return why_halted(state)


def achieved(state: PacmanState) -> str:
    return f"{state.stage.level} {state.food.dots | state.food.covered_dots:x}"


def moment(before: PacmanState, after: PacmanState) -> str | None:
    was, now = before.stage, after.stage
    if now.halt and not was.halt:
        return why_halted(after).rstrip("!")
    if after.food.fruit_eaten > before.food.fruit_eaten:
        return "Fruit eaten"
    if now is was:
        return None
    if now.level > was.level:
        return f"Level {now.level}"
    if now.fruit_laid > was.fruit_laid:
        return "Fruit appears"
    if now.calm_tick not in (was.calm_tick, NEVER):
        return "Power pellet"
    return "Ghost eaten" if now.ghosts_eaten > was.ghosts_eaten else None


def _places(maze: Maze, board: Bitboard) -> list[tuple[int, int]]:
    """A maze may have 40,000 dots: no long loop in Python."""
    if board.bit_count() > _FEW_CELLS:
        return list(compress(maze.places, _flags(board)))
    places = []
    while board:
        places.append(maze.places[last := board.bit_length() - 1])
        board ^= 1 << last
    return places[::-1]


def _places_json(maze: Maze, board: Bitboard) -> JsonText:
    """A check is taken every second, and few rows change between two."""
    whole_row, pieces = (1 << maze.width) - 1, list[bytes]()
    for y in range(maze.height):
        if row := board & whole_row:
            pieces += b",", _row_json(y, row)
        board >>= maze.width
    return JsonText([b"[", *pieces[1:], b"]"])


@lru_cache(maxsize=4 * MAX_SIDE)
def _row_json(y: int, row: Bitboard) -> bytes:
    inside = f",{y}],[".join(compress(_COLUMNS, _flags(row)))
    return f"[{inside},{y}]".encode()


def _flags(board: Bitboard) -> bytes:
    return f"{board:b}"[::-1].encode().replace(b"0", b"\0")


summary = QuickSummary(partial(_summary, _places), for_checks=partial(_summary, _places_json))


def _pacman_motion(state: PacmanState) -> JsonObject:
    pacman = state.pacman
    motion: JsonObject = {
        "heading": _NAMES[pacman.heading],
        "centre_tick": pacman.centre_tick,
        "due_tick": _stamp(pacman.due_tick),
        "may_turn": pacman.may_turn,
        "wish": _NAMES[pacman.wish],
        "wish_until_tick": _stamp(pacman.wish_until_tick),
    }
    if pacman.held:  # Left out when empty, as the checks of rules 1 have no such key.
        motion["held"] = [DIRECTION_NAMES[key] for key in pacman.held]
    return motion


def _ghost_motion(state: PacmanState, ghost: Ghost) -> JsonObject:
    return {
        "mood": str(ghost.mood),
        "entry": _NAMES[ghost.entry],
        "heading": _NAMES[ghost.heading],
        "goal": state.stage.maze.places[ghost.goal],
        "due_tick": _stamp(ghost.due_tick),
        "cell_ticks": ghost.cell_ticks,
    }


def _stage(state: PacmanState) -> JsonObject:
    stage = state.stage
    return {
        "rng": str(state.rng),
        "homes": [state.maze.place(home) for home in stage.homes],
        "cell_ticks": stage.cell_ticks,
        "ghost_cell_ticks": stage.ghost_cell_ticks,
        "dots_laid": stage.dots_laid,
        "fruit_laid": stage.fruit_laid,
        "bonus": stage.bonus,
        "ghosts_eaten": stage.ghosts_eaten,
        "began_tick": stage.began_tick,
        "deadline_tick": stage.deadline_tick,
        "fruit_tick": _stamp(stage.fruit_tick),
        "calm_tick": _stamp(stage.calm_tick),
        "halt": stage.halt and stage.halt.value,
        "halt_tick": _stamp(stage.halt_tick),
    }


def _stamp(tick: int) -> int | None:
    return None if tick == NEVER else tick
