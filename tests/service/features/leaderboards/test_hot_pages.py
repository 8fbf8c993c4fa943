from random import Random

from service.storage.database import open_database
from tests.harness import ok, wait_until
from tests.service.features.leaderboards.club import Club, season

BOARD = "/v1/leaderboards/trumps"


def games_counted(page):
    return sum(row["games"] for row in page["items"]) // 4


async def test_a_hot_page_is_the_same_and_as_fresh_whatever_happens_to_redis(
    cluster_store, redis, serve
):
    api = serve(cluster_store).api
    games = (game for game in season(Random(1), 20, players=8) if game.ruleset == "trumps")

    async def assert_shown_at_once(total):
        await club.enter(next(games))
        never_cached = api.get(BOARD, params={"limit": 1000})
        assert games_counted(ok(never_cached)) == total
        assert api.get(BOARD).content == api.get(BOARD).content == never_cached.content

    def cached_keys():
        api.get(BOARD)
        return redis.call("KEYS", "triomphe:leaderboard:*")

    async with open_database(cluster_store.database_url, cluster_store.data_dir) as db:
        club = Club(db)
        await assert_shown_at_once(1)
        [key] = cached_keys()
        redis.call("SET", key, '{"from": "redis"}')
        assert ok(api.get(BOARD)) == {"from": "redis"}

        await assert_shown_at_once(2)
        with redis.frozen():
            await assert_shown_at_once(3)
        with redis.stopped():
            await assert_shown_at_once(4)
        redis.flush()
        await assert_shown_at_once(5)
        wait_until(cached_keys)
