"""Background work on the database, which outlasts an outage and a fault in any one item."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from service.runtime.waiting import is_set_within
from service.storage.base import StoreUnavailable

RESTART_SECONDS = 1.0

type Work = Callable[[], Awaitable[object]]

log = logging.getLogger(__name__)


async def keep_running(work: Work) -> None:
    """Starts `work` again after any failure, so that it need not guard against an outage."""
    while not await _succeeds(work, work.__qualname__):
        pass


class Queue:
    """The loop of a table of things that fall due, such as deadlines or deliveries.

    Every node polls the table, which picks up after a node that died. The node that adds a row
    can `wake` its own loop at once.
    """

    def __init__(self, poll_seconds: float) -> None:
        self.running: Counter[str] = Counter()
        """How many jobs are under way, by the name that `start` was given."""
        self._poll_seconds = poll_seconds
        self._woken = asyncio.Event()
        self._jobs: asyncio.TaskGroup

    def wake(self) -> None:
        self._woken.set()

    async def run(self, sweep: Work) -> None:
        """`sweep` attends to what is due. If it leaves some, it calls `wake`."""
        async with asyncio.TaskGroup() as self._jobs:
            while True:
                self._woken.clear()
                if await _succeeds(sweep, sweep.__qualname__):
                    await is_set_within(self._woken, self._poll_seconds)

    def start(self, name: str, job: Work) -> None:
        """For a slow item, which the sweep must not wait for. Its end wakes the loop."""

        async def run_job() -> None:
            await _succeeds(job, f"The job for {name}")
            self.running[name] -= 1
            if not self.running[name]:
                del self.running[name]
            self.wake()

        self.running[name] += 1
        self._jobs.create_task(run_job())


@contextmanager
def fault_logged(message: str, *args: object) -> Iterator[None]:
    """Keeps a fault in one item from holding up the others. An outage stops them all."""
    try:
        yield
    except StoreUnavailable:
        raise
    except Exception:
        log.exception(message, *args)


async def _succeeds(work: Work, name: str) -> bool:
    """After a failure it waits a while, so that no loop spins."""
    try:
        await work()
        return True
    except StoreUnavailable as error:
        log.warning("%s waits for the database: %s", name, error)
    except Exception:
        log.exception("%s failed, and will start again", name)
    await asyncio.sleep(RESTART_SECONDS)
    return False
