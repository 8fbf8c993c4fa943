from random import Random

import pytest

from service.features.leaderboards import exclusions
from service.features.leaderboards.rebuild import count, rebuild
from tests.projections.outcomes import ruled
from tests.service.features.leaderboards.club import READ_MODELS, by_openskill, season

pytestmark = pytest.mark.usefixtures("small_batches")

FORGED = "[30.0,1.0,9,9,true,[]]"
DAMAGE = {
    "emptied": [f"DELETE FROM {table}" for table in (*READ_MODELS, "leaderboard_versions")],
    "falsified": [
        f"UPDATE rating_history SET record = '{FORGED}' WHERE position % 5 = 0",
        "DELETE FROM rating_history WHERE position % 7 = 0",
        f"INSERT INTO rating_history VALUES ('player001', 'trumps', 'all', 999, 0, 1, '{FORGED}')",
        f"INSERT INTO rating_history VALUES ('player001', 'king', 'all', 3, 0, 1, '{FORGED}')",
        "UPDATE leaderboard SET rating = rating + 1, listed = 1",
        f"INSERT INTO leaderboard VALUES ('ghost', 'loo', 'all', 2700, 9, 1, 1, '{FORGED}', 0)",
        "UPDATE leaderboard_tallies SET players = players + 2",
    ],
}


@pytest.mark.deep(except_for="sqlite")
@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_rebuild_gives_the_same_tables_again_and_leaves_the_feed_alone(club, damage):
    games = season(Random(1), 50, players=14)
    await club.play(*games)
    await club.play(ruled(games[4], None), ruled(games[9], games[9].result.places[::-1]))
    await exclusions.exclude(club.db, "player002", "admin", None)
    tables, feed = await club.read_models(), await club.feed()

    for statement in DAMAGE[damage]:
        await club.db.execute(statement)
    progress = [done async for done in rebuild(club.db)]

    assert await club.read_models() == tables
    assert await club.feed() == feed
    assert sum(progress) == await count(club.db) == 50


@pytest.mark.deep(except_for="postgres")
async def test_results_and_rulings_are_counted_and_shown_throughout_a_rebuild(club):
    random = Random(2)
    games = season(random, 70, players=8)
    played = 50
    await club.play(*games[:played])

    async for _ in rebuild(club.db):
        index = random.randrange(played)
        games[index] = ruled(games[index], None)
        await club.play(games[index], games[played])
        played += 1
        assert await club.skills() == by_openskill(games[:played])

    assert played > 55
    assert await club.skills() == by_openskill(games[:played])
