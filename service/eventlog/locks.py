"""One command at a time for each log on a node, in the order in which they came."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class LockPerLog:
    """Cheaper than an asyncio.Lock for each log, since nearly every command finds its log free."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[asyncio.Future[None]] | None] = {}

    @asynccontextmanager
    async def held(self, log_id: str) -> AsyncIterator[None]:
        if not self.acquire_if_free(log_id):
            await self.wait_for(log_id)
        try:
            yield
        finally:
            self.release(log_id)

    def acquire_if_free(self, log_id: str) -> bool:
        if log_id in self._waiting:
            return False
        self._waiting[log_id] = None
        return True

    async def wait_for(self, log_id: str) -> None:
        """Acquires a lock that is not free."""
        queue = self._waiting[log_id] = self._waiting[log_id] or deque()
        acquired = asyncio.get_running_loop().create_future()
        queue.append(acquired)
        try:
            await acquired
        except asyncio.CancelledError:
            if not acquired.cancelled():  # the lock had just been handed to this command
                self.release(log_id)
            raise

    def release(self, log_id: str) -> None:
        queue = self._waiting[log_id]
        while queue:
            if not (acquired := queue.popleft()).cancelled():
                acquired.set_result(None)
                return
        del self._waiting[log_id]
