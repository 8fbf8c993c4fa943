"""Waiting for a signal or else for a while, and spreading work over a while."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Sequence
from typing import Any


class Stopping(asyncio.Event):
    """Set on SIGTERM, when streams and long polls must end."""


async def is_set_within(signal: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await signal.wait()
    except TimeoutError:
        return False


def shared_task[T](work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """A task that several requests await through `shield`, and whose failure they report.

    If their clients have all hung up, asyncio would otherwise log an outage as an error.
    """
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task


async def spread[T](items: Sequence[T], seconds: float, at_once: int) -> AsyncIterator[Sequence[T]]:
    """Batches of `items`, evenly over that time. It takes the time even if there are none."""
    starts, clock = range(0, len(items) or 1, at_once), asyncio.get_running_loop().time
    due = clock()
    for start in starts:
        yield items[start : start + at_once]
        due += seconds / len(starts)  # and not from now, or a busy loop would stretch the round
        await asyncio.sleep(due - clock())
