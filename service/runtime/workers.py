"""Worker processes, for pure work that is too slow for the event loop."""

import asyncio
import os
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Final

from anyio import BrokenWorkerProcess, to_process

from service.runtime.shares.payer import charge
from service.runtime.shares.queue import FairQueue
from service.runtime.shares.turns import out_of_turn

WORKERS: Final = min(os.cpu_count() or 1, 4)
WORKERS_EACH: Final = max(1, WORKERS // 2)
PROCESSES: Final = WORKERS + 2
"""More than the cores, so that a short job runs beside long ones rather than after them."""
MOST_WAITING: Final = 32
LONG_JOB_SECONDS: Final = 1.0


async def in_worker[*Ts, T](work: Callable[[*Ts], T], *args: *Ts) -> T:
    """Waits in the payer's queue, and is charged to them. Arguments are pickled: keep them flat.

    Workers start when first needed, and end with this process. Cancelling kills one.
    """
    pool = _pool_of(asyncio.get_running_loop())
    job = pickle.dumps((work, args))
    async with out_of_turn():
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
        return await to_process.run_sync(_politely, job, cancellable=True)
    return await to_process.run_sync(_politely, job, cancellable=True)


def _politely(job: bytes) -> tuple[Any, float]:
    """The result, and the processor time that it took."""
    _give_way_to_live_games()
    work, args = pickle.loads(job)
    began = time.process_time()
    return work(*args), time.process_time() - began


@cache
def _give_way_to_live_games() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
