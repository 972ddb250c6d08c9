"""Hint gives away a little more with each press: that there is a play, a card, and each move."""

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from ticktape import Event
from ticktape.games.vatikan.cards import Table
from ticktape.games.vatikan.events import HAND, Arrange, Place, Play
from ticktape.games.vatikan.legality import is_legal
from ticktape.games.vatikan.solver import SingleMove, single_moves
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Host
from ticktape_ui.boards.vatikan.sounds import HINT


@attrs.frozen
class Advice:
    """It stands for as long as the table lies as in `table`."""

    table: Table


@attrs.frozen
class Thinking(Advice):
    pass


@attrs.frozen
class NoPlay(Advice):
    pass


@attrs.frozen
class APlayExists(Advice):
    pass


@attrs.frozen
class TryCard(Advice):
    move: SingleMove


@attrs.frozen
class Moved(Advice):
    before: Table
    moves: Sequence[SingleMove]
    made: int


@attrs.frozen
class NothingMore(Advice):
    pass


class Coach:
    def __init__(self, host: Host, send: Callable[[Event], None], changed: Callable[[], None]):
        self._host, self._send, self._changed = host, send, changed
        self._turn: object = None
        self._goal: Table | None = None
        self._advice: Advice | None = None
        self._is_thinking = False

    def ask(self, state: VatikanState) -> None:
        if self._turn != _turn_of(state):
            self._turn, self._advice = _turn_of(state), None
        if self._advice is None:
            self._is_thinking = True
            self._changed()
            self._host.hint(partial(self._take_answer, state))
        else:
            self._give(self._next_advice(state))

    def advice(self, state: VatikanState) -> Advice | None:
        advice = self._advice or (Thinking(state.table) if self._is_thinking else None)
        stands = advice and advice.table == state.table and self._turn == _turn_of(state)
        return advice if stands else None

    def pointed_at(self, state: VatikanState) -> Sequence[Place]:
        """The card to try, wherever the hand has been sorted to since."""
        if not isinstance(advice := self.advice(state), TryCard):
            return ()
        (row, index), card = advice.move.places[0], advice.move.cards[0]
        return [(row, state.hands[state.turn].index(card) if row == HAND else index)]

    def _take_answer(self, state: VatikanState, events: Sequence[Event]) -> None:
        self._is_thinking = False
        self._changed()
        if events and self._advice is None and self._turn == _turn_of(state):
            self._goal = events[0].table if isinstance(events[0], Play) else None
            self._give(self._next_advice(state))

    def _next_advice(self, state: VatikanState) -> Advice:
        last, table, goal = self._advice, state.table, self._goal
        if goal is None:
            return NoPlay(table)
        if isinstance(last, Moved) and last.table == table and last.made < len(last.moves):
            return Moved(last.moves[last.made].table, table, last.moves, last.made + 1)
        if sum(map(len, table)) >= sum(map(len, goal)) and is_legal(state.this_turn, table):
            return NothingMore(table)
        if last is None and not state.grade:  # A puzzle always has a play.
            return APlayExists(table)
        moves = single_moves(table, state.hands[state.turn], goal)
        if not moves:
            return NothingMore(table)
        if isinstance(last, TryCard | Moved):
            return Moved(moves[0].table, table, moves, 1)
        # In a puzzle every card of the hand is laid, so to name one would say nothing.
        telling = (move for move in moves if (move.places[0][0] == HAND) != bool(state.grade))
        return TryCard(table, next(telling, moves[0]))

    def _give(self, advice: Advice) -> None:
        self._advice = advice
        self._changed()
        if isinstance(advice, Moved):
            self._send(Arrange(advice.table))
        else:
            self._host.sound(HINT)


def _turn_of(state: VatikanState) -> object:
    """Sorting the hand or tidying the table makes no new turn."""
    begun = state.begun
    return state.turn, len(state.stock), state.passes, sorted(begun.table), sorted(begun.hand)
