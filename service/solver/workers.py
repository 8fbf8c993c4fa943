"""Worker processes, for pure work that is too slow for the event loop."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Final, TypeVar, TypeVarTuple

from anyio import BrokenWorkerProcess, to_process

WORKERS: Final = min(os.cpu_count() or 1, 4)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


async def in_worker(work: Callable[[*Ts], T], *args: *Ts) -> T:
    """Workers start when first needed, and end with this process. Cancelling kills one."""
    to_process.current_default_process_limiter().total_tokens = WORKERS
    # An idle worker may have been killed meanwhile. The work is pure, so it can be done again.
    with suppress(BrokenWorkerProcess):
        return await to_process.run_sync(_politely, work, args, cancellable=True)
    return await to_process.run_sync(_politely, work, args, cancellable=True)


def _politely(work: Callable[..., T], args: tuple[object, ...]) -> T:
    _give_way_to_live_games()
    return work(*args)


@cache
def _give_way_to_live_games() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
