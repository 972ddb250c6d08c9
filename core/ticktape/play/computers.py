"""Runs the bots of a game's computer seats, outside the reducer."""

from collections.abc import Mapping, Sequence
from pickle import PicklingError
from typing import Any, TypeAlias

import attrs

from ticktape.engine import AnyGame, Bot, Event, GameState, sender_of, sent_by
from ticktape.play.background import AtOnce, Background, Job, Portable, Steps, in_one_step

Move: TypeAlias = Sequence[Event]


def move_of(game: AnyGame, bot: Bot[Any], state: GameState, seat: int) -> Move:
    """What `bot` would send from `seat`, going by what that seat sees."""
    move = bot.move(game.seen_by(state, seat), seat)
    sender = seat if move and len(game.seats(state)) > 1 else None
    return [event if sender_of(event) == sender else sent_by(sender, event) for event in move]


def hint(game: AnyGame, state: GameState, bot: Bot[Any] | None = None) -> Move:
    """What the best bot would do for the first seat that may move, a person's if there is one."""
    bot = bot or game.bot()
    active = [(seat.bot is not None, n) for n, seat in enumerate(game.seats(state)) if seat.active]
    if state.finished or not active:
        return ()
    _, number = min(active)
    return move_of(game, bot, state, number)


@attrs.frozen
class _Thought:
    game: AnyGame
    bot: Bot[Any]
    state: GameState
    seat: int

    def __call__(self) -> Move:
        return move_of(self.game, self.bot, self.state, self.seat)

    def __reduce__(self) -> tuple[Any, ...]:
        """A bot may hold a closure, so it is pickled by its name in the game."""
        game = self.game
        if self.bot not in game.bots:
            raise PicklingError(f"{game.name} does not name the bot {self.bot.name!r}")
        return _named_thought, (game, self.bot.name, self.state, self.seat)


def _named_thought(game: AnyGame, bot: str, state: GameState, seat: int) -> _Thought:
    return _Thought(game, game.bot(bot), state, seat)


def thinking(game: AnyGame, bot: Bot[Any], state: GameState, seat: int) -> Portable[Move]:
    """`move_of`, for a Background."""
    return Portable(_Thought(game, bot, state, seat))


def advising(game: AnyGame, state: GameState, seat: int | None) -> Steps[Move]:
    """The best bot's move for a person. It has no events if their seat may not move."""
    if seat is None or state.finished or not (game.bots and game.seats(state)[seat].active):
        return in_one_step(tuple)
    return thinking(game, game.bot(), state, seat)


@attrs.frozen
class _Plan:
    move: Job[Move]
    due_tick: int


class Computers:
    """`stand_in` plays the people's seats too. The bots think in `background`.

    `seated` bots take those seats, whoever sits there.
    """

    def __init__(
        self,
        game: AnyGame,
        *,
        stand_in: Bot[Any] | None = None,
        seated: Mapping[int, Bot[Any]] = {},
        background: Background = AtOnce(),  # noqa: B008
    ) -> None:
        self._game, self._stand_in, self._background = game, stand_in, background
        self._seated = seated
        self._plans: dict[int, _Plan] = {}
        self.slowness = 1.0
        """What each bot's delay is multiplied by."""

    def have_the_move(self, state: GameState) -> bool:
        return any(seat.active and seat.bot for seat in self._game.seats(state))

    def due(self, state: GameState) -> Move:
        """The inputs to send now, if a bot has made up its mind. Call this once a tick."""
        for number, seat in enumerate(self._game.seats(state)):
            usual = self._game.bot(seat.bot) if seat.bot else self._stand_in
            bot = self._seated.get(number, usual)
            if bot is None or not seat.active:
                self._drop(number)
                continue
            if number not in self._plans:
                self._plan(bot, state, number, state.tick + round(bot.delay_ticks * self.slowness))
            plan = self._plans[number]
            if not plan.move.done:
                continue
            if not plan.move.result():
                self._drop(number)
            elif state.tick >= plan.due_tick:
                self.stop_thinking()
                return plan.move.result()
        return ()

    def heed(self, before: GameState, event: Event, after: GameState) -> None:
        """A person's input: each bot that sees a change thinks again. A refusal is no change.

        What may be sent out of turn does not put a move off, or a person could stall the game.
        """
        seats = self._game.seats(after)
        for number, plan in list(self._plans.items()):
            if self._board(before, number) == self._board(after, number):
                continue
            self._drop(number)
            if self._game.allows_out_of_turn(event) and not after.finished:
                for seat in seats[number : number + 1]:
                    if seat.bot and seat.active:
                        self._plan(self._game.bot(seat.bot), after, number, plan.due_tick)

    def stop_thinking(self) -> None:
        for number in list(self._plans):
            self._drop(number)

    def _board(self, state: GameState, seat: int) -> GameState:
        seen: GameState = self._game.view(state, seat)
        return seen if seen.notice is None else attrs.evolve(seen, notice=None)

    def _plan(self, bot: Bot[Any], state: GameState, seat: int, due_tick: int) -> None:
        thought = thinking(self._game, bot, state, seat)
        self._plans[seat] = _Plan(self._background.run(thought), due_tick)

    def _drop(self, seat: int) -> None:
        if plan := self._plans.pop(seat, None):
            plan.move.cancel()
