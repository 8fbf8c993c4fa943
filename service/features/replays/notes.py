"""Commentary. It lives beside the log, so that it can be erased."""

from domain.game.chain import LAST_SEQ
from domain.time import stamp
from projections.records.export_lines import Note
from service.features.accounts.accounts import Accounts
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Transaction

MOST_NOTES = 1000
"""On one game."""


class Notes(Part):
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    async def of(
        self, game_id: str, upto: int = LAST_SEQ, also_by: str | None = None
    ) -> list[Note]:
        rows = await self._db.fetch(
            """SELECT id, at, text, author, written_at FROM notes
               WHERE game_id = $1 AND (at <= $2 OR author = $3) ORDER BY at, written_at, id""",
            *(game_id, upto, also_by),
        )
        names = await self._accounts.names({row["author"] for row in rows}) if rows else {}
        return [
            Note(key, at, text, author, names.get(author), stamp(written_at))
            for key, at, text, author, written_at in rows
        ]

    async def write(self, note_id: str, game_id: str, at: int, author: str, text: str) -> Note:
        async with self._db.transaction(lock=f"notes {game_id}") as tx:
            sql = "SELECT count(*) FROM notes WHERE game_id = $1"
            if await tx.fetch_value(sql, game_id) >= MOST_NOTES:
                raise Problem("quota_exceeded", f"A game takes {MOST_NOTES:,} notes. Delete some.")
            await tx.execute(
                "INSERT INTO notes VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
                *(note_id, game_id, at, author, text, now := now_ms()),
            )
        names = await self._accounts.names([author])
        return Note(note_id, at, text, author, names.get(author), stamp(now))

    async def author_of(self, game_id: str, note_id: str) -> str | None:
        sql = "SELECT author FROM notes WHERE id = $1 AND game_id = $2"
        author: str | None = await self._db.fetch_value(sql, note_id, game_id)
        return author

    async def delete(self, note_id: str) -> None:
        await self._db.execute("DELETE FROM notes WHERE id = $1", note_id)
        await self._db.scrub()

    async def commentators(self, tournament: str) -> list[str]:
        sql = "SELECT player FROM commentators WHERE tournament = $1 ORDER BY player"
        return [row[0] for row in await self._db.fetch(sql, tournament)]

    async def name_commentators(self, tournament: str, players: set[str]) -> None:
        async with self._db.transaction(lock=f"commentators {tournament}") as tx:
            await tx.execute("DELETE FROM commentators WHERE tournament = $1", tournament)
            for player in players:
                await tx.execute("INSERT INTO commentators VALUES ($1, $2)", tournament, player)


async def erase(tx: Transaction, player: str) -> None:
    await tx.execute("DELETE FROM notes WHERE author = $1", player)
    await tx.execute("DELETE FROM commentators WHERE player = $1", player)
