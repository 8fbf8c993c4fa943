"""The append-only log of every game, with group commit and batched catch-ups."""

from collections.abc import AsyncIterator, Awaitable, Sequence

from service.eventlog import log_postgres, log_sqlite
from service.eventlog.rows import Append, EventRow
from service.storage.base import Database, Transaction
from service.storage.batching import Batcher

PAGE = 1000
CATCH_UP_ROWS = 128


class Log:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._write = log_postgres.write if db.dialect == "postgres" else log_sqlite.write
        self._read = log_postgres.read if db.dialect == "postgres" else log_sqlite.read
        self._commits = Batcher(self._commit)
        self._catch_ups = Batcher(self._catch_up)

    def append(self, append: Append) -> Awaitable[bool]:
        """True once it is durable; False, with nothing written, when the log had moved on."""
        return self._commits.submit(append)

    async def append_apart(self, appends: Sequence[Append]) -> set[str]:
        """In a commit of their own, so that bulk never slows a batch of moves. As `append_in`."""
        return await self._write(self._db, appends)

    async def append_in(self, tx: Transaction, appends: Sequence[Append]) -> set[str]:
        """Appends to several games in the caller's transaction; returns those that won."""
        return await self._write(tx, appends) if appends else set()

    def page_after(self, game_id: str, seq: int) -> Awaitable[list[EventRow]]:
        """Up to CATCH_UP_ROWS of what had been committed when this was called, in a batch."""
        return self._catch_ups.submit((game_id, seq))

    async def newer_than(self, game_id: str, seq: int) -> list[EventRow]:
        """Everything after `seq` that had been committed when this was called."""
        rows = page = await self.page_after(game_id, seq)
        while len(page) == CATCH_UP_ROWS:
            page = await self.page_after(game_id, page[-1].seq)
            rows += page
        return rows

    async def read(self, game_id: str, after: int = 0, limit: int = PAGE) -> list[EventRow]:
        rows = await self._db.fetch(
            "SELECT * FROM events WHERE game_id = $1 AND seq > $2 ORDER BY seq LIMIT $3",
            game_id,
            after,
            limit,
        )
        return [EventRow(*row) for row in rows]

    async def game_ids(self, per_page: int = PAGE) -> AsyncIterator[list[str]]:
        """Every game's id in order, from the log itself, holding no transaction between pages."""
        last = ""
        while rows := await self._db.fetch(
            "SELECT game_id FROM events WHERE game_id > $1 AND seq = 1 ORDER BY game_id LIMIT $2",
            last,
            per_page,
        ):
            last = rows[-1][0]
            yield [row[0] for row in rows]

    async def _commit(self, appends: list[Append]) -> list[bool]:
        # Winners are told apart by game, so only a game's first append takes part.
        first = {append.game_id: append for append in reversed(appends)}
        winners = await self._write(self._db, list(first.values()))
        return [a.game_id in winners and first[a.game_id] is a for a in appends]

    async def _catch_up(self, asked: list[tuple[str, int]]) -> list[list[EventRow]]:
        pages: dict[tuple[str, int], list[EventRow]] = {}
        # A statement reads each game from one place, and nearly always that serves all who ask.
        while known := dict(one for one in asked if one not in pages):
            pages |= {one: [] for one in known.items()}
            for row in await self._read(self._db, known, CATCH_UP_ROWS):
                pages[row[0], known[row[0]]].append(EventRow(*row))
        return [list(pages[one]) for one in asked]
