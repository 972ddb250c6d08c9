import asyncio
import gc
import sys
import weakref

import pytest

from ticktape_server import garbage

pytestmark = pytest.mark.skipif(not gc.get_threshold()[2], reason="this Python collects in steps")


class Circle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def quick_and_undone(monkeypatch):
    monkeypatch.setattr(garbage, "_YOUNG_EVERY_S", 0)
    yield
    gc.unfreeze()


async def some_memory_checks():
    for _ in range(3 * garbage._YOUNG_PER_MEMORY_CHECK):
        await asyncio.sleep(0)


def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown():
    async def work():
        kept = Circle()
        old, young = weakref.ref(kept), weakref.ref(Circle())
        await some_memory_checks()
        assert young() is None
        del kept
        await some_memory_checks()
        assert old() is not None
        grown = [object() for _ in range(2 * sys.getallocatedblocks())]
        await some_memory_checks()
        assert old() is None
        del grown

    asyncio.run(garbage.with_short_pauses(work()))


def test_pythons_own_full_collections_are_off_only_meanwhile():
    async def thresholds():
        return gc.get_threshold()

    before = gc.get_threshold()
    assert asyncio.run(garbage.with_short_pauses(thresholds())) != before
    assert gc.get_threshold() == before
