"""What must hold after every event. The state keeps its facts apart, so each of these can fail."""

from ticktape.engine import Invariant, Status
from ticktape.games.pacman.grid import Bitboard, cells_of
from ticktape.games.pacman.state import DOT_POINTS, FRUIT_POINTS, NEVER, Mood, PacmanState

_EATEN = Mood.EATEN  # These run after every event, and looking up an enum's member is slow.


def one_item_per_cell(state: PacmanState) -> str | None:
    food = state.food
    shared = food.dots & food.fruit
    actors = 1 << state.pacman.cell
    for ghost in state.ghosts:
        if ghost.mood is not _EATEN:
            bit = 1 << ghost.cell
            if actors & bit:
                shared |= bit
            actors |= bit
    shared |= actors & (food.dots | food.fruit)
    if not shared:
        return None
    cell = next(cells_of(shared))
    items = ["Pac-Man"] * (state.pacman.cell == cell)
    items += ["a ghost" for ghost in state.ghosts if ghost.on_board and ghost.cell == cell]
    items += ["a fruit"] * (food.fruit >> cell & 1) + ["a dot"] * (food.dots >> cell & 1)
    return f"{' and '.join(items)} share the cell {_first(state, shared)}"


def nothing_is_in_a_wall(state: PacmanState) -> str | None:
    filled = state.food.dots | state.food.fruit | 1 << state.pacman.cell
    for ghost in state.ghosts:
        filled |= 1 << ghost.cell
    walled = filled & state.stage.maze.walls
    return f"something is in the wall at {_first(state, walled)}" if walled else None


def food_is_conserved(state: PacmanState) -> str | None:
    dots, fruit, covered_dots, covered_fruit, dots_eaten, fruit_eaten = state.food
    if dots.bit_count() + covered_dots.bit_count() + dots_eaten != state.stage.dots_laid:
        return _miscount("dots", dots, covered_dots, dots_eaten, state.stage.dots_laid)
    if fruit.bit_count() + covered_fruit.bit_count() + fruit_eaten != state.stage.fruit_laid:
        return _miscount("fruit", fruit, covered_fruit, fruit_eaten, state.stage.fruit_laid)
    return None


def covered_food_has_a_cover(state: PacmanState) -> str | None:
    food = state.food
    loose = food.covered_fruit | food.covered_dots & ~food.fruit
    if loose:
        for ghost in state.ghosts:
            if ghost.mood is not _EATEN:
                loose ^= loose & 1 << ghost.cell
    return f"the food at {_first(state, loose)} was never put back" if loose else None


def score_adds_up(state: PacmanState) -> str | None:
    food = state.food
    earned = DOT_POINTS * food.dots_eaten + FRUIT_POINTS * food.fruit_eaten + state.stage.bonus
    return None if state.score == earned else f"the score is {state.score}, but he earned {earned}"


def play_stops_when_it_should(state: PacmanState) -> str | None:
    stage = state.stage
    if stage.halt:
        left = state.food.left if state.status is Status.WON else 0
        return f"the game is won with food left at {_first(state, left)}" if left else None
    if state.tick >= stage.deadline_tick:
        return f"play goes on although time ran out at tick {stage.deadline_tick}"
    if not state.food.dots and stage.fruit_tick == NEVER and not state.food.left:
        return "play goes on although everything is eaten"
    return None


def _first(state: PacmanState, board: Bitboard) -> list[int]:
    return list(state.maze.place(next(cells_of(board))))


def _miscount(what: str, shown: Bitboard, covered: Bitboard, eaten: int, laid: int) -> str:
    return (
        f"{laid} {what} were laid, but {shown.bit_count()} are on the board, "
        f"{covered.bit_count()} covered and {eaten} eaten"
    )


INVARIANTS: tuple[Invariant[PacmanState], ...] = (
    one_item_per_cell,
    nothing_is_in_a_wall,
    food_is_conserved,
    covered_food_has_a_cover,
    score_adds_up,
    play_stops_when_it_should,
)
