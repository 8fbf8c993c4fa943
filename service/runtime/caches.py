"""Everything that a node keeps in memory to save work, under one budget.

Reads are on the path of every move, so they only count in plain integers.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from prometheus_client import Counter, Gauge

from service.runtime import shares
from service.runtime.parts import Part
from service.runtime.waiting import shared_task

MB = 2**20
BUDGET_BYTES = 200 * MB
LEAST_BYTES = 8 * MB
"""The budget leaves each cache this much, however much the reserved ones have taken."""
KEY_BYTES = 500
PUBLISH_SECONDS = 5

_HITS = Counter("triomphe_cache_hits", "Reads that a cache answered.", ["cache"])
_MISSES = Counter("triomphe_cache_misses", "Reads that it could not answer.", ["cache"])
_EVICTIONS = Counter("triomphe_cache_evictions", "Entries dropped to make room.", ["cache"])
_BYTES = Gauge("triomphe_cache_bytes", "Estimated size.", ["cache"], multiprocess_mode="livesum")


class Cache[K, V]:
    """When it is full, it drops the entry that was written longest ago."""

    def __init__(
        self, owner: Caches, most_bytes: int, weigh: Callable[[V], int], reserved: bool
    ) -> None:
        self.bytes = self.hits = self.misses = self.evictions = 0
        self.reserved = reserved
        self._owner = owner
        self._most_bytes = most_bytes
        self._weigh = weigh
        self._entries: OrderedDict[K, V] = OrderedDict()
        self._making: dict[K, asyncio.Task[V]] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._entries

    def get(self, key: K) -> V | None:
        value = self._entries.get(key)
        if value is None and key not in self._entries:
            self.misses += 1
        else:
            self.hits += 1
        return value

    def values(self) -> Iterable[V]:
        return self._entries.values()

    def __setitem__(self, key: K, value: V) -> None:
        self.pop(key)
        self._entries[key] = value
        self.bytes += self._weigh(value)
        while self.bytes > self._most_bytes:
            self.evict()
        if not self.reserved:
            self._owner.keep_to_budget()

    def pop(self, key: K) -> V | None:
        if key not in self._entries:
            return None
        value = self._entries.pop(key)
        self.bytes -= self._weigh(value)
        return value

    def evict(self) -> None:
        self.pop(next(iter(self._entries)))
        self.evictions += 1

    def clear(self) -> None:
        self._entries.clear()
        self.bytes = 0

    async def get_or_make(self, key: K, make: Callable[[], Awaitable[V]]) -> V:
        """Makes the value once for all who ask, in the slices of the first. A hit renews it.

        Nothing is invalidated, so the key must name all that the value depends on. Name a state of
        a log by its head's hash: after a rewind, a seq can come round again.
        """
        shares.require_no_transaction()
        if key in self._entries:
            self.hits += 1
            self._entries.move_to_end(key)
            return self._entries[key]
        self.misses += 1
        if key not in self._making:
            self._making[key] = shared_task(self._make(key, make))
        async with shares.between_slices():
            return await asyncio.shield(self._making[key])

    async def _make(self, key: K, make: Callable[[], Awaitable[V]]) -> V:
        try:
            async with shares.in_slices():
                self[key] = value = await make()
                return value
        finally:
            del self._making[key]


class Caches(Part):
    """Gives the cache of a name, and makes it the first time.

    Each cache has a limit of its own. If together they pass the budget, the largest gives way,
    unless it is `reserved`: so no visitor can push out games in play, tokens or rate limits.
    """

    def __init__(self) -> None:
        self._named: dict[str, Cache[Any, Any]] = {}

    def of_objects(
        self, name: str, most: int, *, bytes_each: int, reserved: bool = False
    ) -> Cache[Any, Any]:
        """`bytes_each` is an estimate, since measuring an object costs more than keeping it."""
        cache: Cache[Any, Any] = Cache(self, most * bytes_each, lambda _: bytes_each, reserved)
        return self._named.setdefault(name, cache)

    def of_bytes(
        self, name: str, megabytes: int, length: Callable[[Any], int] = len
    ) -> Cache[Any, Any]:
        cache: Cache[Any, Any] = Cache(self, megabytes * MB, lambda v: KEY_BYTES + length(v), False)
        return self._named.setdefault(name, cache)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(PUBLISH_SECONDS)
            self.keep_to_budget()  # the reserved caches do not stop to check as they grow
            self.publish_metrics()

    def publish_metrics(self) -> None:
        for name, cache in self._named.items():
            _HITS.labels(name).inc(cache.hits)
            _MISSES.labels(name).inc(cache.misses)
            _EVICTIONS.labels(name).inc(cache.evictions)
            _BYTES.labels(name).set(cache.bytes)
            cache.hits = cache.misses = cache.evictions = 0

    def keep_to_budget(self) -> None:
        caches = self._named.values()
        while sum(cache.bytes for cache in caches) > BUDGET_BYTES:
            large = [one for one in caches if not one.reserved and one.bytes > LEAST_BYTES]
            if not large:
                return
            max(large, key=lambda cache: cache.bytes).evict()
