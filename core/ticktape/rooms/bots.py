"""The computers of a room: what each must think about, and when its move is due."""

from typing import Any

import attrs

from ticktape.engine import TICK, AnyGame, DataError, Event, GameState, Tick
from ticktape.engine.game import event_to_json
from ticktape.engine.registry import GAMES
from ticktape.play.computers import move_of
from ticktape.rooms import rows
from ticktape.rooms.room import Room


@attrs.frozen
class Thought:
    """A bot's move at `tick`. With no events, it waits at least until then."""

    tick: int
    events: tuple[Event, ...] = ()


@attrs.frozen
class Question:
    """For another process. A bot that waits is asked about each tick of the coming second."""

    game: str
    rules: int
    bot: str
    state: GameState
    seat: int
    tick: int

    def __call__(self) -> Thought:
        game, state = GAMES.get(self.game).under_rules(self.rules), self.state
        until = self.tick + game.ticks_per_s
        while state.tick < until and not state.finished:
            may_move = state.tick >= self.tick and game.seats(state)[self.seat].active
            if may_move and (move := move_of(game, game.bot(self.bot), state, self.seat)):
                if any(isinstance(event, Tick) for event in move):
                    raise DataError("a bot cannot send ticks")
                return Thought(state.tick, tuple(game.read_event(event_to_json(e)) for e in move))
            state = game.apply(state, TICK)
        return Thought(until)


@attrs.define(eq=False)
class Plan:
    """At `tick`, the bot makes its move, or is asked for one if it has none."""

    seat: int
    bot: str
    board: Any
    earliest_tick: int
    tick: int
    events: tuple[Event, ...] = ()


class Plans:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._plans: dict[int, Plan] = {}

    def follow(self, room: Room, movers: dict[int, str | None], had_input: bool) -> None:
        """A bot that sees an input change the game thinks again, but waits no longer for it."""
        earlier, self._plans = self._plans, {}
        for seat, bot in movers.items():
            if bot is None or room.play is None:
                continue
            state, plan = room.play.state, earlier.get(seat)
            if plan is None or plan.bot != bot:
                earliest = state.tick + max(1, self._game.bot(bot).delay_ticks)
                plan = Plan(seat, bot, self._board(state, seat), earliest, state.tick)
            elif had_input and (board := self._board(state, seat)) != plan.board:
                plan = Plan(seat, bot, board, plan.earliest_tick, state.tick)
            self._plans[seat] = plan

    def holds(self, plan: Plan) -> bool:
        return self._plans.get(plan.seat) is plan

    def drop(self, seat: int) -> None:
        self._plans.pop(seat, None)

    def next_to_think(self) -> Plan | None:
        return self._first(with_events=False)

    def next_to_move(self) -> Plan | None:
        return self._first(with_events=True)

    def question(self, plan: Plan, state: GameState, tick: int) -> Question:
        return Question(self._game.name, self._game.rules, plan.bot, state, plan.seat, tick)

    def answer(self, plan: Plan, asked: Question, thought: Thought) -> None:
        plan.events, plan.tick = thought.events, thought.tick
        if thought.tick > asked.tick:
            plan.earliest_tick = thought.tick + self._game.bot(plan.bot).delay_ticks
        if thought.events:
            plan.tick = max(plan.tick, plan.earliest_tick)

    def due_row(self, tick: int) -> rows.Moved | None:
        plan = self.next_to_move()
        return rows.Moved(plan.seat, tick, plan.events) if plan and plan.tick <= tick else None

    def _first(self, *, with_events: bool) -> Plan | None:
        plans = (plan for plan in self._plans.values() if bool(plan.events) == with_events)
        return min(plans, key=lambda plan: plan.tick, default=None)

    def _board(self, state: GameState, seat: int) -> Any:
        return attrs.evolve(self._game.view(state, seat), tick=0, notice=None)
