import asyncio

import pytest

from service.redis_link import open_redis


@pytest.mark.parametrize("outage", ["stopped", "frozen"])
async def test_the_link_carries_on_through_an_outage_and_recovers_by_itself(redis, outage):
    async def hears_itself(word):
        async with asyncio.timeout(30):
            while word not in heard:
                await link.attempt(lambda r: r.publish("news", word))
                await asyncio.sleep(0.02)

    heard = []
    async with open_redis(redis.url) as link, asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(work) for work in (link.run(), link.listen("news", heard.append))
        ]
        await hears_itself(b"before")
        with getattr(redis, outage)():
            assert await link.attempt(lambda r: r.ping()) is None
            assert await link.attempt(lambda r: pytest.fail("it was tried again")) is None
        await hears_itself(b"after")
        for task in tasks:
            task.cancel()
