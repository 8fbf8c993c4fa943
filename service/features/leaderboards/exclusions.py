"""Keeping an account off the leaderboards. Its games still count for those who played it."""

from msgspec import Struct

from domain.time import stamp
from projections.ratings.leaderboard import Board
from service.features.leaderboards import history
from service.features.leaderboards.lock import LOCK, results_lock
from service.runtime.clock import now_ms
from service.storage.base import Database, Queries, Row, Transaction

_SELECT = """SELECT player_id, name, reason, excluded_by, excluded_at
             FROM exclusions JOIN players ON id = player_id"""


class Exclusion(Struct):
    player: str
    name: str
    reason: str | None
    by: str
    at: str


async def exclude(db: Database, player: str, admin: str, reason: str | None) -> Exclusion | None:
    """None if there is no such player."""
    async with results_lock(db) as tx:
        await tx.execute(
            """INSERT INTO exclusions (player_id, excluded_by, reason, excluded_at)
               SELECT id, $2, $3, $4 FROM players WHERE id = $1 AND erased_at IS NULL
               ON CONFLICT (player_id) DO UPDATE SET reason = excluded.reason""",
            player,
            admin,
            reason,
            now_ms(),
        )
        await _relist(tx, player)
        row = await tx.fetch_one(f"{_SELECT} WHERE player_id = $1", player)
    return _exclusion(row) if row else None


async def readmit(db: Database, player: str) -> None:
    async with results_lock(db) as tx:
        await _lift(tx, player)


async def erase(tx: Transaction, player: str) -> None:
    """A step of erasing an account, once it is marked as erased: that mark now keeps it off."""
    await tx.lock(LOCK)
    await _lift(tx, player)


async def read(db: Queries, after: str, limit: int) -> list[Exclusion]:
    rows = await db.fetch(
        f"{_SELECT} WHERE player_id > $1 ORDER BY player_id LIMIT $2", after, limit
    )
    return [_exclusion(row) for row in rows]


async def _lift(tx: Transaction, player: str) -> None:
    await tx.execute("DELETE FROM exclusions WHERE player_id = $1", player)
    await _relist(tx, player)


async def _relist(tx: Transaction, player: str) -> None:
    boards = await tx.fetch("SELECT ruleset, period FROM leaderboard WHERE player_id = $1", player)
    for ruleset, period in boards:
        await history.relist(tx, Board(ruleset, period), [player])


def _exclusion(row: Row) -> Exclusion:
    player, name, reason, by, at = row
    return Exclusion(player, name, reason, by, stamp(at))
