"""The names of guests at a table with real cards. They live beside the log, to be erased."""

from collections.abc import Mapping

from service.runtime.parts import Part
from service.storage.base import Database, Transaction


class Guests(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def keep(self, game_id: str, host: str, names: Mapping[int, str]) -> None:
        """Called before the game is stored, so that it is never seen without them."""
        if names:
            await self._db.execute_many(
                "INSERT INTO guests VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                [(game_id, seat, host, name) for seat, name in names.items()],
            )

    async def names(self, game_id: str) -> dict[int, str]:
        rows = await self._db.fetch("SELECT seat, name FROM guests WHERE game_id = $1", game_id)
        return {row["seat"]: row["name"] for row in rows}


async def erase(tx: Transaction, player: str) -> None:
    await tx.execute("DELETE FROM guests WHERE host = $1", player)
