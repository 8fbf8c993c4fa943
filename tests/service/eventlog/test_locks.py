import asyncio

import pytest

from service.eventlog.locks import LockPerLog


async def acquire(locks, log_id):
    if not locks.acquire_if_free(log_id):
        await locks.wait_for(log_id)


async def queue_behind_one(locks, names):
    served = []

    async def wait(name):
        await acquire(locks, "game")
        served.append(name)
        locks.release("game")

    await acquire(locks, "game")
    tasks = [asyncio.create_task(wait(name)) for name in names]
    await asyncio.sleep(0)
    return tasks, served


async def test_commands_of_one_game_run_in_order_and_hold_up_no_other_game():
    locks = LockPerLog()
    tasks, served = await queue_behind_one(locks, "abc")
    assert locks.acquire_if_free("another")
    assert served == []
    locks.release("game")
    await asyncio.gather(*tasks)
    assert served == ["a", "b", "c"]


@pytest.mark.parametrize("has_the_lock", [False, True])
async def test_a_command_that_is_cancelled_does_not_keep_the_lock(has_the_lock):
    locks = LockPerLog()
    (first, second), served = await queue_behind_one(locks, "ab")
    steps = [first.cancel, lambda: locks.release("game")]
    for step in reversed(steps) if has_the_lock else steps:
        step()
    async with asyncio.timeout(5):
        await second
        await acquire(locks, "game")
    assert served == ["b"]
