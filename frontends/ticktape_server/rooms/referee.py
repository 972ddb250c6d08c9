"""A room's races, on one server: it takes the batches, stops stragglers, and has logs re-run."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ticktape.engine import DataError
from ticktape.rooms import requests, rows
from ticktape.rooms.protocol import Batch, Fetch, FromServer, RaceNews, Relay, Stop, Verdict
from ticktape.rooms.race import Race
from ticktape.rooms.race_results import Judging
from ticktape.rooms.race_steps import length_of, runs_of, ticks_in
from ticktape.rooms.room import Room
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.processes import WorkerLostError
from ticktape_server.rooms.log import RoomLog
from ticktape_server.rooms.pacer import Services, now
from ticktape_server.rooms.workers import JobError

_CLOCKS_DIFFER_S = 2
_LOOK_EVERY_S = 1
_TIME_TO_COME_BACK_S = 30
"""For racers who have played on while no server had the room."""

_log = logging.getLogger(__name__)


class Referee:
    """Every server that has the room does this, and the first to store a row wins."""

    def __init__(self, log: RoomLog, services: Services, tell: Callable[[FromServer], None]):
        self._log, self._services, self._tell = log, services, tell
        self._limits = services.limits.rooms
        self._here_since = self._waited_for_since = now()
        self._moved_at: dict[int, float] = {}
        self._followed = log.room.race
        self._woken = asyncio.Event()
        self._running = asyncio.create_task(self._run()) if log.room.is_for_races else None

    def close(self) -> None:
        if self._running:
            self._running.cancel()

    def news(self) -> RaceNews | None:
        room = self._log.room
        if room.race is None:
            return None
        starts_in_ms = max(0, round(-1000 * room.race.seconds_at(self._services.today())))
        return RaceNews(room.round, room.race.header.seed, starts_in_ms, room.race.racers)

    def fetched(self, wish: Fetch) -> Relay | None:
        room = self._log.room
        if room.race is None or wish.round != room.round or wish.seat not in room.race.lanes:
            return None
        return Relay(room.round, wish.seat, *room.race.lanes[wish.seat].some_steps(wish.at))

    async def take(self, token_hash: str | None, batch: Batch) -> None:
        """Raises RefusalError. One that does not go on from the stored log changes nothing."""
        await self._log.change(partial(self._row_for, token_hash, batch))

    def follow(self, row: rows.Row) -> None:
        room, before = self._log.room, self._followed
        self._followed = race = room.race
        if race is None or race is before:
            return
        if isinstance(row, rows.Ran):
            at = race.lanes[row.seat].racer.length - length_of(row.steps)
            self._tell(Relay(room.round, row.seat, at, row.steps))
            if ticks_in(row.steps) < length_of(row.steps):
                self._moved_at[row.seat] = now()
            if not row.ends:
                return
        if before and not _has_one_stopped(before):
            self._waited_for_since = now()
        if news := self.news():
            self._tell(news)
        self._woken.set()

    def _row_for(self, token_hash: str | None, batch: Batch, room: Room) -> rows.Row | None:
        seat, race = requests.seat_for(room, token_hash), room.race
        if not room.is_for_races:
            raise RefusalError(Code.BAD_REQUEST, "this room is not for races")
        if race is None or batch.round != room.round or not race.is_running(seat):
            return None
        lane = race.lanes[seat]
        if batch.at != lane.racer.length or not (batch.steps or batch.ends):
            return None
        try:
            runs_of(room.game, batch.steps)
        except DataError as error:
            raise RefusalError(Code.BAD_REQUEST, str(error)) from None
        played_s = (lane.ticks + ticks_in(batch.steps)) / room.game.ticks_per_s
        if played_s > max(0, race.seconds_at(self._services.today()) + _CLOCKS_DIFFER_S):
            raise RefusalError(Code.NOT_NOW, "a racer's game cannot run ahead of the clock")
        if played_s > 60 * self._limits.race_minutes:
            return rows.Stopped(seat, Stop.OUT_OF_TIME)
        if self._log.is_full:
            return rows.Stopped(seat, Stop.LOG_FULL)
        return rows.Ran(seat, batch.steps, batch.ends)

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            with suppress(RefusalError):
                while await self._log.change(self._straggler):
                    pass
                await self._judge_one()
            race = self._log.room.race
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_S if race and not race.is_over else None):
                    await self._woken.wait()

    def _straggler(self, room: Room) -> rows.Stopped | None:
        if (race := room.race) is None:
            return None
        is_late = race.seconds_at(self._services.today()) > 60 * self._limits.race_minutes
        for seat in filter(race.is_running, race.lanes):
            if is_late and now() - self._here_since > _TIME_TO_COME_BACK_S:
                return rows.Stopped(seat, Stop.OUT_OF_TIME)
            idle_s = now() - max(self._waited_for_since, self._moved_at.get(seat, 0))
            if _has_one_stopped(race) and idle_s > self._limits.race_idle_s:
                return rows.Stopped(seat, Stop.IDLE)
        return None

    async def _judge_one(self) -> None:
        """One at a time, so that a room can keep only one worker busy."""
        race, round_number = self._log.room.race, self._log.room.round
        lanes = race.lanes.values() if race else ()
        lane = next((one for one in lanes if one.racer.stopped and not one.racer.verdict), None)
        if race is None or lane is None:
            return
        seat, services = lane.racer.seat, self._services
        try:
            job = Judging.of(race.header, lane)
            verdict = await services.workers.run(job, services.limits.processor_s)
        except (JobError, WorkerLostError) as error:
            _log.error("a race of %s could not be re-run: %s", race.header.game.name, error)
            verdict = Verdict()

        def decide(room: Room) -> rows.Row | None:
            is_same = room.round == round_number
            is_due = is_same and room.race and not room.race.lanes[seat].racer.verdict
            return rows.Judged(seat, verdict) if is_due else None

        await self._log.change(decide)


def _has_one_stopped(race: Race) -> bool:
    return not all(map(race.is_running, race.lanes))
