"""A seat gives up by asking, and then confirming neither too soon nor too late."""

from attrs import evolve

from ticktape.games.set_puzzle import judging
from ticktape.games.set_puzzle.moves import refuse
from ticktape.games.set_puzzle.settings import TICKS_PER_S
from ticktape.games.set_puzzle.state import Request, SetState

PAUSE_TICKS = 8
"""Longer than a double-click takes, and than a keyboard usually waits before it repeats."""

LAPSE_TICKS = 5 * TICKS_PER_S


def press(state: SetState, seat: int) -> SetState:
    """A press that comes too soon asks afresh, so that no run of quick presses confirms."""
    if seat in state.computers:
        return refuse(state, "computer_stays")
    sure = may_confirm(state, seat)
    state = evolve(call_off(state, seat), notice=None)
    if not sure:
        return evolve(state, giving_up=(*state.giving_up, Request(seat, state.tick)))
    state = evolve(state, given_up=(*state.given_up, seat))
    if state.turn and state.turn.seat == seat:
        state = evolve(state, turn=None, selected=())
    return state if state.people else judging.finish(state)


def may_confirm(state: SetState, seat: int) -> bool:
    return any(one.seat == seat and state.tick - one.tick >= PAUSE_TICKS for one in state.giving_up)


def call_off(state: SetState, seat: int) -> SetState:
    return evolve(state, giving_up=tuple(one for one in state.giving_up if one.seat != seat))


def lapse(state: SetState) -> SetState:
    for request in state.giving_up:
        if state.tick - request.tick >= LAPSE_TICKS:
            state = call_off(state, request.seat)
    return state
