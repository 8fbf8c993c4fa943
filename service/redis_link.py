"""The connection to Redis, for users who all know what to do without it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

T = TypeVar("T")

TIMEOUT_SECONDS = 0.25
RETRY_SECONDS = 0.5
QUIET_SECONDS = 2.0
CONNECTIONS = 16

_FAILURES = (RedisError, OSError)  # OSError includes TimeoutError

log = logging.getLogger(__name__)


class RedisLink:
    def __init__(self, client: Redis) -> None:
        self._client = client
        self.is_up = True

    async def attempt(self, command: Callable[[Redis], Awaitable[T]]) -> T | None:
        """None if Redis fails, and from then on at once, until `run` finds it back."""
        if not self.is_up:
            return None
        try:
            return await self._in_time(command)
        except _FAILURES as error:
            if self.is_up:
                log.warning("Redis is not answering; carrying on without it: %r", error)
                self.is_up = False
            return None

    async def listen(self, channel: str, on_message: Callable[[bytes], object]) -> None:
        """Never returns. What is published while Redis is away is lost."""
        while True:
            with suppress(*_FAILURES):
                await self._listen_until_failure(channel, on_message)
            await asyncio.sleep(RETRY_SECONDS)

    async def run(self) -> None:
        """Notices an outage on an idle node too, and the end of one."""
        while True:
            if self.is_up:
                await self.attempt(lambda client: client.ping())
            else:
                with suppress(*_FAILURES):
                    await self._in_time(lambda client: client.ping())
                    self.is_up = True
                    log.info("Redis is back")
            await asyncio.sleep(RETRY_SECONDS)

    async def _in_time(self, command: Callable[[Redis], Awaitable[T]]) -> T:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await command(self._client)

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


def check_redis_url(url: str) -> None:
    """Raises ValueError. Whether Redis answers is no condition for starting."""
    parse_url(url)


@asynccontextmanager
async def open_redis(url: str | None) -> AsyncIterator[RedisLink | None]:
    if url is None:
        yield None
        return
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=CONNECTIONS,
        socket_timeout=1,
        socket_connect_timeout=1,
        retry=Retry(NoBackoff(), retries=0),
    )
    try:
        yield RedisLink(Redis(connection_pool=pool))
    finally:
        with suppress(*_FAILURES):
            await pool.disconnect()
