"""The deal, the two ways to end a turn, giving up, and the end of the game."""

from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from ticktape.engine import Rng, Status
from ticktape.games.vatikan.cards import DECK, Card, Cards, Table, in_order, without
from ticktape.games.vatikan.drags import lay_out
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.settings import Player, Position, Settings
from ticktape.games.vatikan.state import Layout, PastTurn, Pointer, VatikanState, replaced
from ticktape.games.vatikan.variants import VARIANTS


def start(settings: Settings, seed: int, rules: int = 2) -> VatikanState:
    position = settings.position or _deal(settings, seed)
    unnamed = without(DECK, position.named_cards().elements())
    return VatikanState(
        rules=rules,
        variant=VARIANTS[settings.variant],
        players=settings.players,
        table=position.table,
        hands=position.hands,
        stock=Rng(seed).shuffled(unnamed)[0] if position.stock is None else position.stock,
        out_of_game=() if position.stock is None else unnamed,
        opened=position.opened or (False,) * len(position.hands),
        gave_up=(False,) * len(position.hands),
        pointers=(Pointer(),) * len(position.hands),
        first_table=position.table,
        past_turns=(None,) * len(position.hands),
        begun=Layout(position.table, position.hands[0]),
        holder=_only_person(settings.players, range(len(settings.players))),
    )


def _people(players: Sequence[Player], seats: Iterable[int]) -> list[int]:
    return [seat for seat in seats if players[seat].kind == "human"]


def _only_person(players: Sequence[Player], seats: Iterable[int]) -> int | None:
    """One person keeps the device. Several pass it on between their turns."""
    people = _people(players, seats)
    return people[0] if len(people) == 1 else None


def _deal(settings: Settings, seed: int) -> Position:
    deck, _ = Rng(seed).shuffled(DECK)
    size = VARIANTS[settings.variant].hand_size
    dealt = size * len(settings.players)
    hands = tuple(in_order(deck[top : top + size], "suit") for top in range(0, dealt, size))
    return Position(hands=hands, stock=deck[dealt:])


def play(state: VatikanState, table: Table) -> VatikanState:
    added = check_play(state.this_turn, table)
    hand = state.hands[state.turn]
    if Counter(hand) + added != Counter(state.begun.hand):
        hand = without(state.begun.hand, added.elements())
    opened = replaced(state.opened, state.turn, True)
    state = attrs.evolve(lay_out(state, Layout(table, hand)), opened=opened, passes=0)
    return _end_turn(state, PastTurn(table, laid=added.total()))


def draw(state: VatikanState) -> VatikanState:
    table, hand = state.begun.table, state.begun.hand
    if not state.stock:
        state = attrs.evolve(lay_out(state, state.begun), passes=state.passes + 1)
        return _end_turn(state, PastTurn(table))
    card = state.stock[0]
    state = lay_out(state, Layout(table, _taken_up(hand, card)))
    return _end_turn(attrs.evolve(state, stock=state.stock[1:]), PastTurn(table, drawn=card))


def _taken_up(hand: Cards, card: Card) -> Cards:
    """A sorted hand stays sorted."""
    if hand == in_order(hand, "suit"):
        return in_order((*hand, card), "suit")
    if hand == in_order(hand, "rank"):
        return in_order((*hand, card), "rank")
    return (*hand, card)


def give_up(state: VatikanState, seat: int) -> VatikanState:
    """The seat's cards stay in its hand, out of play."""
    had_passed = seat in state.remaining[len(state.remaining) - state.passes :]
    state = attrs.evolve(
        state,
        gave_up=replaced(state.gave_up, seat, True),
        passes=state.passes - had_passed,
        pointers=replaced(state.pointers, seat, Pointer()),
    )
    people_left = _people(state.players, state.remaining)
    if len(state.remaining) == 1 or (state.players[seat].kind == "human" and not people_left):
        return _end_game(lay_out(state, state.begun))
    if seat == state.turn:
        return _next_turn(lay_out(state, state.begun))
    return attrs.evolve(state, holder=people_left[0]) if len(people_left) == 1 else state


def _end_turn(state: VatikanState, past: PastTurn) -> VatikanState:
    return _next_turn(attrs.evolve(state, past_turns=replaced(state.past_turns, state.turn, past)))


def _next_turn(state: VatikanState) -> VatikanState:
    state = attrs.evolve(state, undo=(), pointers=replaced(state.pointers, state.turn, Pointer()))
    if not state.hands[state.turn] or state.passes == len(state.remaining):
        return _end_game(state)
    turn = next(seat for seat in state.remaining if seat != state.turn)
    return attrs.evolve(
        state,
        turn=turn,
        begun=Layout(state.table, state.hands[turn]),
        holder=_only_person(state.players, state.remaining),
    )


def _end_game(state: VatikanState) -> VatikanState:
    sizes = [len(hand) for hand in state.hands]
    fewest = min(sizes[seat] for seat in state.remaining)
    return attrs.evolve(
        state,
        status=Status.OVER,
        winners=tuple(sorted(seat for seat in state.remaining if sizes[seat] == fewest)),
        score=sum(sizes) - fewest,
        notice=None,
        begun=state.layout,
        undo=(),
        pointers=(Pointer(),) * len(sizes),
    )
