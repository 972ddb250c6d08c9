"""The socket where there are threads: one reads and one writes."""

import logging
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ticktape.rooms.sockets import BROKE
from ticktape.scores.http_call import proxy_for, tls_context
from ticktape.scores.transport import MAX_ANSWER_BYTES, UNREACHABLE, ServerError
from ticktape.version import VERSION


class WebSocket:
    def __init__(self, url: str) -> None:
        self.trouble = ""
        self._inbox: SimpleQueue[str] = SimpleQueue()
        self._outbox: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=self._run, args=(url,), name="room", daemon=True).start()

    def send(self, text: str) -> None:
        self._outbox.put(text)

    def receive(self) -> list[str]:
        return [self._inbox.get() for _ in range(self._inbox.qsize())]

    def close(self) -> None:
        self._outbox.put(None)

    def _run(self, url: str) -> None:
        trouble = UNREACHABLE
        try:
            with _connect(url) as connection:
                trouble = BROKE
                Thread(target=self._write, args=(connection,), name="room", daemon=True).start()
                while True:
                    self._inbox.put(connection.recv(decode=True))
        except ServerError as error:
            trouble = str(error)
        except (ProxyError, InvalidProxy, ImportError):  # A SOCKS proxy needs another package.
            trouble = "The server cannot be reached through the system's proxy."
        except (WebSocketException, OSError, ValueError):
            pass
        finally:
            self.trouble = trouble
            self.close()

    def _write(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException, OSError):
            while (text := self._outbox.get()) is not None:
                connection.send(text)
            connection.close()


class _Connection(ClientConnection):
    def handshake(self, *details: Any, **more: Any) -> None:
        """A redirect is not followed: it would be told the seat's token."""
        try:
            super().handshake(*details, **more)
        except InvalidStatus as error:
            if error.response.status_code >= 500:
                raise ServerError("The server is out of order.") from None
            raise ServerError("The server, or a proxy on the way, refuses WebSockets.") from None


def _connect(url: str) -> Any:
    proxy = proxy_for(url)
    tls: dict[str, Any] = {
        name: tls_context()
        for name, address in (("ssl", url), ("proxy_ssl", proxy))
        if address.startswith("https:")
    }
    return connect(
        "ws" + url.removeprefix("http"),
        proxy=proxy or None,
        user_agent_header=f"ticktape/{VERSION}",
        max_size=MAX_ANSWER_BYTES,
        ping_interval=None,  # The room's client has pings of its own, since a browser has none.
        create_connection=_Connection,
        logger=logging.Logger(__name__, logging.CRITICAL),  # Its debug lines quote the token.
        **tls,
    )
