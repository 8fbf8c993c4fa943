import asyncio
import time

import pytest

from service.runtime import shares
from service.runtime.costly import run_costly
from service.runtime.errors import Problem
from service.runtime.shares.queue import FairQueue
from service.runtime.workers import PROCESSES


def on_behalf_of(name, work, charge=None):
    async def run():
        shares.current_requester.set(shares.Requester(name, charge))
        return await work()

    return asyncio.create_task(run())


async def test_requesters_are_served_in_rotation_however_much_one_has_queued():
    queue, served = FairQueue(places=1, places_each=1, most_waiting=10), []

    async def visit():
        served.append(name := await queue.enter())
        await asyncio.sleep(0)
        queue.leave(name)

    await asyncio.gather(*(on_behalf_of(name, visit) for name in "aaaabbc"))
    assert "".join(served) == "abcabaa"


async def test_a_full_queue_refuses_its_own_requester_only():
    queue = FairQueue(places=2, places_each=1, most_waiting=1)
    first, waiting, refused, other = (on_behalf_of(name, queue.enter, print) for name in "aaab")
    assert await asyncio.gather(first, other) == ["a", "b"]
    with pytest.raises(Problem, match="1 requests waiting"):
        await refused
    waiting.cancel()
    queue.leave("a")
    assert await on_behalf_of("a", queue.enter) == "a"


async def test_a_slice_that_waits_for_its_requesters_next_is_no_deadlock():
    async def inner():
        async with shares.in_slices():
            return "done"

    async def outer():
        async with shares.in_slices():
            return await asyncio.create_task(inner())

    assert await asyncio.wait_for(on_behalf_of("ann", outer), 10) == "done"


async def test_a_short_job_runs_beside_anothers_long_ones_and_work_is_charged():
    long = [on_behalf_of("ann", lambda: run_costly(time.sleep, 60)) for _ in range(PROCESSES + 1)]
    charged = []
    short = on_behalf_of("bob", lambda: run_costly(sum, range(10**6)), charged.append)
    assert await asyncio.wait_for(short, 30) == sum(range(10**6))
    assert charged[0] > 0
    for job in long:
        job.cancel()
    await asyncio.wait(long)
