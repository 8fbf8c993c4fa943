import asyncio
import gc
import sys
import weakref

import pytest

from service.runtime import collector
from service.runtime.collector import collect_garbage


class Knot:
    def __init__(self):
        self.itself = self


async def passes(count):
    def young_passes():
        return gc.get_stats()[1]["collections"]

    until = young_passes() + count
    while young_passes() < until:  # noqa: ASYNC110
        await asyncio.sleep(0.001)


@pytest.fixture
async def collecting(monkeypatch):
    monkeypatch.setattr(collector, "YOUNG_SECONDS", 0.001)
    monkeypatch.setattr(collector, "YOUNG_PASSES_A_LOOK", 2)
    monkeypatch.setattr(collector, "GROWTH_FOR_A_FULL_PASS", 1.01)
    task = asyncio.create_task(collect_garbage())
    await passes(1)
    yield
    task.cancel()
    await asyncio.wait([task])
    gc.unfreeze()


async def test_a_young_cycle_is_freed_at_the_next_pass(collecting):
    young = weakref.ref(Knot())
    await passes(1)
    assert young() is None


async def test_an_old_cycle_waits_for_growth_that_no_crowd_explains(collecting):
    knot = Knot()
    old, size = weakref.ref(knot), sys.getallocatedblocks() // 20
    await passes(1)
    del knot

    crowd = [asyncio.create_task(asyncio.sleep(60)) for _ in range(size // 10)]
    await passes(4)
    assert old() is not None

    for task in crowd:
        task.cancel()
    await asyncio.wait(crowd)  # they have left, and their memory is still held
    await passes(4)
    assert old() is None
