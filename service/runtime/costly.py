"""The one call for costly work. A caller estimates its size, and this decides where it runs."""

import math
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from inspect import iscoroutinefunction
from typing import Any, overload

from service.runtime import shares, workers

# In microseconds of the event loop's time.
MOST_AT_ONCE = 1_000
MOST_ON_THE_LOOP = 9_000
LONG = math.inf
"""The size of work that can take any time, such as a search or reading an upload."""


@overload
async def run_costly[*Ts, T](
    work: Callable[[*Ts], Coroutine[Any, Any, T]], *args: *Ts, microseconds: float
) -> T: ...
@overload
async def run_costly[*Ts, T](
    work: Callable[[*Ts], T], *args: *Ts, microseconds: float = LONG
) -> T: ...
async def run_costly[*Ts](
    work: Callable[[*Ts], Any], *args: *Ts, microseconds: float = LONG
) -> Any:
    """`work(*args)`: at once, in the requester's slices, or in a worker process.

    A plain function must be pure, and its arguments are pickled: keep them flat. An async function
    stays on the event loop however long it is, so it must pause as it goes.
    """
    shares.require_no_transaction()
    is_async = iscoroutinefunction(work)
    if microseconds > MOST_ON_THE_LOOP and not is_async:
        return await workers.run(work, args)
    async with shares.in_slices() if microseconds > MOST_AT_ONCE else nullcontext():
        return await work(*args) if is_async else work(*args)
