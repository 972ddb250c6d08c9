"""The turns that people took in a log, for a review."""

from collections import Counter

import attrs

from ticktape.engine import GameState
from ticktape.play.background import Steps
from ticktape.replay.log import Log

_EVENTS_IN_A_STEP = 100


@attrs.frozen
class Turn:
    """`before` is the state at `position`. `number` counts that seat's turns from 1."""

    seat: int
    number: int
    position: int
    before: GameState
    after: GameState


def turns_in(log: Log) -> Steps[list[Turn]]:
    """A turn lasts for as long as its seat is active, or up to a moment such as a deal's end.

    One that never ends is left out.
    """
    game, state = log.header.game, log.header.start()
    turns: list[Turn] = []
    begun: dict[int, tuple[int, GameState]] = {}
    counts = Counter[int]()

    def look(position: int, is_moment: bool) -> None:
        for number, seat in enumerate(game.seats(state)):
            moves = seat.active and not (seat.bot or state.finished)
            if number in begun and (is_moment or not moves):
                counts[number] += 1
                turns.append(Turn(number, counts[number], *begun.pop(number), state))
            if moves:
                begun.setdefault(number, (position, state))

    look(0, False)
    for position, event in enumerate(log.events(), 1):
        before, state = state, game.apply(state, event)
        look(position, game.moment(before, state) is not None)
        if position % _EVENTS_IN_A_STEP == 0:
            yield None
    return turns
