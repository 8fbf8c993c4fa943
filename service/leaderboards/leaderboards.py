"""Leaderboard pages as they are served."""

import msgspec

from service.leaderboards import listing, pages
from service.leaderboards.hot_pages import HotPages, PagesInProcess, PagesInRedis
from service.leaderboards.pages import TOP, Place, Ranking
from service.redis_link import RedisLink
from service.storage.base import Database

# Longer first pages are rarely asked for, and would crowd the others out.
HOT_LIMIT = 100


class Leaderboards:
    def __init__(self, db: Database, redis: RedisLink | None) -> None:
        self._db = db
        self._hot: HotPages = PagesInRedis(redis) if redis else PagesInProcess()

    async def page(self, ranking: Ranking, after: Place, limit: int) -> bytes:
        """An encoded `LeaderboardPage`."""
        hot = after == TOP and limit <= HOT_LIMIT
        version = await listing.version(self._db, ranking.board) if hot else None
        if version is None:
            return await self._read(ranking, after, limit)
        key = f"triomphe:leaderboard:{version}:{ranking.by}:{ranking.established:d}:{limit}"
        page = await self._hot.get(key)
        if page is None:
            # Read after the version, so the page can be newer than its key, but never older.
            page = await self._read(ranking, after, limit)
            await self._hot.put(key, page)
        return page

    async def _read(self, ranking: Ranking, after: Place, limit: int) -> bytes:
        return msgspec.json.encode(await pages.page(self._db, ranking, after, limit))
