"""The end of a table that only grows, such as the feed. One read serves all who wait for it."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context

from msgspec import Struct

from service.eventlog.rewinds import note_rewind
from service.eventlog.watchers import Watcher
from service.runtime.waiting import is_set_within
from service.storage.base import Database, StoreUnavailable
from service.storage.batching import Batcher


class Place(Struct, frozen=True, order=True, gc=False):
    position: int = 0
    tag: str = ""
    """Tells it from the same position in a history that the database has lost."""


class Tail:
    """`table` has a `position`, and `tag` is the SQL for a row's tag. `kind` labels a metric."""

    def __init__(self, db: Database, kind: str, table: str, tag: str, poll_seconds: float) -> None:
        self.rewinds = 0
        self._db = db
        self._kind = kind
        self._sql = f"""SELECT position, {tag} FROM {table}
                        WHERE position IN ($1, (SELECT max(position) FROM {table}))"""
        self._poll_seconds = poll_seconds
        self._end = Place()
        self._read_at = -math.inf
        self._reads = Batcher(self._read_for)
        self._watchers: set[Watcher] = set()
        self._has_grown = asyncio.Event()
        self._polling: asyncio.Task[None] | None = None

    async def read(self) -> Place:
        """With all that was committed, on any node, before this call."""
        return await self._reads.submit(None)

    async def recent(self) -> Place:
        """Good enough for a watcher, which is woken if there is more."""
        is_recent = time.monotonic() - self._read_at < 2 * self._poll_seconds
        return self._end if is_recent else await self.read()

    def look_now(self) -> None:
        """This node has added to the table, so its watchers need not wait for the poll."""
        self._has_grown.set()

    @contextmanager
    def waking(self, watcher: Watcher) -> Iterator[None]:
        """Wakes the watcher whenever the end moves."""
        self._watchers.add(watcher)
        if self._polling is None or self._polling.done():
            # With no context of its own it would keep that of this request.
            self._polling = asyncio.create_task(self._poll(), context=Context())
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    async def _poll(self) -> None:
        while self._watchers:
            self._has_grown.clear()
            with suppress(StoreUnavailable):
                await self.read()
            await is_set_within(self._has_grown, self._poll_seconds)

    async def _read_for(self, callers: list[None]) -> list[Place]:
        before = self._end
        found = [Place(*row) for row in await self._db.fetch(self._sql, before.position)]
        self._end, self._read_at = max(found, default=Place()), time.monotonic()
        has_gone_back = before.position > 0 and before not in found
        if has_gone_back:
            self.rewinds += 1
            note_rewind(self._kind)
        if self._end != before:
            for watcher in self._watchers:
                watcher.was_rewound |= has_gone_back
                watcher.wake()
        return [self._end] * len(callers)
