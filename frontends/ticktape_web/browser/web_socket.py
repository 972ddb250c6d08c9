"""The socket in a browser."""

import json

from ticktape_js import network

from ticktape.rooms.sockets import BROKE
from ticktape.scores.transport import UNREACHABLE


class BrowserSocket:
    def __init__(self, url: str) -> None:
        self._line = network.Line.new("ws" + url.removeprefix("http"))

    @property
    def trouble(self) -> str:
        if not self._line.ended:
            return ""
        return BROKE if self._line.opened else UNREACHABLE

    def send(self, text: str) -> None:
        self._line.send(text)

    def receive(self) -> list[str]:
        messages: list[str] = json.loads(self._line.take())
        return messages

    def close(self) -> None:
        self._line.close()
