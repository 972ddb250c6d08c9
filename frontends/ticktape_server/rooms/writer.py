"""The thread that appends rows and notifies. What arrives during one commit shares the next.

Every move waits for it, so it speaks to the database's driver directly.
"""

import asyncio
import hashlib
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from ticktape_server.rooms.news import CHANNEL, News

_ROWS_AT_ONCE = 200

_INSERT = "INSERT INTO room_rows VALUES {}"
_APPEND = f"{_INSERT} ON CONFLICT DO NOTHING RETURNING room, number"
_APPEND_AND_NOTIFY = f"""
WITH added AS ({_APPEND})
SELECT room, CASE WHEN room = ANY(%s)
    THEN pg_notify('{CHANNEL}', json_build_array(%s::text, room, number + 1, null, 0)::text) END
FROM added
"""
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', payload) FROM unnest(%s::text[]) AS payload"


class NewRow(NamedTuple):
    code: str
    number: int
    text: str
    notify: bool


_Work: TypeAlias = Callable[[], list[bool]]
_Task: TypeAlias = tuple[NewRow | _Work, "asyncio.Future[bool] | None"]


class Writer:
    """`refusal_for` is given each failure of the database, and says what to raise in its place."""

    def __init__(
        self, engine: sa.Engine, server: str, refusal_for: Callable[[Exception], Exception]
    ) -> None:
        self._engine, self._server, self._refusal_for = engine, server, refusal_for
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._loop = asyncio.get_running_loop()
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._pooled: sa.PoolProxiedConnection | None = None
        self._driver: Any = None
        self._thread = threading.Thread(target=self._run, name="room-writer", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        self._tasks.put(None)
        await asyncio.to_thread(self._thread.join)

    async def append(self, row: NewRow) -> bool:
        return await self._done(row)

    def notify(self, news: Sequence[News]) -> None:
        self._tasks.put((partial(self._ask, _NOTIFY, [one.payload() for one in news]), None))

    async def advise(self, function: str, code: str) -> bool:
        """An advisory lock lasts as long as this writer's connection."""
        key = int.from_bytes(hashlib.sha256(code.encode()).digest()[:7])
        return await self._done(partial(self._ask, f"SELECT {function}(%s::bigint)", key))

    def _done(self, work: NewRow | _Work) -> "asyncio.Future[bool]":
        future = self._loop.create_future()
        self._tasks.put((work, future))
        return future

    def _run(self) -> None:
        is_open = True
        while is_open:
            taken = [self._tasks.get()]
            while len(taken) < _ROWS_AT_ONCE and not self._tasks.empty():
                taken.append(self._tasks.get())
            is_open, tasks = None not in taken, list(filter(None, taken))
            if appends := [(work, future) for work, future in tasks if isinstance(work, NewRow)]:
                rows, futures = zip(*appends, strict=True)
                self._answer(futures, partial(self._append, rows))
            for work, future in tasks:
                if not isinstance(work, NewRow):
                    self._answer([future], work)
        self._disconnect()

    def _answer(self, futures: Sequence[Any], work: _Work) -> None:
        try:
            results: Sequence[bool | Exception] = work()
        except Exception as error:
            self._disconnect()
            results = [self._refusal_for(error)] * len(futures)
        if any(futures):
            self._loop.call_soon_threadsafe(_settle, futures, results)

    def _append(self, rows: Sequence[NewRow]) -> list[bool]:
        """Sorted, so that two servers cannot deadlock."""
        values: list[object] = [value for row in sorted(rows) for value in row[:3]]
        marks = ",".join(["(?,?,?)" if self._is_sqlite else "(%s,%s::int,%s)"] * len(rows))
        if self._is_sqlite:  # Its driver waits for the GIL anew for each value that comes back.
            with suppress(sqlite3.IntegrityError):
                self._execute(_INSERT.format(marks), *values)
                return [True] * len(rows)
        if shared := [row.code for row in rows if row.notify]:
            found = self._execute(_APPEND_AND_NOTIFY.format(marks), *values, shared, self._server)
        else:
            found = self._execute(_APPEND.format(marks), *values)
        added = {code for code, _ in found}
        return [row.code in added for row in rows]

    def _ask(self, statement: str, value: object) -> list[bool]:
        return [bool(self._execute(statement, value)[0][0])]

    def _execute(self, statement: str, *values: object) -> Sequence[Any]:
        """Each statement commits itself."""
        if self._pooled is None:
            self._pooled = self._engine.raw_connection()
            self._driver = self._pooled.driver_connection
            if not self._is_sqlite:
                self._driver.autocommit = True
        found: Sequence[Any] = self._driver.execute(statement, values).fetchall()
        return found

    def _disconnect(self) -> None:
        if self._pooled is not None:
            self._pooled.invalidate()
            self._pooled = None


def _settle(futures: Sequence["asyncio.Future[bool]"], results: Sequence[Any]) -> None:
    for future, result in zip(futures, results, strict=True):
        if future.done():
            continue
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
