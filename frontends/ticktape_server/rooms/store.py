"""The rooms' rows in the database. Its primary key decides between servers that append at once."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import chain
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.database import insert_into, writing
from ticktape_server.rooms.news import CHANNEL, Listener, News, new_server_name
from ticktape_server.tables import ROOM_ROWS, ROOMS

T = TypeVar("T")
_NewRow: TypeAlias = tuple[str, int, str]

_RETRY_S = 2
_ROWS_AT_ONCE = 200
_DELETED_AT_ONCE = 50
_READERS = 4

_APPEND_IN_POSTGRESQL = f"""
WITH added AS (
    INSERT INTO room_rows VALUES {{}} ON CONFLICT DO NOTHING RETURNING room, number
)
SELECT room, pg_notify('{CHANNEL}', json_build_array(%s::text, room, number + 1, null, 0)::text)
FROM added
"""
_APPEND_IN_SQLITE = "INSERT INTO room_rows VALUES {} ON CONFLICT DO NOTHING RETURNING room"
_ANNOUNCE = f"SELECT pg_notify('{CHANNEL}', payload) FROM unnest(%s::text[]) AS payload"

_log = logging.getLogger(__name__)


class RoomStore:
    """Each method raises RefusalError while the database is down."""

    def __init__(self, engine: sa.Engine) -> None:
        self.server = new_server_name()
        self._engine, self._is_shared = engine, engine.dialect.name == "postgresql"
        self._readers = ThreadPoolExecutor(_READERS, thread_name_prefix="room-reader")
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="room-writer")
        self._connection: sa.Connection | None = None
        self._listener: Listener | None = None
        self._waiting: list[tuple[_NewRow, asyncio.Future[bool]]] = []
        self._news: list[News] = []
        self._flushing: asyncio.Task[None] | None = None

    def listen(self, hear: Callable[[News | None], None]) -> None:
        """`hear` gets None when news may have been missed."""
        loop = asyncio.get_running_loop()

        def from_thread(news: News | None) -> None:
            loop.call_soon_threadsafe(hear, news)

        if self._is_shared:
            self._listener = Listener(self._engine, self.server, from_thread)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        if self._listener:
            self._listener.close()
        await self._in(self._writer, self._disconnect)
        self._writer.shutdown()
        self._readers.shutdown()

    async def add(self, code: str, first_row: str, now_s: int, most: int) -> bool:
        """False if the code is taken."""
        return await self._in(self._readers, self._add, code, first_row, now_s, most)

    async def rows(self, code: str, start: int = 0) -> list[str]:
        return await self._in(self._readers, self._rows, code, start)

    async def mark_used(self, codes: Collection[str], now_s: int) -> int:
        """How many of them there are."""
        return await self._in(self._readers, self._mark_used, codes, now_s)

    async def delete_unused(self, since_s: int) -> None:
        while await self._in(self._readers, self._delete_some, since_s):
            pass

    async def append(self, code: str, number: int, text: str) -> bool:
        """True once it is on disk, and False if there is a row of that number already.

        Whatever arrives during one commit goes into the next one together.
        """
        is_added = asyncio.get_running_loop().create_future()
        self._waiting.append(((code, number, text), is_added))
        self._flush_soon()
        return bool(await is_added)

    def announce(self, news: News) -> None:
        if self._is_shared:
            self._news.append(news)
            self._flush_soon()

    async def lock(self, code: str) -> bool:
        """Whether this server now has the room's lock, which it loses by dying."""
        return await self._advise("pg_try_advisory_lock", code)

    async def unlock(self, code: str) -> None:
        await self._advise("pg_advisory_unlock", code)

    async def _advise(self, function: str, code: str) -> bool:
        if not self._is_shared:
            return True
        key = int.from_bytes(hashlib.sha256(code.encode()).digest()[:7])
        (answer,) = await self._run(f"SELECT {function}(%s::bigint)", key)
        return bool(answer)

    def _flush_soon(self) -> None:
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._waiting or self._news:
            batch, self._waiting = self._waiting[:_ROWS_AT_ONCE], self._waiting[_ROWS_AT_ONCE:]
            news, self._news = self._news, []
            try:
                added = await self._append_all([row for row, _ in batch]) if batch else ()
                for (code, _, _), future in batch:
                    if not future.done():
                        future.set_result(code in added)
                if news:
                    await self._run(_ANNOUNCE, [one.payload() for one in news])
            except RefusalError as refusal:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(refusal)
        self._flushing = None

    async def _append_all(self, rows: list[_NewRow]) -> set[str]:
        """The rooms that got their row. Sorted, so that two servers cannot deadlock."""
        values = chain.from_iterable(sorted(rows))
        if self._is_shared:
            statement = _APPEND_IN_POSTGRESQL.format(",".join(["(%s,%s::int,%s)"] * len(rows)))
            return set(await self._run(statement, *values, self.server))
        statement = _APPEND_IN_SQLITE.format(",".join(["(?,?,?)"] * len(rows)))
        return set(await self._run(statement, *values))

    async def _run(self, statement: str, *values: object) -> Sequence[Any]:
        return await self._in(self._writer, self._execute, statement, values)

    async def _in(self, threads: Executor, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
        except SQLAlchemyError as error:
            # SQLAlchemy's own words would quote the rows, and with them a seed.
            cause = str(getattr(error, "orig", None) or type(error).__name__).partition("\n")[0]
            _log.error("the database failed: %s", cause)
            reason = "the database is not answering"
            raise RefusalError(Code.UNAVAILABLE, reason, _RETRY_S) from None

    def _execute(self, statement: str, values: tuple[object, ...]) -> Sequence[Any]:
        """One statement that commits itself, on the connection that holds the locks."""
        try:
            if self._connection is None:
                self._connection = self._engine.connect()
                self._connection.execution_options(isolation_level="AUTOCOMMIT")
            return self._connection.exec_driver_sql(statement, values).scalars().all()
        except SQLAlchemyError:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.invalidate()
            connection.close()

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
