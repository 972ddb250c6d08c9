"""Short ways to set up and play a game."""

from ticktape.engine import TICK, KeyDown, KeyUp
from ticktape.games.pacman import GAME
from ticktape.games.pacman.grid import cells_of


def begin(*rows, seed=1, mode="still", **settings):
    """With rows of its own, a game has only the ghosts that they show."""
    if rows:
        settings = {"maze": list(rows), "ghosts": 0, **settings}
    return GAME.start(GAME.read_settings({"mode": mode, **settings}), seed)


def states(state, *script, rules=GAME.rules):
    """Each state on the way. A number is ticks, "up" a tap, and "+up" and "-up" its halves."""
    for step in script:
        if isinstance(step, int):
            events = [TICK] * step
        else:
            key = step.lstrip("+-")
            events = [KeyDown(key)] * (step[0] != "-") + [KeyUp(key)] * (step[0] != "+")
        for event in events:
            state = GAME.under_rules(rules).apply(state, event)
            assert [holds(state) for holds in GAME.invariants] == [None] * len(GAME.invariants)
            yield state


def play(state, *script, rules=GAME.rules):
    return [state, *states(state, *script, rules=rules)][-1]


def until(state, holds, within_ticks=3600):
    return next(later for later in states(state, within_ticks) if holds(later))


def where(state):
    return state.maze.place(state.pacman.cell)


def places(state, board):
    return {state.maze.place(cell) for cell in cells_of(board)}
