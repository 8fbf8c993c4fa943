"""The connection to Redis, for users who all know what to do without it."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlencode

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError, ResponseError

TIMEOUT_SECONDS = 0.25
TRIPS_TO_CONNECT = 8
FIRST_ROUND_TRIP_SECONDS = 0.1
PATIENT_SECONDS = 5.0
WARN_EVERY_SECONDS = 60
RETRY_SECONDS = 0.5
QUIET_SECONDS = 2.0
CONNECTIONS = 16

_FAILURES = (RedisError, OSError)  # OSError includes TimeoutError

log = logging.getLogger(__name__)


class RedisLink:
    def __init__(self, client: Redis) -> None:
        self._client = client
        self.is_up = True
        self.is_listening = False
        self._round_trips = deque([FIRST_ROUND_TRIP_SECONDS], maxlen=4)
        self._warned_at: dict[type[Exception], float] = {}

    async def attempt[T](self, command: Callable[[Redis], Awaitable[T]]) -> T | None:
        """None if Redis refuses or fails. After a failure so at once, until `run` finds it back."""
        if not self.is_up:
            return None
        try:
            # The command may have to open a connection first.
            seconds = TIMEOUT_SECONDS + TRIPS_TO_CONNECT * min(self._round_trips)
            async with asyncio.timeout(seconds):
                return await command(self._client)
        except ResponseError as error:
            self._note_refusal(error)
        except _FAILURES as error:
            self._note_outage(error)
        return None

    async def listen(self, channel: str, on_message: Callable[[bytes], object]) -> None:
        """Never returns. What is published while Redis is away is lost."""
        while True:
            with suppress(*_FAILURES):
                try:
                    await self._listen_until_failure(channel, on_message)
                except ResponseError as error:
                    self._note_refusal(error)
            self.is_listening = False
            await asyncio.sleep(RETRY_SECONDS)

    async def run(self) -> None:
        """Notices an outage on an idle node too, and the end of one."""
        while True:
            began = time.monotonic()
            try:
                async with asyncio.timeout(PATIENT_SECONDS):
                    await self._client.ping()
            except _FAILURES as error:
                self._note_outage(error)
            else:
                self._round_trips.append(time.monotonic() - began)
                if not self.is_up:
                    log.info("Redis is back")
                self.is_up = True
            await asyncio.sleep(RETRY_SECONDS)

    def _note_outage(self, error: Exception) -> None:
        if self.is_up:
            cause = str(error) or type(error).__name__
            log.warning("Redis is not answering; carrying on without it: %s", cause)
        self.is_up = False

    def _note_refusal(self, error: ResponseError) -> None:
        """It is full, say. That is no outage: other commands still work."""
        now = time.monotonic()
        if now >= self._warned_at.get(type(error), -math.inf) + WARN_EVERY_SECONDS:
            self._warned_at[type(error)] = now
            log.warning("Redis refuses a command; carrying on without it: %s", error)

    async def _listen_until_failure(
        self, channel: str, on_message: Callable[[bytes], object]
    ) -> None:
        async with self._client.pubsub() as subscription:
            await subscription.subscribe(channel)
            pinged = False
            while True:
                message = await subscription.get_message(timeout=QUIET_SECONDS)
                if message is None:
                    if pinged:  # a connection can die without a word
                        raise TimeoutError
                    await subscription.ping()
                elif message["type"] == "message":
                    on_message(message["data"])
                pinged = message is None
                self.is_listening = True


def check_redis_url(url: str) -> None:
    """Raises ValueError."""
    try:
        _pool_for(url).make_connection()  # type: ignore[no-untyped-call]
    except TypeError as error:
        raise ValueError(f"it has a parameter that is not known: {error}") from error


async def check_redis(url: str, channel: str) -> None:
    """Raises ValueError if Redis refuses what nodes need. That it answers is no condition."""
    check_redis_url(url)
    async with Redis.from_pool(_pool_for(url)) as client:
        try:
            async with asyncio.timeout(PATIENT_SECONDS), client.pubsub() as subscription:
                await subscription.subscribe(channel)
                await subscription.get_message(timeout=QUIET_SECONDS)
                await client.eval("return redis.call('EXISTS', KEYS[1])", 1, channel)
        except (AuthenticationError, NoPermissionError) as error:
            needs = (
                "Its user needs the keys and channels `triomphe:*`: ~triomphe:* &triomphe:* +@all"
            )
            raise ValueError(f"Redis refuses: {error} {needs}") from error
        except _FAILURES as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise ValueError(f"{error} Name its authority's file in ssl_ca_certs.") from error


def _pool_for(url: str) -> BlockingConnectionPool:
    # Some hosts write `?ssl=true` for the scheme rediss.
    base, _, query = url.partition("?")
    given = dict(parse_qsl(query))
    if given.pop("ssl", "").lower() in ("true", "1", "yes"):
        base = base.replace("redis://", "rediss://", 1)
    return BlockingConnectionPool.from_url(
        f"{base}?{urlencode(given)}",
        max_connections=CONNECTIONS,
        socket_timeout=1,
        socket_connect_timeout=1,
        retry=Retry(NoBackoff(), retries=0),
    )


@asynccontextmanager
async def open_redis(url: str | None) -> AsyncIterator[RedisLink | None]:
    if url is None:
        yield None
        return
    pool = _pool_for(url)
    try:
        yield RedisLink(Redis(connection_pool=pool))
    finally:
        with suppress(*_FAILURES):
            await pool.disconnect()
