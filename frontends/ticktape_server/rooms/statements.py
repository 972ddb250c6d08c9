"""The statements that every move waits for, given to the database's driver directly."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa

from ticktape_server.rooms.news import CHANNEL, News

_INSERT = "INSERT INTO room_rows VALUES {}"
_APPEND = f"{_INSERT} ON CONFLICT DO NOTHING RETURNING room, number"
_APPEND_AND_NOTIFY = f"""
WITH added AS ({_APPEND})
SELECT room, number, CASE WHEN room = ANY(%s)
    THEN pg_notify('{CHANNEL}', json_build_array(%s::text, room, number + 1, null, 0)::text) END
FROM added
"""
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', payload) FROM unnest(%s::text[]) AS payload"


class NewRow(NamedTuple):
    code: str
    number: int
    text: str
    notify: bool


class Statements:
    """One connection, opened when it is needed. Each statement commits itself."""

    def __init__(self, engine: sa.Engine, server: str) -> None:
        self._engine, self._server = engine, server
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._pooled: sa.PoolProxiedConnection | None = None
        self._driver: Any = None

    def append(self, rows: Sequence[NewRow]) -> list[bool]:
        """Which were added. Of two with one number, as after a cancelled wait, only the first."""
        firsts = {row[:2]: row for row in reversed(rows)}
        added = self._insert(sorted(firsts.values()))  # Sorted, so that servers cannot deadlock.
        return [row[:2] in added and firsts[row[:2]] is row for row in rows]

    def notify(self, news: Sequence[News]) -> None:
        self._execute(_NOTIFY, [one.payload() for one in news])

    def advise(self, function: str, key: int) -> bool:
        return bool(self._execute(f"SELECT {function}(%s::bigint)", key)[0][0])

    def never_wait(self) -> None:
        """From now on, SQLite fails at once while another connection is writing."""
        self._execute("PRAGMA busy_timeout = 0")

    def disconnect(self) -> None:
        if self._pooled is not None:
            self._pooled.invalidate()
            self._pooled = None

    def _insert(self, rows: Sequence[NewRow]) -> set[tuple[str, int]]:
        values: list[object] = [value for row in rows for value in row[:3]]
        marks = ",".join(["(?,?,?)" if self._is_sqlite else "(%s,%s::int,%s)"] * len(rows))
        if self._is_sqlite:  # Its driver waits for the GIL anew for each value that comes back.
            with suppress(sqlite3.IntegrityError):
                self._execute(_INSERT.format(marks), *values)
                return {row[:2] for row in rows}
        if shared := [row.code for row in rows if row.notify]:
            found = self._execute(_APPEND_AND_NOTIFY.format(marks), *values, shared, self._server)
        else:
            found = self._execute(_APPEND.format(marks), *values)
        return {(code, number) for code, number, *_ in found}

    def _execute(self, statement: str, *values: object) -> Sequence[Any]:
        if self._pooled is None:
            self._pooled = self._engine.raw_connection()
            self._driver = self._pooled.driver_connection
            if not self._is_sqlite:
                self._driver.autocommit = True
        found: Sequence[Any] = self._driver.execute(statement, values).fetchall()
        return found
