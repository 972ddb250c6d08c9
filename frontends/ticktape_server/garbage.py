"""Collects garbage in short pauses, since every room waits while it is collected.

Python counts each object that outlives two collections towards a full one, even after it is freed.
A busy server's states and timers all do, so it would keep stopping for no gain.
"""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_YOUNG_EVERY_S = 0.05
_YOUNG_PER_MEMORY_CHECK = 20
_GROWTH = 2
_NEVER = 2**31 - 1


async def with_short_pauses(work: Coroutine[Any, Any, T]) -> T:
    """It governs the whole process. What exists by now is never looked through again."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(*thresholds[:2], _NEVER)
    collecting = asyncio.create_task(_keep_collecting())
    try:
        return await work
    finally:
        collecting.cancel()
        gc.set_threshold(*thresholds)


async def _keep_collecting() -> None:
    """Young objects while they are few, and all of them only once memory has doubled."""
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_PER_MEMORY_CHECK):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        if sys.getallocatedblocks() >= _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
