import asyncio

import pytest

from service.eventlog.locks import LockPerGame


async def queue_behind_one(turns, names):
    served = []

    async def wait(name):
        await turns.take("game")
        served.append(name)
        turns.hand_on("game")

    await turns.take("game")
    tasks = [asyncio.create_task(wait(name)) for name in names]
    await asyncio.sleep(0)
    return tasks, served


async def test_commands_of_one_game_take_turns_and_hold_up_no_other_game():
    turns = LockPerGame()
    tasks, served = await queue_behind_one(turns, "abc")
    await turns.take("another")
    assert served == []
    turns.hand_on("game")
    await asyncio.gather(*tasks)
    assert served == ["a", "b", "c"]


@pytest.mark.parametrize("has_the_turn", [False, True])
async def test_a_command_that_is_cancelled_does_not_keep_the_turn(has_the_turn):
    turns = LockPerGame()
    (first, second), served = await queue_behind_one(turns, "ab")
    steps = [first.cancel, lambda: turns.hand_on("game")]
    for step in reversed(steps) if has_the_turn else steps:
        step()
    async with asyncio.timeout(5):
        await second
        await turns.take("game")
    assert served == ["b"]
