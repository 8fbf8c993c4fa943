import asyncio
from contextlib import asynccontextmanager

import pytest

from service.storage import workers
from service.storage.base import StoreUnavailable
from service.storage.workers import Queue, fault_logged

NEVER = 3600


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setattr(workers, "RESTART_SECONDS", 0)


@asynccontextmanager
async def running(queue, sweep):
    async with asyncio.timeout(30), asyncio.TaskGroup() as tasks:
        loop = tasks.create_task(queue.run(sweep))
        yield
        loop.cancel()


async def test_a_wake_during_a_sweep_brings_another():
    queue, swept = Queue(NEVER), asyncio.Queue()
    left = ["second", "first"]

    async def sweep():
        swept.put_nowait(left.pop())
        if left:
            queue.wake()

    async with running(queue, sweep):
        assert [await swept.get(), await swept.get()] == ["first", "second"]


@pytest.mark.parametrize("failure", [StoreUnavailable, KeyError])
async def test_a_job_goes_on_when_a_sweep_fails_and_its_end_wakes_the_loop(failure):
    queue, may_end, seen = Queue(NEVER), asyncio.Event(), asyncio.Queue()
    is_first = True

    async def sweep():
        nonlocal is_first
        if is_first:
            is_first = False
            queue.start("slow", may_end.wait)
            raise failure
        seen.put_nowait(dict(queue.running))

    async with running(queue, sweep):
        assert await seen.get() == {"slow": 1}
        may_end.set()
        assert await seen.get() == {}


def test_a_fault_in_one_item_is_logged_and_an_outage_is_passed_on(caplog):
    with fault_logged("Game %s is broken", "g"):
        raise KeyError
    assert "Game g is broken" in caplog.text
    with pytest.raises(StoreUnavailable), fault_logged("unused"):
        raise StoreUnavailable
