"""Rooms, and the rows of their logs."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("used_s", sa.BigInteger, nullable=False),
    )
    op.create_index("rooms_by_use", "rooms", ["used_s"])
    op.create_table(
        "room_rows",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("json", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
