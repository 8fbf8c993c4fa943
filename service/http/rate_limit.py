"""Token buckets: in this process, or shared by all nodes through Redis."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from service.runtime.caches import Cache, Caches
from service.storage.redis_link import RedisLink

BUCKETS = 50_000
LEASES_A_BURST = 20
SECONDS_A_REQUEST = 0.01
"""So much of a processor's time counts as one more request."""

# Takes up to `wanted` tokens if `needed` are there. Gives the number taken, and otherwise the
# milliseconds until there will be enough. It uses Redis's clock, as the nodes' may differ.
_LEASE = """
local rate, burst = tonumber(ARGV[1]) / 1000, tonumber(ARGV[2])
local needed, wanted = tonumber(ARGV[3]), tonumber(ARGV[4])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local held = redis.call('HMGET', KEYS[1], 'tokens', 'at')
local tokens = burst
if held[1] then tokens = math.min(burst, held[1] + math.max(0, now - held[2]) * rate) end
if tokens < needed then return {0, math.ceil((needed - tokens) / rate)} end
local taken = math.min(wanted, math.floor(tokens))
redis.call('HSET', KEYS[1], 'tokens', tokens - taken, 'at', now)
redis.call('PEXPIRE', KEYS[1], math.ceil(burst / rate))
return {taken, 0}
"""


@dataclass(slots=True)
class _Bucket:
    rate: int
    burst: int
    tokens: float
    filled_at: float
    leased: int = 0  # taken from the shared bucket, and not yet spent
    empty_until: float = 0.0  # so that a flood of refused requests costs Redis nothing
    leasing: asyncio.Lock = field(default_factory=asyncio.Lock)


class RateLimit:
    """A request must fit the local bucket and the shared one. Without Redis, only the first."""

    def __init__(
        self, per_second: int, burst: int, redis: RedisLink | None, caches: Caches
    ) -> None:
        self._rate = per_second
        self._burst = burst
        self._redis = redis
        self._buckets: Cache[str, _Bucket] = caches.of_objects(
            "rate_limits", BUCKETS, bytes_each=400, reserved=True
        )

    async def take(self, key: str, cost: int = 1, factor: int = 1) -> float:
        """0 if the request may go on, or else the seconds until it could.

        `factor` multiplies this key's rate and burst.
        """
        bucket = self._buckets.get(key)
        if bucket is None:
            rate, burst = self._rate * factor, self._burst * factor
            bucket = self._buckets[key] = _Bucket(rate, burst, burst, time.monotonic())
        cost = min(cost, bucket.burst)
        self._refill(bucket)
        if bucket.tokens < cost:
            return (cost - bucket.tokens) / bucket.rate

        bucket.tokens -= cost
        if bucket.leased >= cost:
            bucket.leased -= cost
        elif self._redis and (wait := await self._lease(self._redis, key, bucket, cost)):
            bucket.tokens += cost
            return wait
        return 0

    def charge(self, key: str, seconds: float) -> None:
        """For work that is done. It can empty the bucket, but leaves no debt."""
        if (cost := int(seconds / SECONDS_A_REQUEST)) and (bucket := self._buckets.get(key)):
            self._refill(bucket)
            cost = min(cost, int(bucket.tokens))
            bucket.tokens -= cost
            bucket.leased -= cost  # the next lease makes it up from the shared bucket

    def _refill(self, bucket: _Bucket) -> None:
        now = time.monotonic()
        bucket.tokens = min(bucket.burst, bucket.tokens + (now - bucket.filled_at) * bucket.rate)
        bucket.filled_at = now

    async def _lease(self, redis: RedisLink, key: str, bucket: _Bucket, cost: int) -> float:
        async with bucket.leasing:
            if bucket.leased < cost:
                if (wait := bucket.empty_until - time.monotonic()) > 0:
                    return wait
                bucket.leased = max(bucket.leased, cost - bucket.burst)
                needed = cost - bucket.leased
                # A call to Redis costs as much as a request, so one lease serves many.
                wanted = max(needed, bucket.burst // LEASES_A_BURST)
                terms = (bucket.rate, bucket.burst, needed, wanted)
                shared = f"triomphe:rate:{key}"
                reply: Any = await redis.attempt(lambda r: r.eval(_LEASE, 1, shared, *terms))
                if reply is None:
                    return 0
                taken, wait_ms = map(int, reply)
                if not taken:
                    bucket.empty_until = time.monotonic() + wait_ms / 1000
                    return wait_ms / 1000
                bucket.leased += taken
            bucket.leased -= cost
            return 0
