"""A seat that is not active must not be able to move."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from random import Random

import attrs

from ticktape.debug.generate import any_input
from ticktape.engine import AnyGame, Event, GameState, sent_by
from ticktape.play.computers import move_of

_MADE_UP_INPUTS = 20


def require_turns(game: AnyGame, states: Sequence[GameState]) -> None:
    """The engine refuses all that `out_of_turn` does not list, so that list must hold no move."""
    known = (*game.event_kinds.values(), *(key.action for key in game.keys))
    for allowed in game.out_of_turn:
        is_known = allowed in known or (
            isinstance(allowed, type) and any(issubclass(kind, allowed) for kind in game.events)
        )
        assert is_known, f"`out_of_turn` lists {allowed!r}, which is no event or key of the game"
    dice = Random(0)
    for state in states:
        seats = game.seats(state)
        movers = [number for number, seat in enumerate(seats) if seat.active]
        waiters = [number for number, seat in enumerate(seats) if not seat.active]
        if state.finished or not waiters:
            continue
        inputs = [any_input(game, dice.randint) for _ in range(_MADE_UP_INPUTS)]
        for waiter, event in product([*waiters, len(seats)], inputs):
            if waiter == len(seats) or not game.allows_out_of_turn(event):
                after = attrs.evolve(_after(game, state, waiter, [event]), notice=state.notice)
                assert after == state, f"seat {waiter} moved out of turn with {event}"
        for waiter, mover in product(waiters, movers[:1]):
            if stolen := next(_stolen_moves(game, state, waiter, mover, inputs), None):
                raise AssertionError(
                    f"seat {waiter} moved out of turn with {stolen}: see `out_of_turn`"
                )


def _stolen_moves(
    game: AnyGame, state: GameState, waiter: int, mover: int, inputs: Sequence[Event]
) -> Iterator[Sequence[Event]]:
    """What takes the game on: a bot's move, or an input that acts as if `mover` had sent it.

    Other inputs may do so out of turn, as when a seat gives up.
    """
    standing = _standing(game, state)
    if game.bots:
        move = move_of(game, game.bots[-1], state, mover)
        if _standing(game, _after(game, state, waiter, move)) != standing:
            yield move
    for event in inputs:
        after = _after(game, state, waiter, [event])
        if _standing(game, after) != standing and after == _after(game, state, mover, [event]):
            yield [event]


def _after(game: AnyGame, state: GameState, seat: int, events: Sequence[Event]) -> GameState:
    return reduce(game.apply, (sent_by(seat, event) for event in events), state)


def _standing(game: AnyGame, state: GameState) -> tuple[object, ...]:
    return state.status, state.score, *(seat.active for seat in game.seats(state))
