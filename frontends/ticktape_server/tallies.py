"""Ranks, totals and deep pages, without counting the scores one by one.

Each board has a tree of counts: how many scores there are of each value, in each bucket of 16
values, of 256, and so on. The scores above a given one are then a few buckets at each level.
Where ties go by time, each score has such a tree of its own, of the times that it was made in.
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
_TIES = "="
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


def count(
    connection: sa.Connection, board: str, entries: Iterable[tuple[int, int]], by: int = 1
) -> None:
    """`entries` are scores, each with its `tie_ms`. With `by` at -1, they are counted out."""
    counts: Counter[tuple[str, int, int]] = Counter()
    for score, tie_ms in entries:
        trees = {board: score} | ({f"{board}{_TIES}{score}": -tie_ms} if tie_ms else {})
        counts.update((tree, shift, trees[tree] >> shift) for tree in trees for shift in _SHIFTS)
    _add(connection, {key: by * entries for key, entries in counts.items()})


def _add(connection: sa.Connection, counts: Mapping[tuple[str, int, int], int]) -> None:
    """Rows are always locked in one order, so that writers cannot deadlock."""
    insert = insert_into(connection, TALLIES)
    connection.execute(
        insert.on_conflict_do_update(
            index_elements=list(TALLIES.primary_key),
            set_={"entries": TALLIES.c.entries + insert.excluded.entries},
        ),
        [
            {"board": board, "shift": shift, "bucket": bucket, "entries": entries}
            for (board, shift, bucket), entries in sorted(counts.items(), reverse=True)
        ],
    )


def total(connection: sa.Connection, board: str) -> int:
    return connection.execute(_TOTAL, {"board": board}).scalar_one()


def rank_column() -> sa.Label[int]:
    """A column for a query of scores: one more than the number of better ones on the board."""

    def above(
        tree: sa.ColumnElement[str], value: sa.ColumnElement[int], shift: int
    ) -> sa.ColumnElement[int]:
        bucket = value.bitwise_rshift(sa.literal_column(str(shift)))
        better = sa.select(_SUM).where(
            TALLIES.c.board == tree, TALLIES.c.shift == shift, TALLIES.c.bucket > bucket
        )
        if shift != _TOP:
            better = better.where(TALLIES.c.bucket <= bucket.bitwise_or(_LAST_SIBLING))
        return better.scalar_subquery()

    ties = SCORES.c.board + _TIES + sa.cast(SCORES.c.score, sa.Text)
    trees = (SCORES.c.board, SCORES.c.score), (ties, sa.Grouping(-SCORES.c.tie_ms))
    counts = (above(tree, value, shift) for tree, value in trees for shift in _SHIFTS)
    return sa.label("rank", reduce(add, counts) + 1)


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
