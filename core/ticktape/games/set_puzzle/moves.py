"""What a seat can do, under every rules number."""

from attrs import evolve

from ticktape.engine import Notice
from ticktape.games.set_puzzle import judging
from ticktape.games.set_puzzle.scoring import HINT_COSTS, award
from ticktape.games.set_puzzle.state import SetState, Turn


def refuse(state: SetState, code: str, *args: str | int) -> SetState:
    return evolve(state, notice=Notice(code, args))


def run_the_clock(state: SetState) -> SetState:
    if state.turn and state.tick >= state.turn.until_tick:
        return judging.time_out(state, state.turn.seat)
    return state


def tap(state: SetState, seat: int, slot: int) -> SetState:
    """A screen that several people share cannot tell who tapped, so they must claim first."""
    if state.turn is None and len(state.people) > 1 and slot < len(state.table):
        return refuse(state, "claim_first")
    return pick(state, seat, slot)


def pick(state: SetState, seat: int, slot: int) -> SetState:
    """Pick a card for a seat, which claims the table if it has not yet."""
    if slot >= len(state.table):
        return refuse(state, "no_card", slot)
    state = claim(state, seat)
    if state.notice:
        return state
    if slot in state.selected:
        return evolve(state, selected=tuple(at for at in state.selected if at != slot))
    state = evolve(state, selected=(*state.selected, slot))
    return judging.judge(state, seat) if len(state.selected) == 3 else state


def claim(state: SetState, seat: int) -> SetState:
    if seat >= len(state.seats):
        return refuse(state, "no_seat", seat)
    if state.turn and state.turn.seat != seat:
        return refuse(state, "claimed", state.name_of(state.turn.seat))
    if state.alone or state.turn:
        return evolve(state, notice=None)
    return evolve(state, turn=Turn(seat, state.tick, state.tick + state.claim_ticks), notice=None)


def hint(state: SetState) -> SetState:
    stage = len(state.hinted)
    if not state.alone:
        return refuse(state, "no_hints")
    if not state.humans:
        return refuse(state, "computers_only")
    if stage == len(HINT_COSTS):
        return refuse(state, "no_more_hints")
    target = next(cards for cards in state.unfound if set(state.hinted) <= set(cards))
    shown = next(card for card in target if card not in state.hinted)
    return award(evolve(state, hinted=(*state.hinted, shown), notice=None), 0, -HINT_COSTS[stage])
