"""The database's tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

METADATA = MetaData()

SCORES = Table(
    "scores",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("board", Text, nullable=False),
    Column("day", Date),
    Column("name", Text, nullable=False),
    Column("entrant", Text, nullable=False),  # The board and the name's key, in one.
    Column("score", BigInteger, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("posted_us", BigInteger, nullable=False),
    Column("claimed", Boolean, nullable=False, server_default=false()),
    Column("tie_ms", BigInteger, nullable=False, server_default="0"),  # 0 where ties stay ties.
)
BEST_FIRST = (SCORES.c.score.desc(), SCORES.c.tie_ms, SCORES.c.posted_us, SCORES.c.id)
Index("scores_by_board", SCORES.c.board, *BEST_FIRST)
Index("scores_by_entrant", SCORES.c.entrant, *BEST_FIRST)

REPLAYS = Table(
    "replays",
    METADATA,
    Column("id", Text, ForeignKey("scores.id"), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

TRACES = Table(
    "traces",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("deal", Text, nullable=False),
    Column("course", Text),  # With `timing`, null until an older score has been re-run.
    Column("timing", Text),
    Column("removed", Boolean, nullable=False, server_default=false()),
    Column("replay", LargeBinary),  # Only of a score that was removed before that.
)
Index("traces_by_course", TRACES.c.deal, TRACES.c.course)

NAMES = Table(
    "names",
    METADATA,
    Column("name_key", Text, primary_key=True),
    Column("code_hash", Text),
    Column("code_expires_s", BigInteger),
)

DEVICES = Table(
    "devices",
    METADATA,
    Column("name_key", Text, ForeignKey("names.name_key"), primary_key=True),
    Column("key_hash", Text, primary_key=True),
)

TALLIES = Table(
    "tallies",
    METADATA,
    Column("board", Text, primary_key=True),
    Column("shift", Integer, primary_key=True),
    Column("bucket", BigInteger, primary_key=True),
    Column("entries", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

LEVELS = Table(
    "levels",
    METADATA,
    Column("game", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("json", Text, nullable=False),
)

ROOMS = Table(
    "rooms",
    METADATA,
    Column("code", Text, primary_key=True),
    Column("used_s", BigInteger, nullable=False),
)
Index("rooms_by_use", ROOMS.c.used_s)

ROOM_ROWS = Table(
    "room_rows",
    METADATA,
    Column("room", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("json", Text, nullable=False),
    sqlite_with_rowid=False,
)
