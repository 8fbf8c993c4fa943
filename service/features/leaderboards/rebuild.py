"""Restores the ratings from the feed, in place: readers never meet an empty board."""

from collections import defaultdict
from collections.abc import AsyncIterator

from projections.ratings.leaderboard import Board
from service.features.leaderboards import history, listing, tallies
from service.features.leaderboards.drainer import Drainer
from service.features.leaderboards.lock import results_lock_then_rest
from service.runtime.caches import Caches
from service.storage.base import Database

_ROWS_AT_A_TIME = 500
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
            async with results_lock_then_rest(db) as tx:
                games, _ = await history.rewrite_batch(tx, ruleset, after)
            yield len(games)
            if len(games) < history.BATCH:
                break
            after = games[-1].position
    # The first finds each row that a board should have, and the second those that it should not.
    for table in "rating_history", "leaderboard":
        await _relist_all_in(db, table)
    await _recount(db)
    await Drainer(db, Caches()).drain()  # what a stopped server had not yet counted


async def _relist_all_in(db: Database, table: str) -> None:
    after = ("", "", "")
    while True:
        async with results_lock_then_rest(db) as tx:
            rows = await tx.fetch(
                f"""SELECT DISTINCT player_id, ruleset, period FROM {table}
                    WHERE (player_id, ruleset, period) > ($1, $2, $3)
                    ORDER BY player_id, ruleset, period LIMIT $4""",
                *(*after, _ROWS_AT_A_TIME),
            )
            boards = defaultdict(list)
            for player, ruleset, period in rows:
                boards[Board(ruleset, period)].append(player)
                after = player, ruleset, period
            for board, players in boards.items():
                await history.relist(tx, board, players)
        if len(rows) < _ROWS_AT_A_TIME:
            return


async def _recount(db: Database) -> None:
    for ruleset, period in await db.fetch(
        "SELECT DISTINCT ruleset, period FROM leaderboard"
        " UNION SELECT DISTINCT ruleset, period FROM leaderboard_tallies"
    ):
        async with results_lock_then_rest(db, _RECOUNT_SECONDS) as tx:
            await tallies.recount(tx, Board(ruleset, period))
            await listing.renew_version(tx, Board(ruleset, period))
