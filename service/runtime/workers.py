"""Worker processes, for pure work that is too slow for the event loop."""

import asyncio
import os
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Final

from anyio import BrokenWorkerProcess, to_process
from msgspec import msgpack

from domain.tournament.state import Tournament
from service.runtime.shares import between_slices
from service.runtime.shares.queue import FairQueue
from service.runtime.shares.requester import charge

WORKERS: Final = min(os.cpu_count() or 1, 4)
WORKERS_EACH: Final = max(1, WORKERS // 2)
PROCESSES: Final = WORKERS + 2
"""More than the cores, so that a short job runs beside long ones rather than after them."""
MOST_WAITING: Final = 32
LONG_JOB_SECONDS: Final = 1.0


async def run[T](work: Callable[..., T], args: tuple[object, ...]) -> T:
    """For `run_costly`. Waits in the requester's queue, and is charged to them.

    Workers start when first needed, and end with this process. Cancelling kills one.
    """
    pool = _pool_of(asyncio.get_running_loop())
    job = pickle.dumps((work, [_Packed(a) if type(a) is Tournament else a for a in args]))
    async with between_slices():
        name = await pool.queue.enter()
        spare = asyncio.get_running_loop().call_later(LONG_JOB_SECONDS, pool.start_spare, work)
        try:
            result: T
            result, seconds = await _run(job)
        finally:
            spare.cancel()
            pool.queue.leave(name)
        charge(seconds)
    return result


@dataclass
class _Packed:
    """Unpickles as the tournament. Pickling a large one takes ten times as long as this."""

    state: Tournament

    def __reduce__(self) -> tuple[Callable[[bytes], Tournament], tuple[bytes]]:
        return partial(msgpack.decode, type=Tournament), (msgpack.encode(self.state),)


class _Pool:
    def __init__(self) -> None:
        to_process.current_default_process_limiter().total_tokens = PROCESSES + 1
        self.queue = FairQueue(PROCESSES, WORKERS_EACH, MOST_WAITING)
        self._spare: asyncio.Task[object] | None = None

    def start_spare(self, work: object) -> None:
        """Has an idle worker import `work`, so that the next to ask need not wait for that."""
        if self._spare is None or self._spare.done():
            self._spare = asyncio.create_task(_run(pickle.dumps((callable, (work,)))))


@lru_cache(maxsize=1)
def _pool_of(_: asyncio.AbstractEventLoop) -> _Pool:
    return _Pool()


async def _run(job: bytes) -> tuple[Any, float]:
    # An idle worker may have been killed meanwhile. The work is pure, so it can be done again.
    with suppress(BrokenWorkerProcess):
        return await to_process.run_sync(_do_job, job, cancellable=True)
    return await to_process.run_sync(_do_job, job, cancellable=True)


def _do_job(job: bytes) -> tuple[Any, float]:
    """Runs in the worker. Gives the result, and the processor time that it took."""
    _lower_priority()
    work, args = pickle.loads(job)
    began = time.process_time()
    return work(*args), time.process_time() - began


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
