"""Turns on the event loop, for all work but moves.

A payer has one turn at a time. While moves are being made, each turn is followed by a rest, so
that one payer gets at most a quarter of the loop.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import lru_cache

from service.runtime.shares.payer import charge
from service.runtime.shares.queue import FairQueue

TURNS_AT_ONCE = 4
MOST_WAITING = 256
SLICE_SECONDS = 0.001
REST_FOR_A_SECOND = 3
LAPSE_SECONDS = 0.05
"""A turn that waits this long for something passes on, so that turns cannot deadlock."""


_last_move_at = -math.inf


class _Turn:
    def __init__(self) -> None:
        self.task = asyncio.current_task()
        self._loop = asyncio.get_running_loop()
        self._queue = _queue_of(self._loop)
        self._lapse: asyncio.TimerHandle | None = None

    async def begin(self) -> None:
        self._name = await self._queue.enter()
        self._began = time.thread_time()
        self._lapse = self._loop.call_later(LAPSE_SECONDS, self.end)

    def is_spent(self) -> bool:
        return self._lapse is None or time.thread_time() - self._began >= SLICE_SECONDS

    def end(self) -> None:
        if self._lapse is None:
            return
        self._lapse.cancel()
        self._lapse = None
        # This counts what others did while the turn waited, so a busier node rests for longer.
        seconds = time.thread_time() - self._began
        charge(seconds)
        is_in_play = time.monotonic() - _last_move_at < 1
        rest = seconds * REST_FOR_A_SECOND if is_in_play else 0
        self._loop.call_later(rest, self._queue.leave, self._name)


_current: ContextVar[_Turn | None] = ContextVar("turn", default=None)


def note_move() -> None:
    global _last_move_at
    _last_move_at = time.monotonic()


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    """Runs the block in the payer's turn. A route's handler is in one already."""
    if _mine():
        await pause()
        yield
        return
    mine = _Turn()
    await mine.begin()
    outer = _current.set(mine)
    try:
        yield
    finally:
        mine.end()
        _current.reset(outer)


async def pause() -> None:
    """In a turn that has had its slice, waits for the next. Never call it in a transaction."""
    if (mine := _mine()) and mine.is_spent():
        mine.end()
        await mine.begin()


async def sliced[T](items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a `pause` before each."""
    for item in items:
        await pause()
        yield item


@asynccontextmanager
async def out_of_turn() -> AsyncIterator[None]:
    """For a long wait, during which the payer's other requests may go on."""
    if mine := _mine():
        mine.end()
    yield
    await pause()


def _mine() -> _Turn | None:
    """A task inherits the context of the one that made it, but not its turn."""
    current = _current.get()
    return current if current and current.task is asyncio.current_task() else None


@lru_cache(maxsize=1)
def _queue_of(_: asyncio.AbstractEventLoop) -> FairQueue:
    return FairQueue(TURNS_AT_ONCE, places_each=1, most_waiting=MOST_WAITING)
