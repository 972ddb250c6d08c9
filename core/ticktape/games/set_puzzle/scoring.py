"""What sets, hints and wrong claims are worth."""

import attrs

from ticktape.games.set_puzzle.settings import TICKS_PER_S
from ticktape.games.set_puzzle.state import SetState, replaced

SET_POINTS = 100
SPEED_POINTS = 100
"""The bonus for a set found at once. It falls by one each second."""

HINT_COSTS = (40, 60)
"""Together they cost the whole bonus, so asking never pays better than looking."""


def worth_of_a_set(state: SetState) -> int:
    if not state.alone:
        return 1
    searched_s = (state.tick - state.search_began_tick) // TICKS_PER_S
    return SET_POINTS + max(0, SPEED_POINTS - searched_s)


def cost_of_a_miss(state: SetState) -> int:
    return 0 if state.alone else 1


def award(state: SetState, seat: int, gain: int) -> SetState:
    """Add to a seat's points. The game's score is that of whoever leads."""
    points = replaced(state.points, seat, state.points[seat] + gain)
    return attrs.evolve(state, points=points, score=max(points))
