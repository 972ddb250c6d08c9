"""Claimed names with their devices, and the traces by which copies of a game are known."""

import gzip
import io
import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_NEXT_REPLAYS = sa.text(
    "SELECT scores.id, board, data FROM scores JOIN replays ON replays.id = scores.id "
    "WHERE scores.id > :after ORDER BY scores.id LIMIT 200"
)


def upgrade() -> None:
    op.add_column(
        "scores", sa.Column("claimed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "names",
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("code_hash", sa.Text),
        sa.Column("code_expires_s", sa.BigInteger),
    )
    op.create_table(
        "devices",
        sa.Column("name_key", sa.Text, sa.ForeignKey("names.name_key"), primary_key=True),
        sa.Column("key_hash", sa.Text, primary_key=True),
    )
    traces = op.create_table(
        "traces",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("deal", sa.Text, nullable=False),
        sa.Column("course", sa.Text),
        sa.Column("timing", sa.Text),
        sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("replay", sa.LargeBinary),
    )
    op.create_index("traces_by_course", "traces", ["deal", "course"])
    after = ""
    while rows := op.get_bind().execute(_NEXT_REPLAYS, {"after": after}).all():
        deals = [{"id": row.id, "deal": f"{row.board} {_seed_of(row.data)}"} for row in rows]
        op.bulk_insert(traces, deals)
        after = rows[-1].id


def _seed_of(replay: bytes) -> object:
    try:
        with gzip.open(io.BytesIO(replay)) as file:
            return json.loads(file.readline())["seed"]
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
        return None  # One damaged replay must not keep the server from starting.
