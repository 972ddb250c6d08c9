"""Adds the rows that nobody asks for: the start, ticks, computers' moves and turns that run out."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime

import attrs

from ticktape.engine import sent_by
from ticktape.replay.format import MAX_SEED
from ticktape.rooms import rows
from ticktape.rooms.bots import Plan, Plans, Thought
from ticktape.rooms.clock import GameClock, TurnTimer
from ticktape.rooms.room import GAME_FAILED, Room
from ticktape.scores.protocol import RefusalError
from ticktape_server.limits import Limits
from ticktape_server.processes import WorkerLostError
from ticktape_server.rooms.log import RoomLog
from ticktape_server.rooms.store import RoomStore
from ticktape_server.rooms.workers import RoomWorkers

_RETRY_S = 1
_LOCK_PATIENCE_S = 60
"""A server that has hung keeps its locks. Two that think for one bot only waste time."""

_log = logging.getLogger(__name__)


@attrs.frozen
class Services:
    store: RoomStore
    workers: RoomWorkers
    limits: Limits
    today: Callable[[], datetime]


def now() -> float:
    return asyncio.get_running_loop().time()


def _call_no_sooner(due: float, call: Callable[[], None]) -> asyncio.Handle:
    """uvloop rounds to the nearest millisecond, and a pacer that woke early would spin."""
    return asyncio.get_running_loop().call_at(math.ceil(1000 * due) / 1000, call)


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


class Pacer:
    """Every server that has the room does this, and the first to store a row wins."""

    def __init__(
        self, log: RoomLog, services: Services, connected: Callable[[], Collection[int]]
    ) -> None:
        self._log, self._services, self._connected = log, services, connected
        self.clock, self.timer = GameClock(log.room.game), TurnTimer()
        self._plans = Plans(log.room.game)
        self._trouble: tuple[int, str] | None = None
        self._has_lock, self._moved_at = False, now()
        self._woken = asyncio.Event()
        self._thinking: asyncio.Task[None] | None = None
        self._running = asyncio.create_task(self._run())

    async def close(self) -> None:
        self._running.cancel()
        if self._thinking:
            self._thinking.cancel()
        if self._has_lock:
            with suppress(RefusalError):
                await self._services.store.unlock(self._log.code)

    def wake(self) -> None:
        self._woken.set()

    def follow(self, row: rows.Row | None) -> None:
        room, is_move = self._log.room, isinstance(row, rows.Moved)
        if isinstance(row, rows.Moved):
            self._moved_at = now()
            self._plans.drop(row.seat)
            if not row.by_person:
                self.timer.restart(row.seat)
        try:
            movers = room.movers()
            self._plans.follow(room, movers, is_move)
            self.timer.follow(room, movers, now())
        except Exception as error:
            self.fail(error)
            self.timer.follow(room, movers := {}, now())
        self.clock.follow(room, any(movers.values()), now())
        only_people_act = not (room.game.clocked or room.turn_s or any(movers.values()))
        if not (is_move and movers and only_people_act) or self._log.is_full:
            self.wake()

    def fail(self, error: Exception, reason: str = GAME_FAILED) -> None:
        """End the game. Only the server's log says why."""
        room = self._log.room
        if room.running and self._trouble != (room.round, reason):
            _log.error("a game of %s failed", room.game.name, exc_info=error)
            self._trouble = room.round, reason
            self.wake()

    async def settle(self) -> None:
        """Store whatever is due. Raises RefusalError."""
        while await self._log.change(self._due_row):
            pass

    def _due_row(self, room: Room) -> rows.Row | None:
        if room.running and self._trouble and self._trouble[0] == room.round:
            return rows.BrokeOff(self._trouble[1])
        if self._log.is_full:
            limit = f"{self._services.limits.rooms.log_kib} KiB"
            reason = f"The game stopped because this room's log reached the limit of {limit}."
            return rows.BrokeOff(reason) if room.running else None
        for seat in sorted(self._connected()):
            if (one := room.seats[seat]) and one.stand_in:
                return rows.HandedBack(seat)
        if room.can_start:
            return rows.Started(new_seed(), self._services.today().isoformat(timespec="seconds"))
        if not room.running:
            return None
        tick = self.clock.tick(now())
        if (late := self.timer.late_seat(now())) is not None:
            events = tuple(sent_by(late, event) for event in room.game.seating.out_of_time)
            return rows.Moved(late, tick, events) if events else rows.RanOutOfTime(late)
        return self._plans.due_row(tick) or self.clock.due_row(now())

    async def _run(self) -> None:
        while True:
            try:
                await self.settle()
                due = self._next_due()
            except RefusalError:
                due = now() + _RETRY_S
            except Exception as error:
                self.fail(error)
                due = now() + _RETRY_S
            self._woken.clear()
            alarm = None if due == math.inf else _call_no_sooner(due, self.wake)
            await self._woken.wait()
            if alarm:
                alarm.cancel()

    def _next_due(self) -> float:
        if not self._log.room.running:
            return math.inf
        times = [self.clock.next_due(), self.timer.next_due()]
        if plan := self._plans.next_to_move():
            times.append(self.clock.time_of(plan.tick))
        if self._thinking is None and (plan := self._plans.next_to_think()):
            if plan.tick <= self.clock.tick(now()):
                self._thinking = asyncio.create_task(self._think(plan))
            else:
                times.append(self.clock.time_of(plan.tick))
        return min(times)

    async def _think(self, plan: Plan) -> None:
        """One thought at a time, so that a room can keep only one worker busy."""
        try:
            if await self._may_think():
                await self._ask(plan)
            else:
                await asyncio.sleep(_RETRY_S)
        finally:
            self._thinking = None
            self.wake()

    async def _may_think(self) -> bool:
        with suppress(RefusalError):
            self._has_lock = self._has_lock or await self._services.store.lock(self._log.code)
        return self._has_lock or now() - self._moved_at > _LOCK_PATIENCE_S

    async def _ask(self, plan: Plan) -> None:
        room, think_s = self._log.room, self._services.limits.rooms.think_s
        if room.running is None or not self._plans.holds(plan):
            return
        question = self._plans.question(plan, room.running.state, self.clock.tick(now()))
        try:
            thought = await self._services.workers.run(question, think_s)
        except WorkerLostError as error:
            events = tuple(sent_by(plan.seat, event) for event in room.game.seating.out_of_time)
            thought = Thought(question.tick, events)
            if not events and self._plans.holds(plan):
                self.fail(error, f"The game stopped because a computer took over {think_s:g} s.")
        except Exception as error:
            thought = Thought(question.tick)
            if self._plans.holds(plan):
                self.fail(error)
        self._plans.answer(plan, question, thought)
