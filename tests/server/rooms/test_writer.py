"""Who commits a row on SQLite: the event loop, or the thread."""

import asyncio
import math
import sqlite3
import threading
from contextlib import closing

import pytest

from ticktape_server.database import open_database
from ticktape_server.rooms import writer
from ticktape_server.rooms.statements import NewRow, Statements


class DatabaseDownError(Exception):
    pass


@pytest.fixture
def commits(monkeypatch):
    """Who made each, and the numbers of its rows."""
    made, append = [], Statements.append

    def noted(self, rows):
        added = append(self, rows)
        who = "loop" if threading.current_thread() is threading.main_thread() else "thread"
        made.append((who, [row.number for row in rows]))
        return added

    monkeypatch.setattr(Statements, "append", noted)
    monkeypatch.setattr(writer, "QUICK_COMMIT_S", math.inf)
    return made


@pytest.fixture
def after_one_row(tmp_path):
    """Runs a coroutine that is given `append(number)` and another connection."""

    async def run(engine, other, work):
        rows = writer.Writer(engine, "server", lambda error: DatabaseDownError())

        def append(number):
            return asyncio.create_task(rows.append(NewRow("ROOM", number, "{}", notify=False)))

        try:
            assert await append(0)
            return await work(append, other)
        finally:
            await rows.close()

    engine = open_database(f"sqlite:///{tmp_path / 'db'}")
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as other:
        yield lambda work: asyncio.run(run(engine, other, work))
    engine.dispose()


def test_on_a_quick_disk_the_loop_commits_what_arrives_together(commits, after_one_row):
    async def work(append, other):
        return await asyncio.gather(append(1), append(0), append(2), append(1))

    assert after_one_row(work) == [True, False, True, False]
    assert commits == [("thread", [0]), ("loop", [1, 0, 2, 1])]


def test_the_loop_waits_for_a_slow_disk_only_once(commits, after_one_row, monkeypatch):
    async def work(append, other):
        monkeypatch.setattr(writer, "QUICK_COMMIT_S", 0)
        return [await append(number) for number in (1, 2, 3)]

    assert after_one_row(work) == [True] * 3
    assert [who for who, _ in commits] == ["thread", "loop", "thread", "thread"]


def test_the_loop_goes_on_while_another_connection_writes(commits, after_one_row):
    async def work(append, other):
        other.execute("BEGIN IMMEDIATE")
        done, waiting = await asyncio.wait([append(1)], timeout=0.05)
        other.execute("COMMIT")
        return done, await waiting.pop()

    assert after_one_row(work) == (set(), True)
    assert commits == [("thread", [0]), ("thread", [1])]


def test_one_who_is_cancelled_holds_up_no_other(commits, after_one_row):
    async def work(append, other):
        first, second = append(1), append(2)
        await asyncio.sleep(0)
        first.cancel()
        return await asyncio.wait_for(second, 10)

    assert after_one_row(work)


def test_a_failure_in_the_loop_is_refused_and_passes(commits, after_one_row):
    async def work(append, other):
        other.execute("ALTER TABLE room_rows RENAME TO gone")
        failed = await asyncio.gather(append(1), append(2), return_exceptions=True)
        other.execute("ALTER TABLE gone RENAME TO room_rows")
        return [type(error) for error in failed], await append(1), await append(2)

    assert after_one_row(work) == ([DatabaseDownError] * 2, True, True)
    assert commits[1:] == [("thread", [1]), ("loop", [2])]
