"""Who on this node is waiting for news of which game.

A watcher holds only its place in the log, so a slow one costs no memory. The latest events are
kept once for each game, and whoever falls further behind reads the log.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, cycle, islice
from math import ceil

from prometheus_client import Gauge

from domain.events import Event
from domain.game.chain import Sealed, link
from service.features.games.cache import Cache
from service.features.games.snapshot import Snapshot
from service.runtime.errors import Problem
from service.runtime.waiting import is_set_within, spread

POLL_SECONDS = 1.0
POLLED_AT_ONCE = 50
POLLED_A_SECOND = 250
"""While wake-ups arrive, the poll is only for the few that get lost, and may take its time."""
PING_TURNS_A_SECOND, MOST_PING_TURNS = 25, 1000
"""Watchers are pinged in groups, one after another."""
BACKLOG = 128

_WATCHERS = Gauge("triomphe_streams", "Open streams and long polls.", multiprocess_mode="livesum")


class Watcher:
    __slots__ = ("_is_woken", "_waiting", "following", "is_cut_off", "moved", "ping_due")

    def __init__(self) -> None:
        self.following: dict[str, Channel] = {}
        self.moved: set[str] = set()
        """The games that have had news, until the watcher takes them out."""
        self.is_cut_off = False
        """The database has lost events of a game that it follows: its reader must start again."""
        self.ping_due = True  # a first byte gets the reply's head through any proxy
        self._is_woken = False
        self._waiting: asyncio.Future[None] | None = None  # an Event takes ten times the memory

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


class Channel:
    """One watched game."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.watchers: set[Watcher] = set()
        self.frames: dict[Hashable, bytes] = {}
        """What streams say of this snapshot, encoded once for all who see it alike."""
        self.keeps_latest = False
        """Only a stream of events needs them."""
        self._latest: deque[Sealed[Event]] = deque(maxlen=BACKLOG)

    def latest(self, after: int) -> list[Sealed[Event]] | None:
        """None if they are no longer all here."""
        wanted = self.snapshot.game.seq - after
        return list(self._latest)[-wanted:] if 0 < wanted <= len(self._latest) else None

    def leads_to(self, snapshot: Snapshot, news: Sequence[Sealed[Event]]) -> bool:
        """False if `snapshot`, the newest that the node knows, shows that ours was lost."""
        missing = snapshot.game.seq - self.snapshot.game.seq
        if missing <= 0:
            return snapshot.hash == self.snapshot.hash
        if missing > len(news):
            return True
        return link(self.snapshot.hash, news[-missing].body) == news[-missing].hash

    def advance(self, snapshot: Snapshot, news: Sequence[Sealed[Event]]) -> None:
        missing = snapshot.game.seq - self.snapshot.game.seq
        if missing <= 0:
            return
        if missing > len(news):
            self._latest.clear()
        if self.keeps_latest:
            self._latest.extend(news[-missing:])
        self.snapshot = snapshot
        self.frames.clear()
        for watcher in self.watchers:
            watcher.moved.add(snapshot.game.id)
            watcher.wake()


class Watching:
    def __init__(
        self, cache: Cache, stopping: asyncio.Event, ping_seconds: float, most_each: int | None
    ) -> None:
        self.stopping = stopping
        self.wakeups_arrive: Callable[[], bool] = lambda: False
        self._cache = cache
        self._ping_seconds = ping_seconds
        self._most_each = most_each
        self._channels: dict[str, Channel] = {}
        turns = min(ceil(ping_seconds * PING_TURNS_A_SECOND), MOST_PING_TURNS)
        self._groups = [set[Watcher]() for _ in range(turns)]
        self._next_group = cycle(self._groups)
        self._open_for: Counter[str] = Counter()
        self._behind: set[str] = set()
        self._fell_behind = asyncio.Event()
        cache.listeners.append(self._on_news)
        cache.on_rewind.append(self._cut_off)
        cache.held_elsewhere = self._snapshot_of

    def check_room_for(self, who: str) -> None:
        if self._most_each is not None and self._open_for[who] >= self._most_each:
            detail = (
                f"You have {self._most_each} streams and long polls open, which is the limit. "
                "Close one, or follow all your games with /v1/me/stream."
            )
            raise Problem("rate_limited", detail, retry_after=5)

    def goes_on(self, watcher: Watcher) -> bool:
        return not (self.stopping.is_set() or watcher.is_cut_off)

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
            for game_id in list(watcher.following):
                self.unfollow(watcher, game_id)

    def follow(self, watcher: Watcher, snapshot: Snapshot) -> Channel:
        """Whatever has happened since `snapshot` reaches the channel too."""
        game_id = snapshot.game.id
        channel = self._channels.get(game_id)
        if channel is None:
            channel = self._channels[game_id] = Channel(snapshot)
            self._catch_up_soon(game_id)  # its wake-up may have come before we listened
        channel.watchers.add(watcher)
        watcher.following[game_id] = channel
        return channel

    def unfollow(self, watcher: Watcher, game_id: str) -> None:
        channel = watcher.following.pop(game_id)
        channel.watchers.remove(watcher)
        if not channel.watchers and self._channels.get(game_id) is channel:
            del self._channels[game_id]

    def hear(self, game_id: str, seq: int) -> None:
        """Another node says that the game has reached `seq`."""
        channel = self._channels.get(game_id)
        if channel and channel.snapshot.game.seq < seq:
            self._catch_up_soon(game_id)

    def polled(self, keys: Collection[str]) -> AsyncIterator[Sequence[str]]:
        """One round of a poll: a second, or longer for a crowd that needs none."""
        unhurried = len(keys) / POLLED_A_SECOND if self.wakeups_arrive() else 0
        return spread(list(keys), max(POLL_SECONDS, unhurried), POLLED_AT_ONCE)

    async def catch_up(self) -> None:
        """Reads the games that are said to have moved."""
        while await self._fell_behind.wait():
            self._fell_behind.clear()
            behind, self._behind = self._behind, set()
            await self._cache.catch_up_all(behind)

    async def poll(self) -> None:
        """Reads all the games, since wake-ups get lost."""
        while True:
            async for games in self.polled(self._channels):
                await self._cache.catch_up_all(game for game in games if game in self._channels)

    async def ping(self) -> None:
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

    def _catch_up_soon(self, game_id: str) -> None:
        self._behind.add(game_id)
        self._fell_behind.set()

    def _on_news(self, snapshot: Snapshot, news: Sequence[Sealed[Event]]) -> None:
        if channel := self._channels.get(snapshot.game.id):
            if channel.leads_to(snapshot, news):
                channel.advance(snapshot, news)
            else:
                self._cache.lose(snapshot.game.id)

    def _snapshot_of(self, game_id: str) -> Snapshot | None:
        channel = self._channels.get(game_id)
        return channel.snapshot if channel else None

    def _cut_off(self, game_id: str) -> None:
        if channel := self._channels.pop(game_id, None):
            for watcher in channel.watchers:
                watcher.is_cut_off = True
                watcher.wake()
