"""Commits rows. What arrives during one commit shares the next.

A thread waits for the database. Handing rows to it and back takes as long as SQLite needs on a
quick disk, so there the event loop commits them itself, unless another connection is writing.
"""

import asyncio
import hashlib
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeAlias

import sqlalchemy as sa

from ticktape_server.rooms.news import News
from ticktape_server.rooms.statements import NewRow, Statements

QUICK_COMMIT_S = 0.002
_ROWS_AT_ONCE = 200

_Work: TypeAlias = Callable[[], Any]
_Answer: TypeAlias = "asyncio.Future[bool]"
_Task: TypeAlias = tuple[NewRow | _Work, "_Answer | None"]


class Writer:
    """`refusal_for` is given each failure of the database, and says what to raise in its place."""

    def __init__(
        self, engine: sa.Engine, server: str, refusal_for: Callable[[Exception], Exception]
    ) -> None:
        self._refusal_for, self._loop = refusal_for, asyncio.get_running_loop()
        self._in_thread, self._in_loop = Statements(engine, server), Statements(engine, server)
        self._is_sqlite, self._was_quick = engine.dialect.name == "sqlite", False
        if self._is_sqlite:
            self._in_loop.never_wait()
        self._gathered: list[tuple[NewRow, _Answer]] = []
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="room-writer", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        self._tasks.put(None)
        await asyncio.to_thread(self._thread.join)
        self._in_loop.disconnect()

    async def append(self, row: NewRow) -> bool:
        if not (self._is_sqlite and self._was_quick) or len(self._gathered) == _ROWS_AT_ONCE:
            return await self._by_thread(row)
        answer: _Answer = self._loop.create_future()
        self._gathered.append((row, answer))
        if len(self._gathered) == 1:
            try:
                await asyncio.sleep(0)  # For the rows that arrived with this one.
            finally:
                self._commit_gathered()
        return await answer

    def notify(self, news: Sequence[News]) -> None:
        self._tasks.put((partial(self._in_thread.notify, news), None))

    def advise(self, function: str, code: str) -> _Answer:
        """An advisory lock lasts as long as the thread's connection."""
        key = int.from_bytes(hashlib.sha256(code.encode()).digest()[:7])
        return self._by_thread(lambda: [self._in_thread.advise(function, key)])

    def _by_thread(self, work: NewRow | _Work) -> _Answer:
        answer = self._loop.create_future()
        self._tasks.put((work, answer))
        return answer

    def _commit_gathered(self) -> None:
        gathered, self._gathered = self._gathered, []
        rows, answers = zip(*gathered, strict=True)
        try:
            _settle(answers, self._commit(self._in_loop, rows))
        except Exception as error:
            if _is_busy(error):
                for task in gathered:
                    self._tasks.put(task)
            else:
                _settle(answers, [self._refusal_for(error)] * len(rows))

    def _commit(self, statements: Statements, rows: Sequence[NewRow]) -> list[bool]:
        self._was_quick, began = False, time.perf_counter()
        added = statements.append(rows)
        self._was_quick = time.perf_counter() - began < QUICK_COMMIT_S
        return added

    def _run(self) -> None:
        is_open = True
        while is_open:
            taken = [self._tasks.get()]
            while len(taken) < _ROWS_AT_ONCE and not self._tasks.empty():
                taken.append(self._tasks.get())
            is_open, tasks = None not in taken, list(filter(None, taken))
            if appends := [(work, answer) for work, answer in tasks if isinstance(work, NewRow)]:
                rows, answers = zip(*appends, strict=True)
                self._answer(answers, partial(self._commit, self._in_thread, rows))
            for work, answer in tasks:
                if not isinstance(work, NewRow):
                    self._answer([answer], work)
        self._in_thread.disconnect()

    def _answer(self, answers: Sequence[Any], work: _Work) -> None:
        try:
            results: Sequence[object] = work()
        except Exception as error:
            self._in_thread.disconnect()
            results = [self._refusal_for(error)] * len(answers)
        if any(answers):
            self._loop.call_soon_threadsafe(_settle, answers, results)


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _settle(answers: Sequence[_Answer], results: Sequence[Any]) -> None:
    for answer, result in zip(answers, results, strict=True):
        if answer.done():
            continue
        if isinstance(result, Exception):
            answer.set_exception(result)
        else:
            answer.set_result(result)
