"""Opens SQLite or PostgreSQL, and brings its tables up to date."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from ticktape.engine import DataError
from ticktape.play.home import data_home

_MIGRATION_LOCK = int.from_bytes(b"ticktape")
_PATIENCE_S = 10
_URL_FORMS = "--db takes postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE"


def open_database(url: str | None) -> sa.Engine:
    """With no `url`, a file in the data folder. Raises DataError, which shows no password."""
    place = _read_url(url)
    try:
        engine = _sqlite(place) if place.drivername == "sqlite" else _postgresql(place)
        migrate(engine)
    except OSError as error:
        cause = str(error.strerror)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
    except CommandError:
        cause = "it is from a newer Ticktape: upgrade this one"
    else:
        return engine
    shown = place.database if place.drivername == "sqlite" else place.set(query={})
    raise DataError(f"the database {shown} cannot be used: {cause}")


def migrate(engine: sa.Engine) -> None:
    """Servers that start together take turns, and all but the first find nothing to do."""
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    with writing(engine) as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction that is on disk once the block is left."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


@contextmanager
def reading_in_order(engine: sa.Engine) -> Iterator[sa.Connection]:
    """For queries whose order an index gives.

    PostgreSQL takes a board that is newer than its statistics to be tiny, and would sort it all.
    """
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql("SET LOCAL enable_sort = off; SET LOCAL jit = off")
        yield connection


def wait_for_others(connection: sa.Connection, subject: str) -> None:
    """One writing transaction at a time goes on with this subject. In SQLite, there is only one."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(subject.encode()))))


def insert_into(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be given an ON CONFLICT clause."""
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def _read_url(url: str | None) -> sa.URL:
    if not url:
        return sa.URL.create("sqlite", database=str(data_home() / "server" / "scores.sqlite3"))
    try:
        place = sa.make_url(url)
    except (ArgumentError, ValueError):
        raise DataError(_URL_FORMS) from None
    if place.get_backend_name() in ("postgres", "postgresql"):
        return place.set(drivername="postgresql+psycopg")
    if place.get_backend_name() == "sqlite" and place.database not in (None, "", ":memory:"):
        return place.set(drivername="sqlite")
    raise DataError(_URL_FORMS)


def _postgresql(place: sa.URL) -> sa.Engine:
    return sa.create_engine(
        place.set(query={"connect_timeout": str(_PATIENCE_S), **place.query}),
        pool_pre_ping=True,
        pool_timeout=_PATIENCE_S,
        connect_args={"client_encoding": "utf8"},
    )


def _sqlite(place: sa.URL) -> sa.Engine:
    Path(str(place.database)).parent.mkdir(parents=True, exist_ok=True)
    options = {"timeout": _PATIENCE_S, "isolation_level": None}
    engine = sa.create_engine(place, connect_args=options, pool_timeout=_PATIENCE_S)

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        # Readers then never wait for a writer. The mode stays with the file, so when two servers
        # make it at once, the one that is told "busy" gets it all the same.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # Every room waits for a checkpoint, which takes hardly longer for 16 MB than for 4.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine
