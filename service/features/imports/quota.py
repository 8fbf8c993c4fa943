"""How many imported boards an account may keep. A log is never deleted, so this is for good."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from service.runtime import shares
from service.runtime.errors import Problem
from service.settings import Settings
from service.storage.base import Database


class Quota:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._most_boards = settings.limit(settings.max_imported_boards)
        self._promised: Counter[str] = Counter()
        """To the imports that are running on this node."""

    @asynccontextmanager
    async def room_for(self, player: str, batches: Sequence[list[str]]) -> AsyncIterator[None]:
        """`batches` has the ids of a file's games. Those that a first try stored count once."""
        if self._most_boards is None:
            yield
            return
        boards = sum(map(len, batches))
        kept = await self._db.fetch_value(
            """SELECT (SELECT count(*) FROM games WHERE creator = $1 AND imported = 1)
                   + (SELECT count(*) FROM imports WHERE owner = $1 AND boards = 0)
                   + (SELECT count(*) FROM imports JOIN imported_boards ON import_id = id
                      WHERE owner = $1 AND game_id IS NULL)""",
            player,
        )
        if kept + self._promised[player] + boards > self._most_boards:
            async for ids in shares.sliced(batches):
                sql = "SELECT count(*) FROM games WHERE id = ANY($1)"
                boards -= await self._db.fetch_value(sql, ids)
        room = max(0, self._most_boards - kept - self._promised[player])
        if boards > room:
            raise Problem(
                "quota_exceeded",
                f"This file has {boards:,} boards, and you have room for {room:,} more of the "
                f"{self._most_boards:,} that an account may import. Nothing was stored. "
                "`triomphe audit FILE` checks any file without storing it.",
            )
        self._promised += Counter({player: boards})
        try:
            yield
        finally:
            self._promised -= Counter({player: boards})
