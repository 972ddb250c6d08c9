"""Ranks, totals and deep pages, without counting the scores one by one.

Each board has a tree of counts: how many scores there are of each value, in each bucket of 16
values, of 256, and so on. The scores above a given one are then a few buckets at each level.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add

import sqlalchemy as sa

from ticktape_server.database import insert_into
from ticktape_server.tables import SCORES, TALLIES

_BITS = 4
_LAST_SIBLING = (1 << _BITS) - 1
_SHIFTS = (16, 12, 8, 4, 0)
_TOP = _SHIFTS[0]
_ANY_BUCKET = (-(2**62), 2**62)

_OF_BOARD = TALLIES.c.board == sa.bindparam("board")
_SUM = sa.cast(sa.func.coalesce(sa.func.sum(TALLIES.c.entries), 0), sa.BigInteger)
_TOTAL = sa.select(_SUM).where(_OF_BOARD, TALLIES.c.shift == _TOP)
_BUCKETS = (
    sa.select(TALLIES.c.bucket, TALLIES.c.entries)
    .where(_OF_BOARD, TALLIES.c.shift == sa.bindparam("shift"))
    .where(TALLIES.c.bucket.between(sa.bindparam("low"), sa.bindparam("high")))
    .order_by(TALLIES.c.bucket.desc())
)


def count_in(connection: sa.Connection, board: str, scores: Iterable[int]) -> None:
    _add(connection, board, Counter((by, score >> by) for score in scores for by in _SHIFTS))


def count_out(connection: sa.Connection, board: str, score: int) -> None:
    _add(connection, board, {(shift, score >> shift): -1 for shift in _SHIFTS})


def _add(connection: sa.Connection, board: str, counts: Mapping[tuple[int, int], int]) -> None:
    """Rows are always locked from the top down, so that writers cannot deadlock."""
    insert = insert_into(connection, TALLIES)
    connection.execute(
        insert.on_conflict_do_update(
            index_elements=list(TALLIES.primary_key),
            set_={"entries": TALLIES.c.entries + insert.excluded.entries},
        ),
        [
            {"board": board, "shift": shift, "bucket": bucket, "entries": entries}
            for (shift, bucket), entries in sorted(counts.items(), reverse=True)
        ],
    )


def total(connection: sa.Connection, board: str) -> int:
    return connection.execute(_TOTAL, {"board": board}).scalar_one()


def rank_column() -> sa.Label[int]:
    """A column for a query of scores: one more than the number of better ones on the board."""

    def better_at(shift: int) -> sa.ColumnElement[int]:
        bucket = SCORES.c.score.bitwise_rshift(sa.literal_column(str(shift)))
        better = sa.select(_SUM).where(
            TALLIES.c.board == SCORES.c.board, TALLIES.c.shift == shift, TALLIES.c.bucket > bucket
        )
        if shift != _TOP:
            better = better.where(TALLIES.c.bucket <= bucket.bitwise_or(_LAST_SIBLING))
        return better.scalar_subquery()

    return sa.label("rank", reduce(add, map(better_at, _SHIFTS)) + 1)


def score_at(connection: sa.Connection, board: str, offset: int) -> tuple[int, int] | None:
    """The score that has `offset` entries before it, and how many of those are ties with it."""
    low, high = _ANY_BUCKET
    for shift in _SHIFTS:
        within = {"board": board, "shift": shift, "low": low, "high": high}
        for bucket, entries in connection.execute(_BUCKETS, within).all():
            if offset < entries:
                low, high = bucket << _BITS, bucket << _BITS | _LAST_SIBLING
                break
            offset -= entries
        else:
            return None
    return low >> _BITS, offset
