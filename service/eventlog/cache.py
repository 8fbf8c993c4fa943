"""A node's cache of one kind of aggregate. It is stale whenever another node has written.

After a failover or a restore it may even hold events that the database has lost. So each catch-up
reads again the event that it goes on from, and starts afresh if that is gone or has another hash.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from domain.game.chain import Sealed
from service.eventlog.aggregate import Aggregate
from service.eventlog.log import EventLog
from service.eventlog.rewinds import has_gone_back, note_rewind
from service.eventlog.rows import StoredEvent
from service.eventlog.watchers import FollowedLog
from service.runtime import shares
from service.runtime.caches import Cache

KNOWN_A_SLICE, UNKNOWN_A_SLICE = 50, 3


class LogCache[A: Aggregate]:
    """Those that are over are kept apart, so that they push out none in play."""

    def __init__[R: StoredEvent, E](
        self,
        log: EventLog[R, E],
        advanced: Callable[[A | None, Sequence[R], Sequence[Sealed[E]]], A],
        in_play: Cache[str, A],
        ended: Cache[str, A],
    ) -> None:
        self.log: EventLog[Any, Any] = log
        self.followed: dict[str, FollowedLog[A]] = {}
        """Each is given every event that this node learns of, whoever wrote it."""
        self._advanced: Callable[..., A] = advanced
        self._in_play = in_play
        self._ended = ended

    def peek(self, log_id: str) -> A | None:
        return self._in_play.get(log_id) or self._ended.get(log_id)

    async def catch_up(self, log_id: str) -> A | None:
        """With all that was committed before this call, or None if there is no such log."""
        known = self._known(log_id)
        return await self._to_the_head(log_id, known, await self._page(log_id, known))

    async def catch_up_all(self, log_ids: Iterable[str]) -> list[A]:
        cached: list[str] = []
        others: list[str] = []
        for log_id in log_ids:
            (cached if self._known(log_id) else others).append(log_id)
        caught_up = []
        for ids, size in (cached, KNOWN_A_SLICE), (others, UNKNOWN_A_SLICE):
            async for start in shares.sliced(range(0, len(ids), size)):
                known = {log_id: self._known(log_id) for log_id in ids[start : start + size]}
                pages = await asyncio.gather(*map(self._page, known, known.values(), strict=True))
                async for one in shares.sliced(zip(known, known.values(), pages, strict=True)):
                    caught_up.append(await self._to_the_head(*one))
        return [snapshot for snapshot in caught_up if snapshot]

    def keep(self, snapshot: A, news: Sequence[Sealed[Any]]) -> None:
        """`snapshot` must be committed. A catch-up may have got there first."""
        if kept := self.peek(snapshot.id):
            if kept.seq > snapshot.seq:
                return
            if kept.is_over != snapshot.is_over:
                self.forget(snapshot.id)
        (self._ended if snapshot.is_over else self._in_play)[snapshot.id] = snapshot
        if (followed := self.followed.get(snapshot.id)) and not followed.advance(snapshot, news):
            self._drop_after_rewind(snapshot.id)

    def forget(self, log_id: str) -> None:
        self._in_play.pop(log_id)
        self._ended.pop(log_id)

    def _drop_after_rewind(self, log_id: str) -> None:
        note_rewind(self.log.kind, log_id)
        self.forget(log_id)
        if followed := self.followed.pop(log_id, None):
            for watcher in followed.watchers:
                watcher.was_rewound = True
                watcher.wake()

    def _known(self, log_id: str) -> A | None:
        """A followed log may have left the cache, and must still be checked for a rewind."""
        if snapshot := self.peek(log_id):
            return snapshot
        followed = self.followed.get(log_id)
        return followed.snapshot if followed else None

    def _page(self, log_id: str, known: A | None) -> Awaitable[list[StoredEvent]]:
        """It begins with the last event of `known`."""
        return self.log.page_after(log_id, max(_seq(known) - 1, 0))

    async def _to_the_head(self, log_id: str, known: A | None, page: list[StoredEvent]) -> A | None:
        snapshot, is_head = self._take_in(log_id, known, page)
        while not is_head:
            async with shares.in_slices():
                known = self._known(log_id)
                snapshot, is_head = self._take_in(log_id, known, await self._page(log_id, known))
        return snapshot

    def _take_in(
        self, log_id: str, known: A | None, page: list[StoredEvent]
    ) -> tuple[A | None, bool]:
        """The aggregate, and whether there is no more to read."""
        # While the page was read, the cached one may have been moved on, dropped, or pushed out.
        present = self._known(log_id)
        if known and has_gone_back(known.hash, page):
            if present and present.hash == known.hash:
                self._drop_after_rewind(log_id)
            return None, False
        newest, rows = max(present, known, key=_seq), page
        if newest and page and (rows := page[newest.seq - page[0].seq :]):
            if has_gone_back(newest.hash, rows):
                return None, False
            del rows[0]
        news = self.log.decoded(rows)
        if news:
            newest = self._advanced(newest, rows, news)
        if newest:
            self.keep(newest, news)
        return newest, len(page) < self.log.rows_a_page


def _seq(snapshot: Aggregate | None) -> int:
    return snapshot.seq if snapshot else 0
