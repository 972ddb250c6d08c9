"""The traces of all games that were ever posted, which outlast a score that is taken down.

A score from before traces were kept gets its own when its deal is next posted: that takes a
re-run, and re-running them all would keep a large server from starting.
"""

import sqlalchemy as sa

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.database import wait_for_others
from ticktape_server.tables import REPLAYS, TRACES
from ticktape_server.traces import Timing, Trace


def original_of(connection: sa.Connection, trace: Trace) -> str | None:
    """The ID that the game is known by. Raises RefusalError if it was taken down.

    Other posts of this course then wait for the end of the transaction.
    """
    wait_for_others(connection, f"{trace.deal} {trace.course}")
    alike = sa.select(TRACES.c.id, TRACES.c.removed, TRACES.c.timing).where(
        TRACES.c.deal == trace.deal, TRACES.c.course == trace.course
    )
    originals = [
        (not trace.timing.steps_equal(timing), row.removed, row.id)
        for row in connection.execute(alike.with_for_update(read=True))
        if trace.is_copy_of(timing := Timing.from_text(row.timing))
    ]
    if not originals:
        return None
    _, removed, score_id = min(originals)
    if removed:
        raise RefusalError(Code.UNRANKED, "the server's operator has taken this game down")
    return str(score_id)


def add(connection: sa.Connection, score_id: str, trace: Trace) -> None:
    connection.execute(TRACES.insert(), {"id": score_id, **_columns_of(trace)})


def mark_removed(connection: sa.Connection, score_id: str) -> bool:
    """False if there never was such a score. Its replay is kept here if it has yet to be traced."""
    row = TRACES.update().where(TRACES.c.id == score_id)
    replay = sa.select(REPLAYS.c.data).where(REPLAYS.c.id == score_id).scalar_subquery()
    connection.execute(
        row.where(TRACES.c.course.is_(None), ~TRACES.c.removed).values(replay=replay)
    )
    return bool(connection.execute(row.values(removed=True)).rowcount)


def untraced(connection: sa.Connection, deal: str) -> list[str]:
    ids = sa.select(TRACES.c.id).where(TRACES.c.deal == deal, TRACES.c.course.is_(None))
    return list(connection.scalars(ids))


def replay_to_trace(connection: sa.Connection, score_id: str) -> bytes | None:
    """None if another post has seen to it meanwhile."""
    replay = (
        sa.select(sa.func.coalesce(TRACES.c.replay, REPLAYS.c.data))
        .select_from(TRACES.outerjoin(REPLAYS, REPLAYS.c.id == TRACES.c.id))
        .where(TRACES.c.id == score_id, TRACES.c.course.is_(None))
    )
    data: bytes | None = connection.scalar(replay)
    return data


def complete(connection: sa.Connection, score_id: str, trace: Trace) -> None:
    row = TRACES.update().where(TRACES.c.id == score_id)
    connection.execute(row.values(replay=None, **_columns_of(trace)))


def _columns_of(trace: Trace) -> dict[str, str]:
    return {"deal": trace.deal, "course": trace.course, "timing": trace.timing.as_text()}
