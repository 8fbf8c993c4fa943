"""Leaderboard pages as they are served.

First pages are kept: in Redis when there is one, and otherwise in this process. A page's key holds
its board's version, which each request reads from the database. Nothing is ever invalidated, so no
lost message or outage can leave an old page on show.
"""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec

from service.eventlog.rewinds import note_rewind
from service.features.leaderboards import feed, listing, pages
from service.features.leaderboards.pages import TOP, Place, Ranking
from service.runtime.caches import Cache, Caches
from service.runtime.parts import Part
from service.storage.base import Database
from service.storage.batching import Batcher
from service.storage.redis_link import RedisLink

# Longer first pages are rarely asked for, and would crowd the others out.
HOT_LIMIT = 100
KEEP_SECONDS = 60
POLL_SECONDS = 0.2


class Leaderboards(Part):
    def __init__(self, db: Database, redis: RedisLink | None, caches: Caches) -> None:
        self._db = db
        self._redis = redis
        self._hot: Cache[str, bytes] = caches.of_bytes("leaderboard_pages", megabytes=8)
        self._looks = Batcher(self._look_at_the_feed)

    async def wait_for_results(self, after: int, seconds: float, stopping: asyncio.Event) -> None:
        """Until the feed passes `after` or goes back in time, the time is up, or the node stops."""
        seen = await feed.head(self._db)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while seen <= after and not stopping.is_set():
                    if (head := await self._looks.submit(after)) < seen:
                        note_rewind("results")
                        return
                    seen = head

    async def page(self, ranking: Ranking, after: Place, limit: int) -> bytes:
        """An encoded `LeaderboardPage`."""
        hot = after == TOP and limit <= HOT_LIMIT
        version = await listing.version(self._db, ranking.board) if hot else None
        if version is None:
            return await self._read(ranking, after, limit)
        which = f"{ranking.by}:{ranking.established:d}:{ranking.bots}"
        key = f"triomphe:leaderboard:{version}:{which}:{limit}"
        # Read after the version, so the page can be newer than its key, but never older.
        read = partial(self._read, ranking, after, limit)
        if self._redis is None:
            return await self._hot.get_or_make(key, read)
        kept: object = await self._redis.attempt(lambda redis: redis.get(key))
        if isinstance(kept, bytes):
            return kept
        page = await read()
        _: object = await self._redis.attempt(lambda redis: redis.set(key, page, ex=KEEP_SECONDS))
        return page

    async def _look_at_the_feed(self, waiting: list[int]) -> list[int]:
        await asyncio.sleep(POLL_SECONDS)
        return [await feed.head(self._db)] * len(waiting)

    async def _read(self, ranking: Ranking, after: Place, limit: int) -> bytes:
        return msgspec.json.encode(await pages.page(self._db, ranking, after, limit))
