"""What a run is worth."""

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import TICKS_PER_S

POINTS_PER_RESCUE = 25

_POINTS_PER_S = 10
_POINTS_PER_ARRIVAL = 100
_PAR_CM_S = 400
_LEMMINGS_PER_POINT = 10


def section_points(state: State) -> int:
    """For a section of an endless run under rules 1: the time, times the share kept."""
    if state.settings.mode != "endless":
        return 0
    ever = state.settings.flock + state.joined
    return _POINTS_PER_S * state.tick * state.alive // (TICKS_PER_S * ever)


def metre_points(alive: int) -> int:
    """For each new metre under rules 2: a point for every ten lemmings, or part of ten."""
    return -(-alive // _LEMMINGS_PER_POINT)


def arrival_points(state: State, arrivals: int) -> int:
    """For those who reach the goal now: more for a quicker journey, in proportion."""
    par_ticks = (state.goal_y or 0) * TICKS_PER_S // (_PAR_CM_S * 10)
    return arrivals * (_POINTS_PER_ARRIVAL * par_ticks // state.tick)
