"""First pages, kept encoded: in Redis when there is one, otherwise in this process.

A page's key holds its board's version, which each request reads from the database. Nothing is
ever invalidated, so no lost message or outage can leave an old page on show.
"""

from typing import Protocol

from service.runtime.caches import Cache, Caches
from service.storage.redis_link import RedisLink

KEEP_SECONDS = 60


class HotPages(Protocol):
    async def get(self, key: str) -> bytes | None: ...
    async def put(self, key: str, page: bytes) -> None: ...


class PagesInRedis:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    async def get(self, key: str) -> bytes | None:
        page: object = await self._link.attempt(lambda redis: redis.get(key))
        return page if isinstance(page, bytes) else None

    async def put(self, key: str, page: bytes) -> None:
        _: object = await self._link.attempt(lambda redis: redis.set(key, page, ex=KEEP_SECONDS))


class PagesInProcess:
    def __init__(self, caches: Caches) -> None:
        self._pages: Cache[str, bytes] = caches.of_bytes("leaderboard_pages", megabytes=8)

    async def get(self, key: str) -> bytes | None:
        return self._pages.get(key)

    async def put(self, key: str, page: bytes) -> None:
        self._pages[key] = page
