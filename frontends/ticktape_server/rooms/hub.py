"""All the rooms that this server has in memory: opening, finding and forgetting them."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from ticktape.engine import DataError
from ticktape.rooms import rows
from ticktape.rooms.opening import first_row
from ticktape.rooms.protocol import CODE_LENGTH, CODE_LETTERS, NewRoom, tidy_code
from ticktape.rooms.room import GAME_FAILED
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.rooms.live_room import LiveRoom
from ticktape_server.rooms.log import RoomLog
from ticktape_server.rooms.news import News
from ticktape_server.rooms.pacer import Services, now
from ticktape_server.rooms.presence import ANNOUNCE_EVERY_S
from ticktape_server.rooms.rates import Rate

_TOKEN_BYTES = 32
_SWEEP_EVERY_S = 30
_FLOOD_PAUSE_S = 3
"""Long enough to earn the messages that a client sends again on coming back."""

_log = logging.getLogger(__name__)


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def hash_of(token: str | None) -> str | None:
    return None if token is None else hashlib.sha256(token.encode()).hexdigest()


class Hub:
    """Its methods raise RefusalError. A `client` is an address, as `client_at` gives it."""

    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.limits = limits = services.limits.rooms
        self.rooms: dict[str, LiveRoom] = {}
        self.sockets: dict[str, int] = {}
        """How many each client has open."""
        self._loading: dict[str, asyncio.Task[LiveRoom | None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        most = limits.opened_per_hour
        self._openings = Rate(most / 3600, most, f"a client may open {most} rooms an hour")
        most = limits.wrong_codes_per_minute
        self._guesses = Rate(most / 60, most, f"a client may try {most} wrong codes a minute")
        reason = f"the limit is {limits.messages_per_s} messages a second"
        self.messages = Rate(limits.messages_per_s, limits.message_burst, reason, _FLOOD_PAUSE_S)
        most = limits.requests_per_s
        self._requests = Rate(most, 10 * most, f"a client may ask {most} times a second")
        self._store.listen(self._hear)
        self._start(self._keep_sweeping())

    async def close(self) -> None:
        for task in (*self._tasks, *self._loading.values()):
            task.cancel()
        while self.rooms:
            await self.rooms.popitem()[1].close()

    async def open(self, wish: NewRoom, client: str) -> str:
        self._openings.spend(client, now())
        try:
            text = rows.write_row(first_row(wish))
        except DataError as error:
            raise RefusalError(Code.BAD_REQUEST, str(error)) from None
        except Exception:
            _log.exception("a room could not be opened")
            raise RefusalError(Code.BAD_REQUEST, GAME_FAILED) from None
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if await self._store.add(code, text, self._now_s(), self.limits.stored):
                return code

    async def find(self, text: str, client: str, token_hash: str | None = None) -> LiveRoom:
        """The room as it is stored by now.

        One who has guessed too often is told nothing of any code, unless a token goes with it.
        """
        code = tidy_code(text) or ""
        live = self.rooms.get(code)
        if live and token_hash and live.room.seat_of(token_hash) is not None:
            self.messages.spend(token_hash, now())
        else:
            self._requests.spend(client, now())
        if token_hash is None:
            self._guesses.require(client, now())
        if live:
            live.used_at = now()
            await live.log.catch_up()
        elif code:
            live = await self._loaded(code)
        if live is None:
            self._guesses.spend(client, now())
            raise RefusalError(Code.NOT_FOUND, "there is no room with that code")
        if live.room.seat_of(token_hash) is None:
            self._guesses.require(client, now())
        return live

    async def sweep(self) -> None:
        """Delete the rooms that no server has had for too long."""
        if self.rooms:
            await self._store.mark_used(list(self.rooms), self._now_s())
        await self._store.delete_unused(self._now_s() - round(self.limits.idle_hours * 3600))

    async def _loaded(self, code: str) -> LiveRoom | None:
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
            self._loading[code].add_done_callback(lambda _: self._loading.pop(code))
        return await asyncio.shield(self._loading[code])

    async def _load(self, code: str) -> LiveRoom | None:
        texts = await self._store.rows(code)
        if not texts or not await self._store.mark_used([code], self._now_s()):
            return None
        log = RoomLog(self._store, code, texts[0], self.limits.log_kib)
        await log.fold(texts[1:])
        self._require_space()
        live = self.rooms[code] = LiveRoom(log, self._services)
        self._start(self._keep(live))
        await log.catch_up()  # News of rows since the first read found no room to go to.
        log.may_be_behind = True  # Another server may die before it hears of this one.
        return live

    def _require_space(self) -> None:
        if len(self.rooms) >= self.limits.live:
            reason = f"this server is playing its limit of {self.limits.live} rooms"
            raise RefusalError(Code.UNAVAILABLE, reason, round(self.limits.unused_s))

    async def _keep(self, live: LiveRoom) -> None:
        while live.audience or now() - live.used_at < self.limits.unused_s:
            await asyncio.sleep(min(ANNOUNCE_EVERY_S, self.limits.unused_s))
            live.keep_up()
            if live.log.may_be_behind:
                await _caught_up(live)
        del self.rooms[live.log.code]
        await live.close()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY_S)
            with suppress(RefusalError):
                await self.sweep()

    def _hear(self, news: News | None) -> None:
        if news is None:
            for room in self.rooms.values():
                self._start(_caught_up(room))
        elif live := self.rooms.get(news.code):
            live.hear(news)
            if news.length > live.room.length:
                self._start(_caught_up(live, news.length))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _now_s(self) -> int:
        return int(self._services.today().timestamp())


async def _caught_up(live: LiveRoom, length: int | None = None) -> None:
    with suppress(RefusalError):
        await live.log.catch_up(length)
