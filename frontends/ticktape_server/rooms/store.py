"""The rooms' rows in the database. Its primary key decides between servers that append at once."""

import asyncio
import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.database import insert_into, writing
from ticktape_server.rooms.news import Listener, News, new_server_name
from ticktape_server.rooms.statements import NewRow
from ticktape_server.rooms.writer import Writer
from ticktape_server.tables import ROOM_ROWS, ROOMS

T = TypeVar("T")

_RETRY_S = 2
_DELETED_AT_ONCE = 50
_THREADS = 4
_REMINDERS_EVERY_S = 1

_log = logging.getLogger(__name__)


class RoomStore:
    """Each method raises RefusalError while the database is down."""

    def __init__(self, engine: sa.Engine) -> None:
        self.server = new_server_name()
        self._engine, self._is_shared = engine, engine.dialect.name == "postgresql"
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="room-store")
        self._writer = Writer(engine, self.server, _refusal_for)
        self._listener: Listener | None = None
        self._reminders: dict[str, News] = {}

    def listen(self, hear: Callable[[News | None], None]) -> None:
        """`hear` gets None when news may have been missed."""
        loop = asyncio.get_running_loop()

        def from_thread(news: News | None) -> None:
            loop.call_soon_threadsafe(hear, news)

        if self._is_shared:
            self._listener = Listener(self._engine, self.server, from_thread)

    async def close(self) -> None:
        if self._listener:
            self._listener.close()
        await self._writer.close()
        self._threads.shutdown()

    async def add(self, code: str, first_row: str, now_s: int, most: int) -> bool:
        """False if the code is taken."""
        return await self._in_a_thread(self._add, code, first_row, now_s, most)

    async def rows(self, code: str, start: int = 0) -> list[str]:
        return await self._in_a_thread(self._rows, code, start)

    async def mark_used(self, codes: Collection[str], now_s: int) -> int:
        """How many of them there are."""
        return await self._in_a_thread(self._mark_used, codes, now_s)

    async def delete_unused(self, since_s: int) -> None:
        while await self._in_a_thread(self._delete_some, since_s):
            pass

    async def append(self, code: str, number: int, text: str, *, notify: bool) -> bool:
        """True once it is on disk, and False if there is a row of that number already."""
        return await self._writer.append(NewRow(code, number, text, notify))

    def announce(self, news: News) -> None:
        if self._is_shared:
            self._reminders.pop(news.code, None)
            self._writer.notify([news])

    def remind(self, news: News) -> None:
        """Announce again what the others should know already. Many rooms do so together."""
        if self._is_shared:
            if not self._reminders:
                asyncio.get_running_loop().call_later(_REMINDERS_EVERY_S, self._send_reminders)
            self._reminders[news.code] = news

    async def lock(self, code: str) -> bool:
        """Whether this server now has the room's lock, which it loses by dying."""
        return not self._is_shared or await self._writer.advise("pg_try_advisory_lock", code)

    async def unlock(self, code: str) -> None:
        if self._is_shared:
            await self._writer.advise("pg_advisory_unlock", code)

    def _send_reminders(self) -> None:
        if self._reminders:
            self._writer.notify(list(self._reminders.values()))
            self._reminders.clear()

    async def _in_a_thread(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
        except SQLAlchemyError as error:
            raise _refusal_for(error) from None

    def _add(self, code: str, first_row: str, now_s: int, most: int) -> bool:
        with writing(self._engine) as connection:
            count = connection.execute(sa.select(sa.func.count()).select_from(ROOMS)).scalar_one()
            if count >= most:
                reason = f"this server has its limit of {most} rooms"
                raise RefusalError(Code.UNAVAILABLE, reason, 600)
            room = insert_into(connection, ROOMS).values(code=code, used_s=now_s)
            if not connection.execute(room.on_conflict_do_nothing().returning(ROOMS.c.code)).all():
                return False
            connection.execute(ROOM_ROWS.insert().values(room=code, number=0, json=first_row))
        return True

    def _rows(self, code: str, start: int) -> list[str]:
        row = ROOM_ROWS.c
        query = sa.select(row.json).where(row.room == code, row.number >= start)
        with self._engine.connect() as connection:
            return list(connection.scalars(query.order_by(row.number)))

    def _mark_used(self, codes: Collection[str], now_s: int) -> int:
        in_order = sa.select(ROOMS.c.code).where(ROOMS.c.code.in_(codes)).order_by(ROOMS.c.code)
        update = ROOMS.update().where(ROOMS.c.code.in_(in_order.with_for_update()))
        with writing(self._engine) as connection:
            return connection.execute(update.values(used_s=now_s)).rowcount

    def _delete_some(self, since_s: int) -> bool:
        is_old = ROOMS.c.used_s < since_s
        some = sa.select(ROOMS.c.code).where(is_old).limit(_DELETED_AT_ONCE)
        delete = ROOMS.delete().where(ROOMS.c.code.in_(some), is_old).returning(ROOMS.c.code)
        with writing(self._engine) as connection:
            codes = connection.scalars(delete).all()
            connection.execute(ROOM_ROWS.delete().where(ROOM_ROWS.c.room.in_(codes)))
        return bool(codes)


def _refusal_for(error: Exception) -> RefusalError:
    """Only the driver's first line is logged: the rest could quote a row, and with it a seed."""
    _log.error("the database failed: %s", str(getattr(error, "orig", error)).partition("\n")[0])
    return RefusalError(Code.UNAVAILABLE, "the database is not answering", _RETRY_S)
