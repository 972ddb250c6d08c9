"""The two ways to end a turn, and giving up."""

from collections import Counter

from ticktape.engine.copying import evolve
from ticktape.games.vatikan import deals
from ticktape.games.vatikan.cards import Card, Cards, Table, in_order, without
from ticktape.games.vatikan.drags import lay_out, rearranged, require_open_turn
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import PastTurn, Pointer, VatikanState, replaced


def play(state: VatikanState, table: Table) -> VatikanState:
    require_open_turn(state)
    added = check_play(state.this_turn, table)
    hand = state.hands[state.turn]
    if Counter(hand) + added != Counter(state.begun.hand):
        hand = without(state.begun.hand, added.elements())
    opened = replaced(state.opened, state.turn, True)
    state = evolve(lay_out(state, rearranged(state, table, hand)), opened=opened, passes=0)
    return _end_turn(state, PastTurn(table, laid=added.total()))


def done(state: VatikanState) -> VatikanState:
    """A puzzle has only one turn, so a slip of the finger must not end it."""
    if state.grade and state.hands[state.turn]:
        raise RuleError("lay_them_all")
    return play(state, state.table)


def look(state: VatikanState) -> VatikanState:
    require_open_turn(state)
    if not state.stock:
        raise RuleError("stock_is_empty")
    return evolve(lay_out(state, state.begun), looked_at=state.stock[0], undo=())


def draw(state: VatikanState) -> VatikanState:
    if state.between_deals:
        return deals.deal_again(state)
    table, hand = state.begun.table, state.begun.hand
    if not state.stock:
        state = evolve(lay_out(state, state.begun), passes=state.passes + 1)
        return _end_turn(state, PastTurn(table))
    card = state.stock[0]
    state = lay_out(state, evolve(state.begun, hand=_taken_up(hand, card)))
    state = evolve(state, stock=state.stock[1:], looked_at=None)
    return _end_turn(state, PastTurn(table, drawn=card))


def _taken_up(hand: Cards, card: Card) -> Cards:
    """A sorted hand stays sorted."""
    if hand == in_order(hand, "suit"):
        return in_order((*hand, card), "suit")
    if hand == in_order(hand, "rank"):
        return in_order((*hand, card), "rank")
    return (*hand, card)


def give_up(state: VatikanState, seat: int) -> VatikanState:
    """The seat's cards stay in its hand, out of play. It takes no part in later deals."""
    had_passed = seat in state.remaining[len(state.remaining) - state.passes :]
    state = evolve(
        state,
        gave_up=replaced(state.gave_up, seat, True),
        passes=state.passes - had_passed,
        pointers=replaced(state.pointers, seat, Pointer()),
    )
    people_left = deals.people(state.players, state.remaining)
    is_over = len(state.remaining) < 2 or (state.players[seat].kind == "human" and not people_left)
    if not is_over and seat != state.turn:
        return evolve(state, holder=people_left[0]) if len(people_left) == 1 else state
    if state.between_deals:
        return deals.end_game(state) if is_over else deals.await_deal(state)
    state = evolve(lay_out(state, state.begun), looked_at=None)
    return deals.end_game(deals.scored(state)) if is_over else _next_turn(state)


def _end_turn(state: VatikanState, past: PastTurn) -> VatikanState:
    return _next_turn(evolve(state, past_turns=replaced(state.past_turns, state.turn, past)))


def _next_turn(state: VatikanState) -> VatikanState:
    state = evolve(state, undo=(), pointers=replaced(state.pointers, state.turn, Pointer()))
    if state.grade or not state.hands[state.turn] or state.passes == len(state.remaining):
        return deals.end_deal(state)
    return deals.begin_turn(state, next(seat for seat in state.remaining if seat != state.turn))
