"""The player's name at their server: whose it is, claiming it, and linking devices to it."""

from collections.abc import Callable
from typing import TypeVar

from ticktape.engine import DataError
from ticktape.scores.client import Client
from ticktape.scores.delivery import sentence
from ticktape.scores.device_keys import DeviceKeys
from ticktape.scores.names import tidy_name
from ticktape.scores.protocol import Claim, Code, LinkCode, RefusalError
from ticktape.scores.transport import ServerError, Transport, Waiting

T = TypeVar("T")

_LONGEST_CODE = 40


class OwnName:
    """Takes both as the user typed them. Methods raise ServerError, worded for the user."""

    def __init__(self, server: str, name: str, transport: Transport, keys: DeviceKeys) -> None:
        self._server, self._name, self._transport, self._keys = server, name, transport, keys

    def look_up(self) -> Waiting[Claim]:
        return self._ask(Client.look_up, self._keys.find)

    def claim(self) -> Waiting[Claim]:
        return self._ask(Client.claim, self._keys.find_or_make)

    def new_code(self) -> Waiting[LinkCode]:
        return self._ask(Client.new_code, self._keys.find)

    def link(self, typed: str) -> Waiting[Claim]:
        code = "".join(char for char in typed if char.isascii() and char.isalnum())[:_LONGEST_CODE]
        return self._ask(
            lambda client, name, key: client.link(name, key, code or "-"), self._keys.find_or_make
        )

    def _ask(
        self,
        route: Callable[[Client, str, str | None], Waiting[T]],
        key_for: Callable[[str], str | None],
    ) -> Waiting[T]:
        try:
            client = Client(self._server, self._transport)
            return (yield from route(client, tidy_name(self._name), key_for(client.address)))
        except RefusalError as refusal:
            raise ServerError(_worded(refusal)) from None
        except DataError as error:
            raise ServerError(sentence(str(error))) from None
        except OSError as error:
            raise ServerError(f"This device's key cannot be kept: {error.strerror}.") from None


def _worded(refusal: RefusalError) -> str:
    if refusal.code is Code.BAD_REQUEST:  # It has no such route.
        return "This server needs an upgrade before names can be claimed on it."
    if refusal.code is Code.TOO_OFTEN:
        return "That was too many tries. Wait a minute."
    return sentence(refusal.reason)
