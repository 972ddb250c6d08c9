"""A room while this server has it in memory."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

from ticktape.engine import JsonObject, to_json
from ticktape.rooms import requests, rows, showing
from ticktape.rooms.protocol import Hello, Leave, Lobby, Phase, Send, Timer, View
from ticktape.rooms.race_results import race_replay_of
from ticktape.rooms.replays import replay_of
from ticktape.rooms.room import Room
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.processes import WorkerLostError
from ticktape_server.rooms.audience import Audience, Client
from ticktape_server.rooms.log import RoomLog
from ticktape_server.rooms.news import News
from ticktape_server.rooms.outbox import Outbox
from ticktape_server.rooms.pacer import Pacer, Services, now
from ticktape_server.rooms.presence import Presence
from ticktape_server.rooms.referee import Referee
from ticktape_server.rooms.workers import JobError

_STALE_CLOCK_S = 0.25
_REPLAY_RETRY_S = 5

_log = logging.getLogger(__name__)


class LiveRoom:
    """Its methods raise RefusalError."""

    def __init__(self, log: RoomLog, services: Services) -> None:
        self.log, self._services = log, services
        self.used_at = now()
        self.audience = Audience(services.limits.rooms, lambda error: self._pacer.fail(error))
        self._pacer: Pacer = Pacer(log, services, lambda: self.audience.seats)
        self.referee = Referee(log, services, self.audience.tell_all)
        self._presence = Presence()
        self._followed = log.room
        self._told_lobby: Lobby | None = None
        self._told_ends: dict[int, float] = {}
        self._announced: tuple[tuple[int, ...] | None, int] | None = None
        self._replay: tuple[tuple[int, int | None], bytes] | None = None
        self._writing_replay = asyncio.Lock()
        log.on_row = self._follow
        self._pacer.follow(None)
        self._tell_presence()

    @property
    def room(self) -> Room:
        return self.log.room

    async def close(self) -> None:
        self.referee.close()
        await self._pacer.close()

    async def take_seat(self, name: str, token_hash: str) -> int:
        await self.log.change(lambda room: requests.joining(room, name, token_hash))
        seat = requests.seat_for(self.room, token_hash)
        self.was_asked_by(seat)
        with suppress(RefusalError):  # The seat is taken, so its token must not be lost.
            await self._pacer.settle()
        return seat

    async def move(self, token_hash: str | None, event: Any, key: str | None) -> None:
        """Once a game is over, an event changes nothing, so it is not stored."""
        await self.log.change(partial(self._move, token_hash, event, key, None))

    async def send(self, client: Client, message: Send) -> None:
        key = message.key
        if await self.log.change(
            partial(self._move, client.token_hash, message.event, key, message.round)
        ):
            return
        if not self.log.has_key(client.token_hash, key):
            raise RefusalError(Code.NOT_NOW, "that game is over")
        at = self.room.play.at if self.room.play else 0
        client.outbox.send(View(round=self.room.round, at=at, acknowledged=(key,)))

    async def ask(self, client: Client, wish: requests.SeatRequest) -> None:
        def decide(room: Room) -> rows.Row | None:
            seat = requests.seat_for(room, client.token_hash)
            return requests.row_for(room, seat, wish, self._present())

        if isinstance(wish, Leave) and client.seat is not None:
            for other in self.audience.at(client.seat):  # Or the seat would be handed back to them.
                self.audience.remove(other)
                if other is not client:
                    other.outbox.close(left_the_room())
        await self.log.change(decide)

    async def bring_clock_up(self) -> None:
        """For one who is about to be shown the time."""

        def decide(room: Room) -> rows.Row | None:
            if room.running is None or not room.game.clocked or self.log.is_full:
                return None
            tick = self._pacer.clock.tick(now())
            behind_s = (tick - room.running.state.tick) / room.game.ticks_per_s
            return rows.Ticked(tick) if behind_s >= _STALE_CLOCK_S else None

        await self.log.change(decide)

    def enter(self, hello: Hello, token_hash: str | None, outbox: Outbox) -> Client:
        room = self.room
        seat = None if token_hash is None else requests.seat_for(room, token_hash)
        client, welcome = Client(seat, token_hash, outbox), showing.welcome_to(room, seat)
        self.audience.add(client)
        outbox.send(welcome)
        if not self._tell_presence():
            outbox.send(self._lobby())
        stored = [key for key in hello.unacknowledged if self.log.has_key(token_hash, key)]
        self.audience.show_whole(client, room, stored)
        if news := self.referee.news():
            outbox.send(news)
        if room.turn_s is not None and room.running:
            outbox.send(self._timer())
        self._pacer.wake()
        return client

    def exit(self, client: Client) -> None:
        self.audience.remove(client)
        if client.seat is not None:
            self._presence.left(client.seat)
        self.used_at = now()
        self._tell_presence()

    def was_asked_by(self, seat: int) -> None:
        is_new = seat not in self._presence.asking
        self._presence.asked(seat, now())
        if is_new:
            self._tell_presence()

    def shown_to(self, seat: int | None) -> JsonObject:
        try:
            shown = showing.as_shown(self.room, seat)
        except Exception as error:
            self._pacer.fail(error)
            shown = showing.without_a_view(self.room)
        return shown | {
            "room": {"seat": seat, "turn_s": self.room.turn_s, **to_json(self._lobby())}
        }

    async def replay(self, round_number: int | None, seat: int | None = None) -> bytes:
        """A race has one for each `seat`, and by default the winner's."""
        room = self.room
        number = room.round if round_number is None else round_number
        if number > room.round or (number == room.round and room.phase is not Phase.OVER):
            raise RefusalError(Code.WITHHELD, "the replay is withheld until the game is over")
        async with self._writing_replay:
            if self._replay is None or self._replay[0] != (number, seat):
                self._replay = (number, seat), await self._write_replay(number, seat)
            return self._replay[1]

    def hear(self, news: News) -> None:
        if news.seats is not None:
            self.log.is_shared = True
            if self._presence.hear(news, now()):
                self._announced = None
            self._tell_presence()

    def keep_up(self) -> None:
        """Every `ANNOUNCE_EVERY_S`."""
        presence = self._presence
        servers, asking = presence.servers, presence.asking
        presence.forget_the_silent(now())
        if presence.servers < servers:  # It may have died with a row untold.
            self.log.may_be_behind, self.log.is_shared = True, presence.servers > 0
        if (presence.servers, presence.asking) != (servers, asking):
            self._tell_presence()
        self._services.store.remind(self._news())

    def _move(
        self, token_hash: str | None, data: Any, key: str | None, meant: int | None, room: Room
    ) -> rows.Row | None:
        seat = requests.seat_for(room, token_hash)
        if self.log.has_key(token_hash, key):
            return None
        event = requests.event_from(room, seat, data)
        if room.phase is Phase.WAITING:
            raise RefusalError(Code.NOT_NOW, "the game starts when every seat is taken")
        if room.running is None or meant not in (None, room.round):
            return None
        return rows.Moved(seat, self._pacer.clock.tick(now()), (event,), by_person=True, key=key)

    async def _write_replay(self, number: int, seat: int | None) -> bytes:
        services = self._services
        write = partial(race_replay_of, seat=seat) if self.room.is_for_races else replay_of
        job = partial(write, await services.store.rows(self.log.code), number)
        try:
            data = await services.workers.run(job, services.limits.processor_s)
        except (JobError, WorkerLostError) as error:
            _log.error("a replay of %s could not be written: %s", self.room.game.name, error)
            reason = "the replay could not be written just now"
            raise RefusalError(Code.UNAVAILABLE, reason, _REPLAY_RETRY_S) from None
        if data is None:
            raise RefusalError(Code.NOT_FOUND, "that game never began, so it has no replay")
        return data

    def _follow(self, row: rows.Row) -> None:
        before, room = self._followed, self.room
        self._followed = room
        if room.error and room.error is not before.error:
            _log.error("a game of %s failed", room.game.name, exc_info=room.error)
        has_changed = room.seats != before.seats or room.phase is not before.phase
        if has_changed:
            self._dismiss_the_unseated(before)
        if room.round != before.round:
            self._tell_presence()
        if room.play is not before.play or isinstance(row, rows.Moved):
            mover, key = (row.seat, row.key) if isinstance(row, rows.Moved) else (None, None)
            self.audience.show_change(room, mover, key)
        if has_changed:
            self._tell_presence()
        self.referee.follow(row)
        self._pacer.follow(row)
        if self._pacer.timer.ends != self._told_ends:
            self._told_ends = self._pacer.timer.ends
            self.audience.tell_all(self._timer())

    def _dismiss_the_unseated(self, before: Room) -> None:
        for seat, one in before.people.items():
            if self.room.seat_of(one.token_hash) != seat:
                self._presence.left(seat)
                for client in self.audience.at(seat):
                    why = RefusalError(Code.BAD_TOKEN, "you no longer have a seat in this room")
                    self.audience.dismiss(client, why)

    def _present(self) -> set[int]:
        return self.audience.seats | self._presence.asking | self._presence.seats_elsewhere

    def _lobby(self) -> Lobby:
        onlookers = self.audience.onlookers + self._presence.onlookers_elsewhere
        return showing.lobby_of(self.room, self._present(), onlookers)

    def _timer(self) -> Timer:
        return Timer(self._pacer.timer.left_ms(len(self.room.seats), now()))

    def _news(self) -> News:
        seats = tuple(sorted(self.audience.seats | self._presence.asking))
        server, length = self._services.store.server, self.room.length
        return News(server, self.log.code, length, seats, self.audience.onlookers)

    def _tell_presence(self) -> bool:
        """Tell other servers and the clients what they do not know. True if the clients were."""
        news = self._news()
        if (news.seats, news.onlookers) != self._announced:
            self._announced = news.seats, news.onlookers
            self._services.store.announce(news)
        if (lobby := self._lobby()) == self._told_lobby:
            return False
        self._told_lobby = lobby
        self.audience.tell_all(lobby)
        return True


def left_the_room() -> RefusalError:
    return RefusalError(Code.BAD_TOKEN, "you have left the room")
