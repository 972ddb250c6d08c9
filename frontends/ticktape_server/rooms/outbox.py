"""What waits to be sent to one client. A room never waits for it."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from ticktape.rooms.protocol import Closed, FromServer, write_from_server
from ticktape.scores.protocol import Code, RefusalError

_LOOP_TURNS_OF_A_MOVE = 4
"""It is read, decided, stored and sent."""


class Outbox:
    def __init__(self, most_kib: int) -> None:
        self.is_closed = False
        self._most_kib = most_kib
        self._texts: deque[str] = deque()
        self._size = 0
        self._unwritten: Callable[[], str] | None = None
        """It comes before all of `_texts`."""
        self._has_mail = asyncio.Event()

    def send(self, message: FromServer) -> None:
        self.send_text(write_from_server(message))

    def send_text(self, text: str) -> None:
        if self.is_closed:
            return
        if self._size > self._most_kib * 1024:
            self._texts.clear()
            reason = f"more than the limit of {self._most_kib} KiB was waiting to be read"
            self.close(RefusalError(Code.TOO_SLOW, reason, 1))
        else:
            self._put(text)

    def send_when_written(self, write: Callable[[], str]) -> None:
        """In its order, but behind the moves that have reached the server by now, in any room."""
        if self.is_closed or self._texts or self._unwritten:
            self.send_text(write())
        else:
            self._unwritten = write
            self._has_mail.set()

    def close(self, why: RefusalError) -> None:
        if not self.is_closed:
            self._put(write_from_server(Closed(why.code, why.reason, why.retry_after_s)))
            self.is_closed = True

    async def deliver(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Returns once `Closed` has been sent."""
        while self._texts or not self.is_closed:
            await self._has_mail.wait()
            for _ in range(_LOOP_TURNS_OF_A_MOVE if self._unwritten else 0):
                await asyncio.sleep(0)
            self._has_mail.clear()
            while self._unwritten or self._texts:
                await send(self._take())

    def _take(self) -> str:
        if write := self._unwritten:
            self._unwritten = None
            return write()
        text = self._texts.popleft()
        self._size -= len(text)
        return text

    def _put(self, text: str) -> None:
        self._texts.append(text)
        self._size += len(text)
        self._has_mail.set()
