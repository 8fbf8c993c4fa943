import asyncio

import pytest

from service.storage.redis_link import check_redis, open_redis
from tests.harness import Redis, Wire, free_port
from tests.harness.certificates import make_certificate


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


async def test_ssl_true_means_tls(tmp_path):
    certificate, key = make_certificate(tmp_path)
    port = free_port()
    files = ["--tls-cert-file", certificate, "--tls-key-file", key]
    with Redis("--tls-port", port, "--tls-auth-clients", "no", *files):
        url = f"redis://127.0.0.1:{port}/0?ssl=true"
        with pytest.raises(ValueError, match="ssl_ca_certs"):
            await check_redis(url, "triomphe:news")
        async with open_redis(f"{url}&ssl_ca_certs={certificate}") as link:
            assert await link.attempt(lambda r: r.ping())


async def test_what_would_fail_every_command_is_refused_at_the_start(redis):
    redis.call("ACL SETUSER", "node", "on", ">word", "~triomphe:*", "resetchannels", "+@all")
    url = redis.url.replace("//", "//node:word@")
    for wrong, cause in [
        (url, "needs the keys and channels"),
        (url.replace("word", "guess"), "invalid username-password"),
        (f"{redis.url}?colour=red", "colour"),
    ]:
        with pytest.raises(ValueError, match=cause):
            await check_redis(wrong, "triomphe:news")
    redis.call("ACL SETUSER", "node", "&triomphe:*")
    await check_redis(url, "triomphe:news")
    await check_redis(f"redis://127.0.0.1:{free_port()}", "triomphe:news")


async def test_a_full_redis_is_no_outage_and_is_logged_once(redis, caplog):
    redis.call("CONFIG SET", "maxmemory", 1)
    async with open_redis(redis.url) as link:
        for _ in range(3):
            assert await link.attempt(lambda r: r.set("page", "text")) is None
        assert await link.attempt(lambda r: r.publish("news", "word")) == 0
    assert ["maxmemory" in record.message for record in caplog.records] == [True]


async def test_a_redis_that_is_60_ms_away_is_used(redis):
    with Wire(redis.port, delay_seconds=0.03) as far:
        async with open_redis(f"redis://127.0.0.1:{far.port}/1") as link:
            watching = asyncio.create_task(link.run())
            await asyncio.sleep(1.5)
            pings = (link.attempt(lambda r: r.ping()) for _ in range(4))  # each connects anew
            assert await asyncio.gather(*pings) == [True] * 4
            watching.cancel()
