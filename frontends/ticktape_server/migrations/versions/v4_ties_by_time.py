"""Equal scores are ranked by time, except on the boards of rules 1."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("scores", sa.Column("tie_ms", sa.BigInteger, nullable=False, server_default="0"))
    # Only whole seconds were kept, so an older score goes last within its second.
    timed = sa.text("UPDATE scores SET tie_ms = seconds * 1000 + 999 WHERE board NOT LIKE :first")
    op.execute(timed.bindparams(first="%/1/%"))
    for shift in (16, 12, 8, 4, 0):
        op.execute(
            "INSERT INTO tallies (board, shift, bucket, entries) "
            f"SELECT board || '=' || score, {shift}, (-tie_ms) >> {shift}, count(*) "
            "FROM scores WHERE tie_ms > 0 GROUP BY 1, 3"
        )
    best_first = [sa.text(column) for column in ("score DESC", "tie_ms", "posted_us", "id")]
    for column in ("board", "entrant"):
        op.drop_index(f"scores_by_{column}", "scores")
        op.create_index(f"scores_by_{column}", "scores", [column, *best_first])
