"""Who on this node is waiting for news of which log.

A watcher holds only its place in the log, so a slow one costs no memory. The latest events are
kept once for each log, and whoever falls further behind reads the database.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import chain, cycle, islice
from math import ceil
from typing import Any

from prometheus_client import Gauge

from domain.game.chain import Sealed, link
from service.eventlog.aggregate import Aggregate
from service.eventlog.rewinds import has_gone_back
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.runtime.waiting import Stopping, is_set_within
from service.settings import Settings
from service.storage.workers import keep_running

PING_GROUPS_A_SECOND, MOST_PING_GROUPS = 25, 1000
"""Watchers are pinged in groups, one after another."""
BACKLOG = 128
LONGEST_WAIT_SECONDS = 25
"""Under the 30 s after which proxies commonly cut a silent request."""

_WATCHERS = Gauge("triomphe_streams", "Open streams and long polls.", multiprocess_mode="livesum")


class Watcher:
    """One stream or long poll."""

    __slots__ = ("_is_woken", "_waiting", "following", "moved", "ping_due", "was_rewound")

    def __init__(self) -> None:
        self.following: dict[str, FollowedLog[Any]] = {}
        self.moved: set[str] = set()
        """The logs that have had news, until the watcher takes them out."""
        self.was_rewound = False
        """The database has lost events of a log that it follows: its reader must start again."""
        self.ping_due = True  # a first byte gets the reply's head through any proxy
        self._is_woken = False
        self._waiting: asyncio.Future[None] | None = None  # an Event takes ten times the memory

    def unfollow(self, log_id: str) -> None:
        self.following.pop(log_id).remove(self)
        self.moved.discard(log_id)

    def wake(self) -> None:
        self._is_woken = True
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)

    async def wait(self) -> None:
        """Until there is news, a ping is due, or the node stops. Nothing in between is missed."""
        if not self._is_woken:
            self._waiting = asyncio.get_running_loop().create_future()
            await self._waiting
        self._is_woken, self._waiting = False, None


class FollowedLog[A: Aggregate]:
    """What the watchers of one log share. It stays in `followed` while it has any."""

    def __init__(self, snapshot: A, followed: dict[str, FollowedLog[A]]) -> None:
        self.snapshot = snapshot
        self.watchers: set[Watcher] = set()
        self.frames: dict[Hashable, bytes] = {}
        """What streams say of this snapshot, encoded once for all who see it alike."""
        self.keeps_latest = False
        """Only a stream of events needs them."""
        self._latest: deque[Sealed[Any]] = deque(maxlen=BACKLOG)
        self._followed = followed

    def remove(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        if not self.watchers and self._followed.get(self.snapshot.id) is self:
            del self._followed[self.snapshot.id]

    def latest(self, after: int) -> list[Sealed[Any]] | None:
        """None if they are no longer all here."""
        wanted = self.snapshot.seq - after
        return list(self._latest)[-wanted:] if 0 < wanted <= len(self._latest) else None

    def advance(self, snapshot: A, news: Sequence[Sealed[Any]]) -> bool:
        """False if `snapshot`, the newest that the node knows, shows that ours was lost."""
        missing = snapshot.seq - self.snapshot.seq
        if missing <= 0:
            return not has_gone_back(self.snapshot.hash, (snapshot,))
        news = news[-missing:]
        if missing > len(news):
            self._latest.clear()
        elif has_gone_back(link(self.snapshot.hash, news[0].body), news):
            return False
        if self.keeps_latest:
            self._latest.extend(news)
        self.snapshot = snapshot
        self.frames.clear()
        for watcher in self.watchers:
            watcher.moved.add(snapshot.id)
            watcher.wake()
        return True


class Watchers(Part):
    """All of a node's streams and long polls. `who` is a player, or else an address."""

    def __init__(self, stopping: Stopping, settings: Settings) -> None:
        self.stopping = stopping
        self.workers: list[Callable[[], Awaitable[None]]] = [self._ping]
        """What wakes the watchers. Each follower adds its own."""
        self._ping_seconds = settings.ping_seconds
        self._most_each = settings.limit(settings.max_streams)
        groups = min(ceil(settings.ping_seconds * PING_GROUPS_A_SECOND), MOST_PING_GROUPS)
        self._groups = [set[Watcher]() for _ in range(groups)]
        self._next_group = cycle(self._groups)
        self._open_for: Counter[str] = Counter()

    async def run(self) -> None:
        await asyncio.gather(*map(keep_running, self.workers))

    def check_room_for(self, who: str) -> None:
        if self._most_each is not None and self._open_for[who] >= self._most_each:
            detail = (
                f"You have {self._most_each} streams and long polls open, which is the limit. "
                "Close one, or follow all your games with /v1/me/stream."
            )
            raise Problem("rate_limited", detail, retry_after=5)

    def goes_on(self, watcher: Watcher) -> bool:
        return not (self.stopping.is_set() or watcher.was_rewound)

    @contextmanager
    def watcher(self, who: str) -> Iterator[Watcher]:
        watcher, group = Watcher(), next(self._next_group)
        group.add(watcher)
        self._open_for[who] += 1
        _WATCHERS.inc()
        try:
            yield watcher
        finally:
            _WATCHERS.dec()
            self._open_for[who] -= 1
            if not self._open_for[who]:
                del self._open_for[who]
            group.remove(watcher)
            for log_id in list(watcher.following):
                watcher.unfollow(log_id)

    @asynccontextmanager
    async def long_poll(self, who: str, seconds: float) -> AsyncIterator[Watcher]:
        """The block ends quietly when the time is up."""
        self.check_room_for(who)
        with self.watcher(who) as watcher, suppress(TimeoutError):
            async with asyncio.timeout(min(seconds, LONGEST_WAIT_SECONDS)):
                yield watcher

    async def _ping(self) -> None:
        """One timer for all watchers, and their last wake-up when the node stops."""
        groups, pause = cycle(self._groups), self._ping_seconds / len(self._groups)
        clock = asyncio.get_running_loop().time
        pinged_until = clock()
        while not await is_set_within(self.stopping, pause):
            due = int((clock() - pinged_until) / pause)  # several, when the loop is busy
            pinged_until += due * pause
            for watcher in chain(*islice(groups, min(due, len(self._groups)))):
                watcher.ping_due = True
                watcher.wake()
        for watcher in chain(*self._groups):
            watcher.wake()
