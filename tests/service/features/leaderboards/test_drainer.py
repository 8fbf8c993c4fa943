import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest
from msgspec.structs import replace

from service.features.leaderboards import history
from service.storage.base import StoreUnavailable
from service.storage.database import open_database
from tests.projections.outcomes import outcome, ruled
from tests.service.features.leaderboards.club import Club, by_openskill, season

pytestmark = pytest.mark.usefixtures("small_batches")


async def test_ratings_are_those_of_openskill_over_the_feed(club):
    games = season(Random(1), 60)
    await club.play(*games)

    assert [entry.outcome for entry in await club.feed()] == games
    assert await club.skills() == by_openskill(games)
    assert await club.skills(ruleset="trix") == by_openskill(games, "trix")
    assert await club.skills(period="2030-02") == by_openskill(games[30:])


async def test_a_result_that_commits_late_is_counted_exactly_once(postgres, tmp_path):
    slow, quick = outcome("ann bob", [1, 2]), outcome("cy di", [1, 2])
    async with open_database(postgres.new_database(), tmp_path) as db:
        club = Club(db)
        async with db.transaction() as still_open:
            await club.post(slow, within=still_open)
            await club.play(quick)
            assert await club.feed() == [(1, None, quick)]
        await club.drainer.catch_up()
        await club.drainer.catch_up()

        assert await club.feed() == [(1, None, quick), (2, None, slow)]
        assert [row.games for row in await club.rows()] == [1, 1, 1, 1]


@pytest.mark.deep(except_for="sqlite")
async def test_racing_nodes_give_each_result_one_position_with_no_gaps(club, store):
    games = season(Random(2), 60)
    await club.post(*games)
    async with AsyncExitStack() as stack:
        nodes = [
            await stack.enter_async_context(open_database(store.database_url, store.data_dir))
            for _ in range(3)
        ]
        await asyncio.gather(*(club.drainer_on(db).catch_up() for db in nodes))

    entries = await club.feed()
    assert [entry.position for entry in entries] == list(range(1, 61))
    assert sorted(entry.outcome.game for entry in entries) == [game.game for game in games]
    assert await club.skills() == by_openskill(entry.outcome for entry in entries)


async def test_a_drain_that_fails_leaves_no_gap_and_loses_nothing(club, monkeypatch):
    async def fail(*_):
        raise StoreUnavailable

    game = outcome("ann bob", [1, 2])
    with monkeypatch.context() as patch:
        patch.setattr(history, "relist", fail)
        with pytest.raises(StoreUnavailable):
            await club.play(game)
    assert await club.feed() == []

    await club.drainer.catch_up()
    assert await club.feed() == [(1, None, game)]
    assert await club.skills() == by_openskill([game])


async def test_games_that_cannot_be_read_wait_without_holding_up_the_others(club):
    *broken, sound = season(Random(3), history.BATCH + 2)
    await club.post(*broken)
    repaired, club.outcomes = club.outcomes, {}
    await club.play(sound)
    assert await club.feed() == [(1, None, sound)]

    club.outcomes |= repaired
    await club.drainer.catch_up()
    assert len(await club.feed()) == len(broken) + 1


async def test_an_unrated_game_is_in_the_feed_and_on_no_leaderboard(club):
    game = outcome(["ann", None], [1, 2], rated=False)
    await club.play(game)
    assert await club.feed() == [(1, None, game)]
    assert await club.rows() == []


async def test_only_a_result_or_a_change_of_one_enters_the_feed(club):
    aborted, game = outcome("ann bob", None), outcome("ann bob", [1, 2])
    await club.play(aborted, game, replace(game, seq=game.seq + 1))
    assert await club.feed() == [(1, None, game)]
    assert await club.db.fetch("SELECT * FROM outbox") == []


@pytest.mark.parametrize("places", [[2, 1, 2, 1], None], ids=["changed places", "void"])
async def test_a_ruling_rates_as_if_the_old_game_had_always_ended_so(club, places):
    old = outcome("player000 player001 player002 lone", [1, 2, 1, 2], sides=[0, 1, 0, 1])
    later = season(Random(4), 50, players=8)
    await club.play(old, *later)
    before = await club.feed()
    await club.play(corrected := ruled(old, places))

    assert await club.feed() == [*before, (52, 1, corrected)]
    assert await club.skills() == by_openskill([corrected, *later])
    assert await club.skills(period="2030-01") == by_openskill([corrected, *later[:25]])


async def test_an_appeal_restores_the_ratings_and_corrects_the_first_entry(club):
    games = season(Random(5), 30, players=8)
    await club.play(*games)
    before = await club.read_models()
    await club.play(void := ruled(games[3], None))
    assert await club.read_models() != before
    await club.play(ruled(void, games[3].result.places))

    assert await club.read_models() == before
    assert [entry.corrects for entry in (await club.feed())[-2:]] == [4, 4]


@pytest.mark.deep(except_for="sqlite")
async def test_results_and_rulings_that_come_during_a_rerating_are_right_after_a_restart(club):
    games = season(Random(6), 80, players=8)
    await club.play(*games[:70])
    for index in (20, 2, 60):
        games[index] = ruled(games[index], None)
        await club.post(games[index])
        await club.drainer.drain()
    await club.post(*games[70:])
    await club.drainer.drain()
    assert await club.skills() != by_openskill(games)

    await club.drainer_on(club.db).catch_up()
    assert await club.skills() == by_openskill(games)
    assert await club.skills(ruleset="trix") == by_openskill(games, "trix")


@pytest.mark.parametrize("change", ["UPDATE results SET position = 9", "DELETE FROM results"])
async def test_the_database_refuses_to_change_the_feed(club, change):
    await club.play(outcome("ann bob", [1, 2]))
    with pytest.raises(Exception, match="append-only"):
        await club.db.execute(change)
