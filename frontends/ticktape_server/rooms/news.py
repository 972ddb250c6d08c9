"""What servers that share a PostgreSQL database tell each other of a room, by NOTIFY."""

import json
import logging
import secrets
import threading
from collections.abc import Callable

import attrs
import psycopg
import sqlalchemy as sa

CHANNEL = "ticktape_rooms"

_LISTEN_S = 0.2
_RETRY_S = 1

_log = logging.getLogger(__name__)


@attrs.frozen
class News:
    """The room has `length` rows. With `seats`, those and `onlookers` are at that server."""

    server: str
    code: str
    length: int
    seats: tuple[int, ...] | None = None
    onlookers: int = 0

    def payload(self) -> str:
        return json.dumps([self.server, self.code, self.length, self.seats, self.onlookers])


def new_server_name() -> str:
    return secrets.token_hex(8)


class Listener:
    """Calls `hear` in its own thread: with others' news, or None if some may have been lost."""

    def __init__(self, engine: sa.Engine, server: str, hear: Callable[[News | None], None]) -> None:
        self._engine, self._server, self._hear = engine, server, hear
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(2 * _LISTEN_S)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except psycopg.Error as error:
                _log.error("the database's notifications failed: %s", error)
                self._closed.wait(_RETRY_S)

    def _listen(self) -> None:
        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        with psycopg.connect(autocommit=True, **options) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            self._pass_on(None)
            while not self._closed.is_set():
                for notice in connection.notifies(timeout=_LISTEN_S):
                    if self._server not in notice.payload:
                        self._pass_on(_read(notice.payload))

    def _pass_on(self, news: News | None) -> None:
        if not self._closed.is_set():
            self._hear(news)


def _read(payload: str) -> News:
    server, code, length, seats, onlookers, *_ = json.loads(payload)
    return News(server, code, length, None if seats is None else tuple(seats), onlookers)
