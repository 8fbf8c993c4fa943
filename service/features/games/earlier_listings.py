"""Fills in the lobby's rows from before those held a result, or a private game's readers.

A request that meets one does it itself. Each node also works through the ended games unasked.
"""

from collections.abc import Iterable

from service.features.games.change import listing
from service.features.games.games import Games
from service.runtime import shares
from service.storage.base import Database
from service.storage.workers import fault_logged

GAMES_A_PAGE = 20

_IS_EARLIER = """((official IS NULL AND ended_at IS NOT NULL)
    OR (readers IS NULL AND visibility = 'private'))"""


class EarlierListings:
    def __init__(self, db: Database, games: Games) -> None:
        self._games = games
        self._db = db

    async def run(self) -> None:
        shares.current_requester.set(shares.Requester("earlier listings"))
        after = ""
        while rows := await self._db.fetch(
            """SELECT id FROM games WHERE official IS NULL AND ended_at IS NOT NULL AND id > $1
               ORDER BY id LIMIT $2""",
            *(after, GAMES_A_PAGE),
        ):
            await self.fill_in([row["id"] for row in rows])
            after = rows[-1]["id"]

    async def fill_in(self, game_ids: Iterable[str]) -> None:
        """A game that cannot be read is listed without a result, and holds up no others."""
        async with shares.in_slices():
            async for game_id in shares.sliced(game_ids):
                with fault_logged("The listing of game %s cannot be read", game_id):
                    await self._fill_in(game_id)

    async def _fill_in(self, game_id: str) -> None:
        head = await self._db.fetch_value("SELECT max(seq) FROM events WHERE game_id = $1", game_id)
        snapshot = await self._games.snapshot_at(game_id, head)
        right = listing(snapshot)
        async with self._db.transaction() as tx:
            # An event that came meanwhile has written newer rows, which must stay.
            if await tx.execute(
                f"""UPDATE games SET official = $2, rated = $3, readers = $4
                    WHERE id = $1 AND {_IS_EARLIER}""",
                *(game_id, right.game.official, right.game.rated, right.game.readers),
            ):
                await tx.execute_many(
                    "UPDATE seats SET player = $3 WHERE game_id = $1 AND seat = $2",
                    [(game_id, row.seat, row.player) for row in right.seats],
                )
