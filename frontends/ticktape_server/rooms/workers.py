"""The rooms' worker processes. More are started while the others are slow, so none holds all up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from ticktape_server.limits import Limits
from ticktape_server.processes import Worker
from ticktape_server.rooms.worker import work

T = TypeVar("T")

_PATIENCE_S = 0.25
_START_S = 120


class JobError(Exception):
    """A job raised. The message is its traceback, which is for the server's log alone."""


@attrs.define
class _Slot:
    worker: Worker | None = None
    is_up: bool = False


class RoomWorkers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._slots: list[_Slot] = []
        self._idle: asyncio.LifoQueue[_Slot] = asyncio.LifoQueue()
        self._minders = ThreadPoolExecutor(limits.rooms.workers, thread_name_prefix="room-minder")
        self._grown_at = -_PATIENCE_S

    async def run(self, job: Callable[[], T], within_s: float) -> T:
        """`job` is pickled. Raises JobError, or WorkerLostError if it takes too long."""
        slot = await self._free_slot()
        asking = asyncio.wrap_future(self._minders.submit(self._ask, slot, job, within_s))
        asking.add_done_callback(lambda _: self._idle.put_nowait(slot))
        result: T
        result, trouble = await asyncio.shield(asking)
        if trouble:
            raise JobError(trouble)
        return result

    def close(self) -> None:
        self._minders.shutdown(wait=False, cancel_futures=True)
        for slot in self._slots:
            if slot.worker:
                slot.worker.close()

    async def _free_slot(self) -> _Slot:
        now = asyncio.get_running_loop().time
        while self._slots:
            may_grow = len(self._slots) < self._limits.rooms.workers
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_S if may_grow else None):
                    return await self._idle.get()
            may_grow = len(self._slots) < self._limits.rooms.workers
            is_starting = not all(slot.is_up for slot in self._slots)
            if may_grow and not is_starting and now() - self._grown_at >= _PATIENCE_S:
                break
        self._grown_at = now()
        self._slots.append(_Slot())
        return self._slots[-1]

    def _ask(self, slot: _Slot, job: Callable[[], Any], within_s: float) -> Any:
        """An empty job goes first, so that the time to start a process is not the job's."""
        try:
            slot.worker = slot.worker or Worker(work, self._limits)
            slot.worker.ask((tuple, _START_S), _START_S)
        finally:
            slot.is_up = True
        return slot.worker.ask((job, within_s), within_s)
