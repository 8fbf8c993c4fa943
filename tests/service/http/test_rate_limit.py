import asyncio
import time

from service.http.rate_limit import RateLimit
from service.runtime.caches import Caches
from service.storage.redis_link import open_redis
from tests.harness import refusal

SLOW = 0.001  # requests a second: nothing refills during a test


async def admitted(limits, requests, key="ann"):
    waits = await asyncio.gather(*(limits[n % len(limits)].take(key) for n in range(requests)))
    return waits.count(0)


async def test_a_burst_is_admitted_and_no_more():
    limit = RateLimit(SLOW, 20, None, Caches())
    assert await admitted([limit], 100) == 20
    assert await admitted([limit], 100, key="bob") == 20


async def test_waiting_as_long_as_told_is_enough():
    limit = RateLimit(5, 5, None, Caches())
    assert await limit.take("ann", cost=5) == 0
    wait = await limit.take("ann")
    assert 0 < wait <= 0.2
    await asyncio.sleep(wait + 0.01)
    assert await limit.take("ann") == 0


async def test_nodes_share_one_allowance_and_lease_it_in_batches(redis):
    async with open_redis(redis.url) as one, open_redis(redis.url) as other:
        nodes = [RateLimit(SLOW, 200, one, Caches()), RateLimit(SLOW, 200, other, Caches())]
        assert await admitted(nodes, 400) == 200
        calls = (await one.attempt(lambda r: r.info("commandstats")))["cmdstat_eval"]["calls"]
    assert calls <= 200 / 10 + len(nodes)


async def test_with_redis_frozen_each_node_limits_by_itself(redis):
    async with open_redis(redis.url) as link:
        with redis.frozen():
            assert await admitted([RateLimit(SLOW, 20, link, Caches())], 100) == 20


def first_refusal(client, path, **options):
    replies = (client.get(path, **options) for _ in range(500))
    return next(reply for reply in replies if reply.status_code == 429)


def test_each_token_has_its_own_allowance_and_an_address_has_one_without(serve, sqlite_store):
    flags = ("--rate-limit", "1", "--rate-burst", "20", "--trusted-proxies", "")
    server = serve(sqlite_store, *flags, rate_limit=True)
    ann, bob = server.api.register(), server.api.register()

    refused = first_refusal(ann, "/v1/me")
    assert refusal(refused) == (429, "rate_limited")
    assert bob.get("/v1/me").status_code == 200
    time.sleep(int(refused.headers["retry-after"]))
    assert ann.get("/v1/me").status_code == 200

    disguises = (
        {"X-Forwarded-For": f"192.0.2.{n}", "Authorization": f"Bearer {n}"} for n in range(99)
    )
    assert 429 in {server.api.get("/v1/me", headers=each).status_code for each in disguises}
    assert bob.get("/v1/me").status_code == 200
    assert server.api.get("/health").status_code == 200


def test_behind_a_trusted_proxy_each_of_its_clients_has_an_allowance(serve, sqlite_store):
    flags = ("--rate-limit", "1", "--rate-burst", "5", "--trusted-proxies", "127.0.0.0/8")
    api = serve(sqlite_store, *flags, rate_limit=True).api
    first_refusal(api, "/v1/me", headers={"X-Forwarded-For": "192.0.2.1"})
    assert api.get("/v1/me", headers={"X-Forwarded-For": "192.0.2.2"}).status_code == 401
