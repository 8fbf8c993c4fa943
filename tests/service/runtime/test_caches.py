import asyncio
import gc
import re
from functools import partial

import pytest

from service.runtime.caches import BUDGET_BYTES, KEY_BYTES, LEAST_BYTES, MB, Caches
from tests.harness import ok


def filled(cache, entries):
    for key in range(entries):
        cache[key] = "kept"
    return cache


def test_a_full_cache_drops_what_was_written_longest_ago():
    cache = Caches().of_objects("letters", 2, bytes_each=10)
    for key in "abac":
        cache[key] = key
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]
    assert (cache.hits, cache.misses, cache.evictions, cache.bytes) == (2, 1, 1, 20)


def test_a_name_gives_the_same_cache_on_one_node_only():
    one, other = Caches(), Caches()
    assert one.of_bytes("pages", 1) is one.of_bytes("pages", 1) is not other.of_bytes("pages", 1)


def test_past_the_budget_the_largest_cache_gives_way():
    caches = Caches()
    small = filled(caches.of_objects("small", 1000, bytes_each=MB), 20)
    flooded = filled(caches.of_objects("flooded", 1000, bytes_each=MB), 1000)
    assert (small.bytes, flooded.bytes) == (20 * MB, BUDGET_BYTES - 20 * MB)


def test_a_reserved_cache_never_gives_way_and_leaves_the_others_a_little():
    caches = Caches()
    games = filled(caches.of_objects("games", 1000, bytes_each=MB, reserved=True), 1000)
    replays = filled(caches.of_objects("replays", 1000, bytes_each=MB), 1000)
    assert (games.bytes, replays.bytes) == (1000 * MB, LEAST_BYTES)


async def test_a_value_is_made_once_until_it_is_pushed_out():
    cache, made = Caches().of_bytes("halves", megabytes=1), []

    async def make(key):
        made.append(key)
        return key * (MB // 2 - KEY_BYTES)

    async def get(key):
        return (await cache.get_or_make(key, partial(make, key)))[:1]

    assert await asyncio.gather(get(b"a"), get(b"a"), get(b"b")) == [b"a", b"a", b"b"]
    for key in (b"a", b"c", b"a", b"b"):
        await get(key)
    assert made == [b"a", b"b", b"c", b"b"]


async def test_a_failure_to_make_a_value_is_not_kept():
    cache, answers = Caches().of_bytes("pages", megabytes=1), []

    async def make():
        return answers.pop()

    with pytest.raises(IndexError):
        await cache.get_or_make("key", make)
    answers.append(b"page")
    assert await cache.get_or_make("key", make) == b"page"


async def test_a_failure_that_nobody_waits_for_any_more_logs_no_error(caplog):
    cache, began, may_fail = Caches().of_bytes("pages", 1), asyncio.Event(), asyncio.Event()

    async def make():
        began.set()
        await may_fail.wait()
        raise ConnectionError

    asking = asyncio.create_task(cache.get_or_make("key", make))
    await began.wait()
    asking.cancel()
    await asyncio.wait([asking])
    del asking
    others = asyncio.all_tasks() - {asyncio.current_task()}
    may_fail.set()
    await asyncio.wait(others)
    del others
    await asyncio.sleep(0)
    gc.collect()
    assert caplog.records == []


def test_the_metrics_count_each_cache_by_name(server):
    def measured(what):
        metrics = server.api.get("/metrics").text
        return float(re.search(rf'triomphe_cache_{what}{{cache="tokens"}} (.+)', metrics)[1])

    player = server.api.register()
    hits, misses = measured("hits_total"), measured("misses_total")
    for _ in range(3):
        ok(player.get("/v1/me"))
    assert measured("hits_total") > hits
    assert measured("misses_total") > misses
    assert measured("bytes") > measured("evictions_total") == 0
