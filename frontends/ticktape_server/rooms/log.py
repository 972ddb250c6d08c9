"""One room's rows, and their fold: append, and on a conflict catch up and decide again."""

import asyncio
from collections.abc import Callable, Sequence

from ticktape.engine import DataError
from ticktape.rooms import rows
from ticktape.rooms.room import Room
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.rooms.news import News
from ticktape_server.rooms.store import RoomStore

_FOLDED_AT_ONCE = 4


class RoomLog:
    """`room` is only ever the fold of rows that are on disk. `on_row` follows each new one."""

    def __init__(self, store: RoomStore, code: str, first_row: str, most_kib: int) -> None:
        self.code, self._store, self._most_kib = code, store, most_kib
        try:
            self.room = Room.opened(rows.read_first_row(first_row))
        except DataError as error:
            raise _unreadable(error) from None
        self.on_row: Callable[[rows.Row], None] = lambda row: None
        self.may_be_behind = False
        self.is_shared = False
        """Whether another server is known to have the room, and so must hear of each row."""
        self._size = 0
        self._keys: dict[str, set[str]] = {}
        self._lock = asyncio.Lock()

    @property
    def is_full(self) -> bool:
        return self._size >= self._most_kib * 1024

    def has_key(self, token_hash: str | None, key: str | None) -> bool:
        return key in self._keys.get(token_hash or "", ())

    async def change(self, decide: Callable[[Room], rows.Row | None]) -> rows.Row | None:
        """Store the row that `decide` gives for the newest room, if it gives one."""
        async with self._lock:
            while (row := decide(self.room)) is not None:
                if self.is_full and not isinstance(row, rows.BrokeOff | rows.Stopped | rows.Judged):
                    reason = f"this room's log has reached the limit of {self._most_kib} KiB"
                    raise RefusalError(Code.TOO_LARGE, f"{reason}: open a new room")
                text = rows.write_row(row)
                if await self._append(text):
                    self._take(row, text)
                    return row
                await self._read_on()
        return None

    async def catch_up(self, length: int | None = None) -> None:
        """To the last row, unless there are `length` already."""
        async with self._lock:
            if length is None or self.room.length < length:
                await self._read_on()

    async def fold(self, texts: Sequence[str]) -> None:
        for count, text in enumerate(texts, 1):
            try:
                row = rows.read_row(text, self.room.game)
            except DataError as error:
                raise _unreadable(error) from None
            self._take(row, text)
            if count % _FOLDED_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _append(self, text: str) -> bool:
        store, number, notify = self._store, self.room.length, self.is_shared
        try:
            is_added = await store.append(self.code, number, text, notify=notify)
        except RefusalError:
            self.may_be_behind = True  # It may have been stored all the same.
            raise
        if is_added and self.is_shared and not notify:
            store.announce(News(store.server, self.code, number + 1))
        return is_added

    async def _read_on(self) -> None:
        self.may_be_behind = False
        try:
            await self.fold(await self._store.rows(self.code, self.room.length))
        except RefusalError:
            self.may_be_behind = True
            raise

    def _take(self, row: rows.Row, text: str) -> None:
        if isinstance(row, rows.Moved) and row.key and (one := self.room.seats[row.seat]):
            self._keys.setdefault(one.token_hash or "", set()).add(row.key)
        self.room = self.room.after(row)
        self._size += len(text)
        self.on_row(row)


def _unreadable(error: DataError) -> RefusalError:
    """The error's own words could quote a row."""
    refusal = RefusalError(Code.UPGRADE, "this room is from a newer version: upgrade the server")
    refusal.__cause__ = error
    return refusal
