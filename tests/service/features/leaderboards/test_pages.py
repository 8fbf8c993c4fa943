from itertools import product
from random import Random

import pytest

from projections.ratings.leaderboard import Board
from service.features.leaderboards import exclusions, pages, profiles
from service.features.leaderboards.pages import Ranking
from tests.projections.outcomes import outcome
from tests.service.features.leaderboards.club import season

TRUMPS = Ranking(Board("trumps"))


def assert_ranked(rows, by):
    scores = [getattr(row, by) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert [row.rank for row in rows] == [scores.index(score) + 1 for score in scores]
    assert len({row.player for row in rows}) == len(rows)


@pytest.mark.deep(except_for="sqlite")
async def test_a_rank_is_one_more_than_the_players_ahead_on_any_page_of_any_board(club):
    await club.play(*season(Random(1), 250, players=100))
    everyone = await club.rows()
    assert everyone[-1].rating < -1 < 1 < everyone[0].rating

    for period, by, established in product(("all", "2030-02"), ("rating", "wins"), (False, True)):
        rows = await club.rows(period=period, by=by, established=established, limit=7)
        assert len(rows) > 7
        assert_ranked(rows, by)

    established = [row.player for row in await club.rows(established=True)]
    assert established == [row.player for row in everyone if not row.provisional]
    assert len(established) < len(everyone)
    for row in everyone:
        ratings = (await profiles.profile(club.db, row.player)).ratings
        assert {rating.ruleset: rating.rank for rating in ratings}["trumps"] == row.rank


async def test_wins_are_ranked_across_a_hundred(club):
    wins = {"ann": 101, "bob": 100, "cy": 99}
    await club.play(
        *(outcome([p, "di"], [1, 2]) for p, count in wins.items() for _ in range(count))
    )
    rows = await club.rows(by="wins", limit=1)
    assert [(row.rank, row.wins) for row in rows] == [(1, 101), (2, 100), (3, 99), (4, 0)]


async def test_the_page_around_a_player_has_them_in_its_middle(club):
    await club.play(*season(Random(2), 15))
    for by in ("rating", "wins"):
        ranking, rows = Ranking(Board("trumps"), by), await club.rows(by=by)
        for index, row in enumerate(rows):
            start = await pages.start_around(club.db, ranking, row.player, 5)
            page = await pages.page(club.db, ranking, start, 5)
            assert page.items == rows[max(index - 2, 0) :][:5]


async def test_an_excluded_account_holds_no_rank_even_as_it_plays_on(club):
    games = season(Random(3), 40, players=12)
    await club.play(*games[:20])
    leader = (await club.rows())[0].player
    await exclusions.exclude(club.db, leader, "admin", None)
    await club.play(*games[20:])

    for period, by in product(("all", "2030-01", "2030-02"), ("rating", "wins")):
        rows = await club.rows(period=period, by=by, limit=3)
        assert leader not in {row.player for row in rows}
        assert_ranked(rows, by)
    assert await pages.start_around(club.db, TRUMPS, leader, 5) is None

    await exclusions.readmit(club.db, leader)
    rows = await club.rows(limit=3)
    assert_ranked(rows, "rating")
    played = sum(leader in game.players and game.ruleset == "trumps" for game in games)
    assert [row.games for row in rows if row.player == leader] == [played]
