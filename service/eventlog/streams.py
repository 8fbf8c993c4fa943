"""Following one log: its stream of events, and long polling."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Hashable, Sequence
from contextlib import suppress
from typing import Any

from domain.game.chain import Sealed
from service.access.caller import Caller
from service.eventlog import sse
from service.eventlog.aggregate import Aggregate
from service.eventlog.follower import Follower
from service.eventlog.repository import Repository
from service.eventlog.rewinds import has_gone_back
from service.eventlog.watchers import BACKLOG, FollowedLog, Watchers
from service.runtime import shares
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable


class Streams[A: Aggregate, V: Hashable](ABC):
    """`V` is a viewer: readers with the same one are sent the same bytes."""

    poll_seconds: float
    rewound_detail: str
    """For a reader whose event `{seq}` is lost."""

    def __init__(self, repository: Repository[A, Any, Any], watchers: Watchers) -> None:
        self.follower = Follower(repository.cache, watchers, self.poll_seconds)
        self._repository = repository
        self._log = repository.cache.log
        self._watchers = watchers

    @abstractmethod
    async def _admit(self, snapshot: A, caller: Caller | None, invite: str | None) -> V:
        """Raises Problem if the caller may no longer read the log."""

    @abstractmethod
    def _framed(self, viewer: V, events: Sequence[Sealed[Any]]) -> bytes: ...

    async def wait_past(
        self, snapshot: A, after: int, seconds: float, who: str, seen_hash: str | None = None
    ) -> A:
        """The aggregate once it is past `after`, or when the time is up or the node stops."""
        if snapshot.seq > after:
            return snapshot
        async with self._watchers.long_poll(who, seconds) as watcher:
            followed = self.follower.follow(watcher, snapshot)
            while followed.snapshot.seq <= after and self._watchers.goes_on(watcher):
                await watcher.wait()
        if watcher.was_rewound:
            snapshot = await self._repository.snapshot(snapshot.id)
            if seen_hash:
                await self.check_place(snapshot, after, seen_hash)
            return snapshot
        return followed.snapshot

    async def check_place(self, snapshot: A, seq: int, seen_hash: str | None) -> None:
        """Refuses a reader who was given an event that the database has lost since."""
        is_lost = seq > snapshot.seq
        if seen_hash and seq and not is_lost:
            is_latest = seq == snapshot.seq
            found = [snapshot] if is_latest else await self._log.read(snapshot.id, seq - 1, 1)
            is_lost = has_gone_back(bytes.fromhex(seen_hash), found)
        if is_lost:
            raise Problem("log_rewound", self.rewound_detail.format(seq=seq))

    def frames(
        self, snapshot: A, after: int, caller: Caller | None, invite: str | None, who: str
    ) -> AsyncGenerator[bytes]:
        self._watchers.check_room_for(who)
        return self._frames(snapshot, after, caller, invite, who)

    async def _frames(
        self, snapshot: A, after: int, caller: Caller | None, invite: str | None, who: str
    ) -> AsyncGenerator[bytes]:
        # When the reader's rights lapse or the log is away, it is told why on reconnecting.
        with self._watchers.watcher(who) as watcher, suppress(Problem, StoreUnavailable):
            followed = self.follower.follow(watcher, snapshot)
            followed.keeps_latest = True
            while self._watchers.goes_on(watcher):
                now = followed.snapshot
                if now.seq > after:
                    viewer = await self._admit(now, caller, invite)
                    if followed.snapshot is not now:
                        continue
                    if chunk := self._from_memory(followed, viewer, after):
                        after = now.seq
                    else:
                        upto = min(now.seq, after + BACKLOG)
                        chunk, after = await self._from_log(now, viewer, after, upto), upto
                    if watcher.was_rewound:
                        return
                    watcher.ping_due = False
                    yield chunk
                elif now.is_over and after >= snapshot.seq:
                    return
                elif watcher.ping_due:
                    watcher.ping_due = False
                    yield sse.PING
                else:
                    await watcher.wait()

    def _from_memory(self, followed: FollowedLog[A], viewer: V, after: int) -> bytes | None:
        chunk = followed.frames.get((viewer, after))
        if not chunk and (latest := followed.latest(after)):
            chunk = followed.frames[viewer, after] = self._framed(viewer, latest)
        return chunk

    async def _from_log(self, snapshot: A, viewer: V, after: int, upto: int) -> bytes:
        async with shares.in_slices():
            events = await self._log.events(snapshot.id, after, upto)
            await self._repository.snapshot(snapshot.id)  # closes the stream if the log was rewound
            return self._framed(viewer, events)
