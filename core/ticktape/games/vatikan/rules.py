"""The reducer."""

from ticktape.engine import Event, KeyDown, sender_of
from ticktape.engine.copying import evolve
from ticktape.games.vatikan import drags, events, keys, turns
from ticktape.games.vatikan.felt import Drop
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import VatikanState

OUT_OF_TURN = (
    events.Move,
    events.Select,
    events.PointAt,
    events.Sort,
    events.GiveUp,
    *keys.OUT_OF_TURN,
)


def reduce(state: VatikanState, event: Event) -> VatikanState:
    if not isinstance(event, (KeyDown, *events.EVENTS)):
        return state
    sender = sender_of(event) if state.rules > 1 else None
    seat = state.turn if sender is None else sender
    if isinstance(event, KeyDown):
        if state.players[seat].kind != "human" or event.key == "hint":  # Front ends answer that.
            return state
        if sender is None and state.is_covered(seat):
            return evolve(state, holder=seat) if event.key in keys.REVEALING else state
    try:
        if state.gave_up[seat]:
            raise RuleError("gave_up")
        ready = _ready_for(state, seat)
        if isinstance(event, KeyDown):
            return keys.press(ready, seat, event.key)
        return _act(ready.pointing(seat, giving_up=False), seat, event)
    except RuleError as error:
        return evolve(state, notice=error.notice)


def _ready_for(state: VatikanState, seat: int) -> VatikanState:
    """A person who moves has the device, so that a typed log needs no `reveal`."""
    if seat != state.turn:
        return evolve(state, notice=None) if state.refused_seat == seat else state
    holder = seat if state.player.kind == "human" else state.holder
    is_ready = state.notice is None and state.holder == holder
    return state if is_ready else evolve(state, notice=None, holder=holder)


def _act(state: VatikanState, seat: int, event: Event) -> VatikanState:
    match event:
        case events.Play(table):
            return turns.play(state, table)
        case events.Done():
            return turns.done(state)
        case events.Draw():
            return turns.draw(state)
        case events.Look():
            return turns.look(state)
        case events.GiveUp():
            return turns.give_up(state, seat)
    return _handle_cards(state, seat, event)


def _handle_cards(state: VatikanState, seat: int, event: Event) -> VatikanState:
    match event:
        case events.Lay(cards, felt, line, left):
            return drags.move(state, seat, cards, (state.free_felt, 0), Drop(felt, line, left))
        case events.Tidy():
            return drags.tidy(state)
        case events.PointAt(place):
            return drags.point_at(state, seat, place)
        case events.Move(cards, to):
            return drags.move(state, seat, cards, to)
        case events.Select(place):
            return drags.select(state, seat, place)
        case events.Arrange(table):
            return drags.arrange(state, table)
        case events.Sort(by):
            return drags.sort_hand(state, seat, by)
        case events.Undo():
            return drags.undo(state)
        case events.Reset():
            return drags.reset(state)
    return state
