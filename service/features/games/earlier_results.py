"""Fills in the lobby's rows of the games that ended before those rows held a result.

Each node works through them in the background, and a list that meets one first does it itself.
"""

from collections.abc import Iterable

from service.features.games.change import listing
from service.features.games.games import Games
from service.runtime import shares
from service.storage.base import Database
from service.storage.workers import fault_logged

GAMES_A_PAGE = 20


class EarlierResults:
    def __init__(self, db: Database, games: Games) -> None:
        self._games = games
        self._db = db

    async def run(self) -> None:
        shares.current_requester.set(shares.Requester("earlier results"))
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
                with fault_logged("The result of game %s cannot be read", game_id):
                    await self._fill_in(game_id)

    async def _fill_in(self, game_id: str) -> None:
        head = await self._db.fetch_value("SELECT max(seq) FROM events WHERE game_id = $1", game_id)
        snapshot = await self._games.snapshot_at(game_id, head)
        if not snapshot.game.ended:
            return
        right = listing(snapshot)
        async with self._db.transaction() as tx:
            # A ruling that came meanwhile has written newer rows, which must stay.
            if await tx.execute(
                "UPDATE games SET official = $2, rated = $3 WHERE id = $1 AND official IS NULL",
                *(game_id, right.game.official, right.game.rated),
            ):
                await tx.execute_many(
                    "UPDATE seats SET player = $3 WHERE game_id = $1 AND seat = $2",
                    [(game_id, seat, player) for seat, player in snapshot.game.leavers],
                )
