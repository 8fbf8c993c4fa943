"""Fills in the lobby's rows of the games that ended before those rows held a result.

Each node works through them in the background, and a list that meets one first does it itself.
"""

from collections.abc import Iterable

from service.eventlog.log import GameLog
from service.features.games.change import listing
from service.features.games.history import Waypoints
from service.runtime import shares
from service.runtime.caches import Caches
from service.storage.base import Database
from service.storage.workers import fault_logged

GAMES_A_PAGE = 20


class EarlierResults:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def run(self) -> None:
        shares.current_requester.set(shares.Requester("earlier results"))
        after = ""
        while rows := await self._db.fetch(
            """SELECT id FROM games WHERE official IS NULL AND ended_at IS NOT NULL AND id > $1
               ORDER BY id LIMIT $2""",
            *(after, GAMES_A_PAGE),
        ):
            await fill_in(self._db, [row["id"] for row in rows])
            after = rows[-1]["id"]


async def fill_in(db: Database, game_ids: Iterable[str]) -> None:
    """A game that cannot be read is listed without a result, and does not hold up the others."""
    async with shares.in_slices():
        async for game_id in shares.sliced(game_ids):
            with fault_logged("The result of game %s cannot be read", game_id):
                await _fill_in(db, game_id)


async def _fill_in(db: Database, game_id: str) -> None:
    head = await db.fetch_value("SELECT max(seq) FROM events WHERE game_id = $1", game_id)
    snapshot = await Waypoints(GameLog(db), Caches()).snapshot_at(game_id, head)
    if snapshot is None or not snapshot.game.ended:
        return
    right = listing(snapshot)
    async with db.transaction() as tx:
        # A ruling that came meanwhile has written newer rows, which must stay.
        if await tx.execute(
            "UPDATE games SET official = $2, rated = $3 WHERE id = $1 AND official IS NULL",
            *(game_id, right.game.official, right.game.rated),
        ):
            await tx.execute_many(
                "UPDATE seats SET player = $3 WHERE game_id = $1 AND seat = $2",
                [(game_id, seat, player) for seat, player in snapshot.game.leavers],
            )
