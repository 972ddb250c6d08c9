"""A room's time, on one server: which tick it is, and whose turn runs out when."""

import math

from ticktape.engine import TICK, AnyGame, GameState
from ticktape.engine.state import ticker_for
from ticktape.play.match import IDLE_AFTER_S
from ticktape.rooms import rows
from ticktape.rooms.room import Room

STORE_EVERY_S = 5
"""Ticks that change nothing are stored this seldom. A server that dies forgets the rest."""

_LONGEST_LAG_S = 1
_ROUNDING = 1e-6


class GameClock:
    """It starts at the stored tick, so no game time passes while no server runs the room."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._per_s = game, game.ticks_per_s
        self._tick_0_at = 0.0
        self._state: GameState | None = None
        self._ahead = GameState()
        self._round = self._stored_tick = self._quiet_until = 0
        self._changes_then = self._keeps_running = False

    def follow(self, room: Room, has_computers: bool, now: float) -> None:
        """Time that was not stored, because all were idle or a server stalled, is dropped."""
        self._keeps_running = self._game.clocked or has_computers
        state = play.state if (play := room.running) else None
        if state is not None and state is not self._state:
            lag_s = now - self.time_of(state.tick)
            if room.round != self._round or not -_ROUNDING <= lag_s <= _LONGEST_LAG_S:
                self._tick_0_at = now - state.tick / self._per_s
            self._stored_tick = self._quiet_until = state.tick
            self._changes_then, self._ahead = False, state
        self._state, self._round = state, room.round

    def tick(self, now: float) -> int:
        most_s = STORE_EVERY_S + _LONGEST_LAG_S if self._keeps_running else IDLE_AFTER_S
        passed = math.floor((now - self._tick_0_at) * self._per_s + _ROUNDING)
        return max(self._stored_tick, min(passed, self._stored_tick + most_s * self._per_s))

    def time_of(self, tick: int) -> float:
        return self._tick_0_at + tick / self._per_s

    def due_row(self, now: float) -> rows.Ticked | None:
        if self._state is None or not self._keeps_running:
            return None
        tick = self.tick(now)
        if self._game.clocked and tick >= self._quiet_until:
            self._look_ahead(tick + self._per_s)
        has_changed = self._changes_then and tick > self._quiet_until
        is_long = tick >= self._stored_tick + STORE_EVERY_S * self._per_s
        return rows.Ticked(tick) if has_changed or is_long else None

    def next_due(self) -> float:
        if self._state is None or not self._keeps_running:
            return math.inf
        tick = self._stored_tick + STORE_EVERY_S * self._per_s
        return self.time_of(min(tick, self._quiet_until + 1) if self._game.clocked else tick)

    def _look_ahead(self, until: int) -> None:
        kind: type = type(self._ahead)
        while not self._changes_then and self._quiet_until < until:
            later = ticker_for(kind)(self._ahead, 1)
            try:
                after = self._game.reduce(later, TICK)
            except Exception:
                after = None  # The fold will raise too, once that tick has come.
            self._changes_then = after is not later and after != later
            if not self._changes_then:
                self._ahead, self._quiet_until = later, self._quiet_until + 1


class TurnTimer:
    """A turn lasts while a person's seat may move, or up to a moment of the game, as a new deal.

    A server that takes a room up begins it anew.
    """

    def __init__(self) -> None:
        self.ends: dict[int, float] = {}
        self._round = 0
        self._state: GameState | None = None

    def follow(self, room: Room, movers: dict[int, str | None], now: float) -> None:
        if room.turn_s is not None:
            before, self._state = self._state, room.play.state if room.play else None
            goes_on = room.round == self._round and not (
                before and self._state and movers and room.game.moment(before, self._state)
            )
            earlier = self.ends if goes_on else {}
            people = (seat for seat, bot in movers.items() if bot is None)
            self.ends = {seat: earlier.get(seat, now + room.turn_s) for seat in people}
            self._round = room.round

    def restart(self, seat: int) -> None:
        self.ends = {other: end for other, end in self.ends.items() if other != seat}

    def late_seat(self, now: float) -> int | None:
        return next((seat for seat, end in self.ends.items() if end <= now + _ROUNDING), None)

    def next_due(self) -> float:
        return min(self.ends.values(), default=math.inf)

    def left_ms(self, seats: int, now: float) -> tuple[int | None, ...]:
        ends = map(self.ends.get, range(seats))
        return tuple(None if end is None else max(0, round((end - now) * 1000)) for end in ends)
