"""How a room's messages travel. Each platform brings its own `Socket`."""

from collections.abc import Callable
from typing import Protocol, TypeAlias


class Socket(Protocol):
    """A WebSocket that never waits, and never calls back."""

    @property
    def trouble(self) -> str:
        """Nothing while it lives or is being opened, and then a sentence for the user."""

    def send(self, text: str) -> None:
        """What is sent while it is being opened goes out when it is open."""

    def receive(self) -> list[str]:
        """The messages that have come since the last call."""

    def close(self) -> None:
        """What has been sent still goes out."""


OpenSocket: TypeAlias = Callable[[str], Socket]
"""Given an http or https address."""

BROKE = "The connection to the server broke."
