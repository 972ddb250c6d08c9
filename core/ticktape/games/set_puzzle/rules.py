"""The start of a game, and what each event does to it. An event counts for its sender."""

from attrs import evolve

from ticktape.engine import Event, KeyDown, Tick, sender_of
from ticktape.games.set_puzzle import giving_up, judging, moves
from ticktape.games.set_puzzle.dealing import first_deal
from ticktape.games.set_puzzle.events import (
    CLAIM_ACTIONS,
    GIVE_UP_ACTIONS,
    SLOT_ACTIONS,
    Claim,
    Pick,
    SeatPick,
)
from ticktape.games.set_puzzle.grid import STEPS, neighbour
from ticktape.games.set_puzzle.moves import refuse
from ticktape.games.set_puzzle.settings import TICKS_PER_S, Settings1
from ticktape.games.set_puzzle.state import SetState, replaced

_FOR_EVER = 2**31
_KEY_SEATS = CLAIM_ACTIONS | GIVE_UP_ACTIONS


def start(settings: Settings1, seed: int) -> SetState:
    table, deck = first_deal(settings, seed)
    state = SetState(
        mode=settings.mode,
        seats=settings.every_seat,
        names=settings.every_name,
        claim_ticks=settings.claim_s * TICKS_PER_S,
        pack=tuple(sorted(table + deck)),
        table=table,
        deck=deck,
        points=(0,) * settings.players,
        cursors=(None,) * settings.players,
    )
    return state if state.sets else judging.finish(state)


def next_busy_tick(state: SetState) -> int:
    """Time matters only to a claim, and to a request to give up."""
    return state.tick + (1 if state.turn or state.giving_up else _FOR_EVER)


def reduce(state: SetState, event: Event) -> SetState:
    match event:
        case Tick():
            return moves.run_the_clock(giving_up.lapse(state))
        case Claim(named) | SeatPick(named, _):
            return _act(state, event, named)
        case KeyDown(action) if action in _KEY_SEATS:
            named = _KEY_SEATS[action]
            if action in CLAIM_ACTIONS and named in state.computers:
                return refuse(state, "computer_seat", state.name_of(named))
            return _act(state, event, named)
        case Pick() | KeyDown():
            return _act(state, event, None)
    return state


def _act(state: SetState, event: Event, named: int | None) -> SetState:
    """Without a sender, an event is from the seat that it names, or else from the screen."""
    choices = sender_of(event), named, state.at_the_screen
    seat = next((choice for choice in choices if choice is not None), None)
    if seat is None:
        return refuse(state, "computers_only")
    if named is not None and named >= len(state.seats):
        return refuse(state, "no_seat", named)
    if named is not None and named != seat:
        return refuse(state, "other_seat", state.name_of(named))
    if seat in state.given_up:
        return refuse(state, "given_up", state.name_of(seat))
    if isinstance(event, KeyDown) and (event.key == "give_up" or event.key in GIVE_UP_ACTIONS):
        return giving_up.press(state, seat)
    after = _move(state, event, seat)
    only_refused = evolve(after, notice=state.notice) == state
    return after if only_refused else giving_up.call_off(after, seat)


def _move(state: SetState, event: Event, seat: int) -> SetState:
    match event:
        case SeatPick(_, slot):
            return moves.pick(state, seat, slot)
        case Pick(slot):
            return moves.tap(state, seat, slot)
        case KeyDown(action) if action in SLOT_ACTIONS:
            return moves.tap(state, seat, SLOT_ACTIONS[action])
        case KeyDown(action) if action in STEPS:
            slot = neighbour(state.cursors[seat] or 0, action, len(state.table))
            anothers = state.notice and sender_of(state.notice) not in (None, seat)
            return _point(evolve(state, notice=state.notice if anothers else None), seat, slot)
        case KeyDown("select"):
            slot = state.cursors[seat] or 0
            return moves.tap(
                _point(state, seat, slot) if state.may_move(seat) else state, seat, slot
            )
        case KeyDown("hint"):
            return moves.hint(state)
        case KeyDown(action) if action not in CLAIM_ACTIONS:
            return state
    return moves.claim(state, seat)


def _point(state: SetState, seat: int, slot: int) -> SetState:
    return evolve(state, cursors=replaced(state.cursors, seat, slot))
