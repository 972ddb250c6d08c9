"""Rules 1, for old replays: senders are ignored, and seats share a cursor and give up as one."""

from attrs import evolve

from ticktape.engine import Event, KeyDown, Notice, Tick
from ticktape.games.set_puzzle import judging, moves
from ticktape.games.set_puzzle.events import CLAIM_ACTIONS, SLOT_ACTIONS, Claim, Pick, SeatPick
from ticktape.games.set_puzzle.grid import STEPS, neighbour
from ticktape.games.set_puzzle.state import SetState

CONFIRM_GIVE_UP = Notice("confirm_give_up")


def reduce(state: SetState, event: Event) -> SetState:
    match event:
        case Tick():
            return moves.run_the_clock(state)
        case Pick(slot):
            return _tap(state, slot)
        case SeatPick(seat, slot):
            return moves.pick(state, seat, slot)
        case Claim(seat):
            return moves.claim(state, seat)
        case KeyDown(action):
            return _press(state, action)
    return state


def _press(state: SetState, action: str) -> SetState:
    cursor = state.cursor or 0
    if action in STEPS:
        return evolve(_point(state, neighbour(cursor, action, len(state.table))), notice=None)
    if action == "select":
        return _tap(_point(state, cursor), cursor)
    if action in SLOT_ACTIONS:
        return _tap(state, SLOT_ACTIONS[action])
    if (seat := CLAIM_ACTIONS.get(action)) is not None:
        if seat in state.computers:
            return moves.refuse(state, "computer_seat", state.name_of(seat))
        return moves.claim(state, seat)
    if action == "give_up":
        sure = state.notice == CONFIRM_GIVE_UP
        return judging.finish(state) if sure else evolve(state, notice=CONFIRM_GIVE_UP)
    return moves.hint(state) if action == "hint" else state


def _point(state: SetState, slot: int) -> SetState:
    return evolve(state, cursors=(slot,) * len(state.seats))


def _tap(state: SetState, slot: int) -> SetState:
    seat = state.at_the_screen
    return moves.refuse(state, "computers_only") if seat is None else moves.tap(state, seat, slot)
