"""Slices of the event loop's time, in which all work but moves runs.

A requester has one slice at a time. While moves are being made, each slice is followed by a rest,
so that one requester gets at most a quarter of the loop.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import lru_cache

from service.runtime.shares.queue import FairQueue
from service.runtime.shares.requester import charge

SLICES_AT_ONCE = 4
MOST_WAITING = 256
SLICE_SECONDS = 0.001
REST_FACTOR = 3
LAPSE_SECONDS = 0.05
"""A slice that waits this long for something ends, so that slices cannot deadlock."""

_last_move_at = -math.inf
_tasks_in_transactions: list[object] = []
"""Not a context variable, which a task that is started in a transaction would inherit."""


class _Slice:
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
        # This counts what others did while the slice waited, so a busier node rests for longer.
        seconds = time.thread_time() - self._began
        charge(seconds)
        is_in_play = time.monotonic() - _last_move_at < 1
        rest = seconds * REST_FACTOR if is_in_play else 0
        self._loop.call_later(rest, self._queue.leave, self._name)


_current: ContextVar[_Slice | None] = ContextVar("slice", default=None)


def note_move() -> None:
    global _last_move_at
    _last_move_at = time.monotonic()


@asynccontextmanager
async def in_slices() -> AsyncIterator[None]:
    """Runs the block in the requester's slices. A route's handler is in them already."""
    await pause()
    if _mine():
        yield
        return
    mine = _Slice()
    await mine.begin()
    outer = _current.set(mine)
    try:
        yield
    finally:
        mine.end()
        _current.reset(outer)


async def pause() -> None:
    """If this task has used up its slice, waits for the next."""
    require_no_transaction()
    if (mine := _mine()) and mine.is_spent():
        mine.end()
        await mine.begin()


async def sliced[T](items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a `pause` before each."""
    require_no_transaction()
    for item in items:
        await pause()
        yield item


@asynccontextmanager
async def between_slices() -> AsyncIterator[None]:
    """For a long wait, during which this requester's other requests may go on."""
    require_no_transaction()
    if mine := _mine():
        mine.end()
    yield
    await pause()


@contextmanager
def holding_transaction() -> Iterator[None]:
    """The stores put this around each transaction."""
    _tasks_in_transactions.append(task := asyncio.current_task())
    try:
        yield
    finally:
        _tasks_in_transactions.remove(task)


def require_no_transaction() -> None:
    """Called wherever a task might wait, and not only when it does, so that any test finds it."""
    if _tasks_in_transactions and asyncio.current_task() in _tasks_in_transactions:
        raise RuntimeError("A transaction must not wait for a slice or a worker: moves wait for it")


def _mine() -> _Slice | None:
    """A task inherits the context of the one that made it, but not its slice."""
    current = _current.get()
    return current if current and current.task is asyncio.current_task() else None


@lru_cache(maxsize=1)
def _queue_of(_: asyncio.AbstractEventLoop) -> FairQueue:
    return FairQueue(SLICES_AT_ONCE, places_each=1, most_waiting=MOST_WAITING)
