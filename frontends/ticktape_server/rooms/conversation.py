"""One WebSocket, from its `Hello` to its end."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from ticktape.engine import DataError
from ticktape.rooms import protocol
from ticktape.rooms.protocol import FromClient, Hello, Leave, Ping, Pong, Refused, Send
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.rooms.audience import Client
from ticktape_server.rooms.hub import Hub, hash_of
from ticktape_server.rooms.live_room import LiveRoom, left_the_room
from ticktape_server.rooms.outbox import Outbox
from ticktape_server.rooms.pacer import now

_LAST_WORDS_S = 2
_BUSY_RETRY_S = 10


class Socket(Protocol):
    """`receive` and `send` raise ConnectionError once the other side has gone."""

    async def receive(self) -> str: ...

    async def send(self, text: str) -> None: ...

    async def close(self) -> None: ...


class Conversation:
    def __init__(self, hub: Hub, socket: Socket, client: str) -> None:
        self._hub, self._socket, self._address = hub, socket, client
        self._outbox = Outbox(hub.limits.unread_kib)

    async def run(self, code: str) -> None:
        delivering = asyncio.create_task(self._deliver())
        try:
            with suppress(ConnectionError):
                try:
                    with self._counted():
                        await self._listen(code)
                except RefusalError as refusal:
                    self._outbox.close(refusal)
                await asyncio.wait([delivering], timeout=_LAST_WORDS_S)
        finally:
            delivering.cancel()

    async def _deliver(self) -> None:
        with suppress(ConnectionError):
            await self._outbox.deliver(self._socket.send)
            await self._socket.close()

    async def _listen(self, code: str) -> None:
        try:
            hello = protocol.read_from_client(await self._receive())
        except DataError as error:
            raise RefusalError(Code.BAD_REQUEST, str(error)) from None
        if not isinstance(hello, Hello):
            raise RefusalError(Code.BAD_REQUEST, "the first message must be a hello")
        token_hash = hash_of(hello.token)
        live = await self._hub.find(code, self._address, token_hash)
        await live.bring_clock_up()
        client = live.enter(hello, token_hash, self._outbox)
        try:
            while True:
                text = await self._receive()
                if self._outbox.is_closed:
                    return
                self._hub.messages.spend(token_hash or self._address, now())
                await self._answer(live, client, text)
        finally:
            live.exit(client)

    async def _answer(self, live: LiveRoom, client: Client, text: str) -> None:
        """What may work later ends the connection, so that no later event overtakes it."""
        message = None
        try:
            message = protocol.read_from_client(text)
            await self._obey(live, client, message)
        except DataError as error:
            self._outbox.send(Refused(Code.BAD_REQUEST, str(error)))
        except RefusalError as refusal:
            if refusal.retry_after_s is not None:
                raise
            key = message.key if isinstance(message, Send) else None
            self._outbox.send(Refused(refusal.code, refusal.reason, key))
        if isinstance(message, Leave):
            raise left_the_room()

    async def _obey(self, live: LiveRoom, client: Client, message: FromClient) -> None:
        match message:
            case Ping():
                self._outbox.send(Pong())
            case Hello():
                raise DataError("only the first message is a hello")
            case Send():
                await live.send(client, message)
            case protocol.Batch():
                await live.referee.take(client.token_hash, message)
            case protocol.Fetch():
                if relay := live.referee.fetched(message):
                    self._outbox.send(relay)
            case _:
                await live.ask(client, message)

    async def _receive(self) -> str:
        limits = self._hub.limits
        try:
            async with asyncio.timeout(limits.silence_s):
                text = await self._socket.receive()
        except TimeoutError:
            reason = f"nothing arrived for {limits.silence_s:g} s"
            raise RefusalError(Code.TOO_SLOW, reason, 0) from None
        if len(text) > limits.message_kib * 1024:
            reason = f"the message is larger than the limit of {limits.message_kib} KiB"
            raise RefusalError(Code.TOO_LARGE, reason)
        return text

    @contextmanager
    def _counted(self) -> Iterator[None]:
        limits, sockets, client = self._hub.limits, self._hub.sockets, self._address
        if sockets.get(client, 0) >= limits.sockets_per_client:
            reason = f"a client may have {limits.sockets_per_client} connections at once"
            raise RefusalError(Code.TOO_OFTEN, reason, _BUSY_RETRY_S)
        if sum(sockets.values()) >= limits.sockets:
            reason = f"this server has its limit of {limits.sockets} connections"
            raise RefusalError(Code.UNAVAILABLE, reason, _BUSY_RETRY_S)
        sockets[client] = sockets.get(client, 0) + 1
        try:
            yield
        finally:
            sockets[client] -= 1
            if not sockets[client]:
                del sockets[client]
