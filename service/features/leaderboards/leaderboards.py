"""Leaderboard pages as they are served.

First pages are kept: in Redis when there is one, and otherwise in this process. A page's key holds
its board's version, which each request reads from the database. Nothing is ever invalidated, so no
lost message or outage can leave an old page on show.
"""

from functools import partial

import msgspec

from service.eventlog.tail import Tail
from service.features.leaderboards import listing, pages
from service.features.leaderboards.pages import TOP, Place, Ranking
from service.runtime.caches import Cache, Caches
from service.runtime.parts import Part
from service.storage.base import Database
from service.storage.redis_link import RedisLink

# Longer first pages are rarely asked for, and would crowd the others out.
HOT_LIMIT = 100
KEEP_SECONDS = 60
POLL_SECONDS = 0.2


class Leaderboards(Part):
    def __init__(self, db: Database, redis: RedisLink | None, caches: Caches) -> None:
        self.results = Tail(db, "results", "results", "game_id || seq", POLL_SECONDS)
        self._db = db
        self._redis = redis
        self._hot: Cache[str, bytes] = caches.of_bytes("leaderboard_pages", megabytes=8)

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

    async def _read(self, ranking: Ranking, after: Place, limit: int) -> bytes:
        return msgspec.json.encode(await pages.page(self._db, ranking, after, limit))
