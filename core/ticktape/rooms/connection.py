"""A socket to a room that is opened again whenever it breaks or falls silent."""

from collections.abc import Callable

from ticktape.engine import DataError
from ticktape.rooms import protocol
from ticktape.rooms.protocol import PING_EVERY_S, Closed, FromClient, FromServer, Hello, Ping
from ticktape.rooms.sockets import OpenSocket, Socket

SILENT_FOR_S = 12
_FIRST_RETRY_S, _LAST_RETRY_S = 0.25, 4.0
_LONGEST_WAIT_S = 60
_NO_SENSE = "this app does not understand the server: install the same Ticktape on both"


class Connection:
    """`trouble` says why it is down, from the moment that is noticed until the server answers."""

    def __init__(self, url: str, open_socket: OpenSocket, hello: Callable[[], Hello]) -> None:
        self.trouble = ""
        self._url, self._open_socket, self._hello = url, open_socket, hello
        self._socket: Socket | None = None
        self._retry_s = _FIRST_RETRY_S
        self._open_in_s = self._silent_s = self._pinged_s = 0.0

    def send(self, message: FromClient) -> None:
        """It is lost if the socket is down."""
        if self._socket:
            self._socket.send(protocol.write_from_client(message))

    def poll(self, elapsed_s: float) -> list[FromServer]:
        """What has come. Raises DataError for a message that makes no sense."""
        if self._socket is None:
            self._open_in_s -= elapsed_s
            if self._open_in_s <= 0:
                self._socket, self._silent_s, self._pinged_s = self._open_socket(self._url), 0, 0
                self.send(self._hello())
            return []
        trouble = self._socket.trouble  # Read first, so that no last message is missed.
        try:
            messages = [protocol.read_from_server(text) for text in self._socket.receive()]
        except DataError:
            raise DataError(_NO_SENSE) from None
        self._silent_s = 0 if messages else self._silent_s + elapsed_s
        if messages and isinstance(last := messages[-1], Closed):
            self._drop(last.reason, last.retry_after_s or 0)
        elif trouble or self._silent_s > SILENT_FOR_S:
            self._drop(trouble or "The server does not answer.")
        else:
            self._keep_alive(elapsed_s, heard=bool(messages))
        return messages

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self._open_in_s = None, float("inf")

    def _keep_alive(self, elapsed_s: float, *, heard: bool) -> None:
        if heard:
            self.trouble, self._retry_s = "", _FIRST_RETRY_S
        self._pinged_s += elapsed_s
        if self._pinged_s >= PING_EVERY_S:
            self._pinged_s = 0
            self.send(Ping())

    def _drop(self, trouble: str, wait_s: float = 0) -> None:
        self.close()
        self.trouble, self._open_in_s = trouble, max(self._retry_s, min(wait_s, _LONGEST_WAIT_S))
        self._retry_s = min(2 * self._retry_s, _LAST_RETRY_S)
