"""Keeps the watched logs of one kind up to date with what other nodes append."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence

from service.eventlog.aggregate import Aggregate
from service.eventlog.cache import LogCache
from service.eventlog.watchers import FollowedLog, Watcher, Watchers
from service.runtime.waiting import spread

POLLED_AT_ONCE = 50
POLLED_A_SECOND = 250
"""While wake-ups arrive, the poll is only for the few that get lost, and may take its time."""


class Follower[A: Aggregate]:
    def __init__(self, cache: LogCache[A], watchers: Watchers, poll_seconds: float) -> None:
        self.wakeups_arrive: Callable[[], bool] = lambda: False
        self._cache = cache
        self._followed = cache.followed
        self._poll_seconds = poll_seconds
        self._behind: set[str] = set()
        self._fell_behind = asyncio.Event()
        watchers.workers += [self.catch_up, self._poll]

    def follow(self, watcher: Watcher, snapshot: A) -> FollowedLog[A]:
        """Whatever has happened since `snapshot` reaches the watcher too."""
        followed = self._followed.get(snapshot.id)
        if followed is None:
            followed = self._followed[snapshot.id] = FollowedLog(snapshot, self._followed)
            self._catch_up_soon(snapshot.id)  # its wake-up may have come before we listened
        followed.watchers.add(watcher)
        watcher.following[snapshot.id] = followed
        return followed

    def hear(self, log_id: str, seq: int) -> None:
        """Another node says that the log has reached `seq`."""
        followed = self._followed.get(log_id)
        if followed and followed.snapshot.seq < seq:
            self._catch_up_soon(log_id)

    def polled(self, keys: Collection[str]) -> AsyncIterator[Sequence[str]]:
        """One round of a poll. It takes longer for a crowd that gets its wake-ups."""
        unhurried = len(keys) / POLLED_A_SECOND if self.wakeups_arrive() else 0
        return spread(list(keys), max(self._poll_seconds, unhurried), POLLED_AT_ONCE)

    async def catch_up(self) -> None:
        """Reads the logs that are said to have moved."""
        while await self._fell_behind.wait():
            self._fell_behind.clear()
            behind, self._behind = self._behind, set()
            await self._cache.catch_up_all(behind)

    async def _poll(self) -> None:
        """Reads all the followed logs, since wake-ups get lost."""
        while True:
            async for ids in self.polled(self._followed):
                await self._cache.catch_up_all(one for one in ids if one in self._followed)

    def _catch_up_soon(self, log_id: str) -> None:
        self._behind.add(log_id)
        self._fell_behind.set()
