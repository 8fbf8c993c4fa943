"""Restores the ratings from the feed, in place: readers never meet an empty board."""

from collections import defaultdict
from collections.abc import AsyncIterator

from projections.leaderboard import Board
from service.leaderboards import history, listing, tallies
from service.leaderboards.drainer import Drainer
from service.leaderboards.turns import polite_turn
from service.storage.database import Database

_ROWS_AT_A_TIME = 1000
_RECOUNT_SECONDS = 300


async def count(db: Database) -> int:
    return int(await db.fetch_value("SELECT COUNT(*) FROM results WHERE corrects IS NULL"))


async def rebuild(db: Database) -> AsyncIterator[int]:
    """Yields the number of games just done."""
    for (ruleset,) in await db.fetch(
        "SELECT DISTINCT ruleset FROM results UNION SELECT DISTINCT ruleset FROM rating_history"
    ):
        after = 0
        while True:
            async with polite_turn(db) as tx:
                games = await history.rate_batch(tx, ruleset, after)
            yield len(games)
            if len(games) < history.BATCH:
                break
            after = games[-1].position
    await _check_rows(db)
    await _recount(db)
    await Drainer(db).drain()  # what a stopped server had not yet counted


async def _check_rows(db: Database) -> None:
    """Rating every game again has written each row that should be there. This finds the strays."""
    after = ("", "", "")
    while rows := await db.fetch(
        """SELECT player_id, ruleset, period,
                  (SELECT position FROM rating_history
                   WHERE player_id = entry.player_id AND ruleset = entry.ruleset
                     AND period = entry.period
                   ORDER BY position LIMIT 1)
           FROM leaderboard AS entry WHERE (player_id, ruleset, period) > ($1, $2, $3)
           ORDER BY player_id, ruleset, period LIMIT $4""",
        *after,
        _ROWS_AT_A_TIME,
    ):
        after = rows[-1][0], rows[-1][1], rows[-1][2]
        strays = defaultdict(list)
        for player, ruleset, period, first_game in rows:
            if first_game is None:
                strays[Board(ruleset, period)].append(player)
        for board, players in strays.items():
            async with polite_turn(db) as tx:
                await history.relist(tx, board, players)


async def _recount(db: Database) -> None:
    for ruleset, period in await db.fetch(
        "SELECT DISTINCT ruleset, period FROM leaderboard"
        " UNION SELECT DISTINCT ruleset, period FROM leaderboard_tallies"
    ):
        async with polite_turn(db, _RECOUNT_SECONDS) as tx:
            await tallies.recount(tx, Board(ruleset, period))
            await listing.renew_version(tx, Board(ruleset, period))
