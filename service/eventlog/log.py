"""The stored logs of games and of tournaments, with group commit and batched catch-ups."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Any

from domain.events import Event
from domain.game import chain
from domain.game.chain import Sealed
from domain.tournament import log as tournament_log
from domain.tournament.events import TournamentEvent
from service.eventlog import log_postgres, log_sqlite
from service.eventlog.blocks import Run
from service.eventlog.rows import Append, EventRow, JoinedTournamentEventRow, StoredEvent, Table
from service.runtime import shares
from service.storage.base import Database, Queries
from service.storage.batching import Batcher

EVENTS_A_SLICE = 250


class EventLog[R: StoredEvent, E]:
    """Every log of one kind. `R` is a row as it is read, and `E` the event that its body holds."""

    kind: str
    table: Table
    row: Callable[..., R]
    decode: Callable[[bytes], E]
    rows_a_page: int

    def __init__(self, db: Database) -> None:
        self._db = db
        self._sql = log_postgres if db.dialect == "postgres" else log_sqlite
        self._commits = Batcher(self._commit)
        self._catch_ups = Batcher(self._catch_up)

    def append(self, append: Append[Any]) -> Awaitable[bool]:
        """In the next group commit. True once it is durable, False if the log had moved on."""
        return self._commits.submit(append)

    def append_apart(self, appends: Sequence[Append[Any]]) -> Awaitable[set[str]]:
        """In a commit of their own, so that bulk never slows a batch of moves."""
        return self.write(self._db, appends)

    async def write(self, store: Queries, appends: Sequence[Append[Any]]) -> set[str]:
        """Every event is stored by this. Returns the ids of the logs whose appends won."""
        return await self._sql.write(store, self.table, appends) if appends else set()

    def page_after(self, log_id: str, seq: int) -> Awaitable[list[R]]:
        """Up to `rows_a_page` of what had been committed when this was called, in a batch."""
        return self._catch_ups.submit((log_id, seq))

    async def newer_than(self, log_id: str, seq: int) -> list[R]:
        """Everything after `seq` that had been committed when this was called."""
        rows = page = await self.page_after(log_id, seq)
        while len(page) == self.rows_a_page:
            page = await self.page_after(log_id, page[-1].seq)
            rows += page
        return rows

    async def read(self, log_id: str, after: int, limit: int) -> list[R]:
        rows = await self._db.fetch(
            f"""SELECT * FROM {self.table.read_from} e
                WHERE {self.table.id_column} = $1 AND seq > $2 ORDER BY seq LIMIT $3""",
            *(log_id, after, limit),
        )
        return [self.row(*row) for row in rows]

    async def read_runs(self, runs: Sequence[Run]) -> list[StoredEvent]:
        """In one statement, and in no set order."""
        return await self._sql.read_runs(self._db, self.table, runs) if runs else []

    async def events(self, log_id: str, after: int, upto: int) -> list[Sealed[E]]:
        """Unredacted."""
        events = []
        async for start in shares.sliced(range(after, upto, EVENTS_A_SLICE)):
            events += self.decoded(
                await self.read(log_id, start, min(EVENTS_A_SLICE, upto - start))
            )
        return events

    def decoded(self, rows: Iterable[R]) -> list[Sealed[E]]:
        return [Sealed(self.decode(row.body), row.body, row.hash) for row in rows]

    async def ids(self, per_page: int) -> AsyncIterator[list[str]]:
        """Every log's id in order, holding no transaction between pages."""
        name, key, *_ = self.table
        sql = f"SELECT {key} FROM {name} WHERE {key} > $1 AND seq = 1 ORDER BY {key} LIMIT $2"
        last = ""
        while rows := await self._db.fetch(sql, last, per_page):
            last = rows[-1][0]
            yield [row[0] for row in rows]

    async def _commit(self, appends: list[Append[Any]]) -> list[bool]:
        # Winners are told apart by id, so only a log's first append takes part.
        first = {append.log_id: append for append in reversed(appends)}
        winners = await self.write(self._db, list(first.values()))
        return [a.log_id in winners and first[a.log_id] is a for a in appends]

    async def _catch_up(self, asked: list[tuple[str, int]]) -> list[list[R]]:
        pages: dict[tuple[str, int], list[R]] = {}
        # A statement reads each log from one place, and nearly always that serves all who ask.
        while known := dict(one for one in asked if one not in pages):
            pages |= {one: [] for one in known.items()}
            for row in await self._sql.read(self._db, self.table, known, self.rows_a_page):
                pages[row[0], known[row[0]]].append(self.row(*row))
        return [list(pages[one]) for one in asked]


class GameLog(EventLog[EventRow, Event]):
    kind = "game"
    table = Table(
        "events",
        "game_id",
        (("key_digest", "bytea"), ("request_digest", "bytea"), ("last_seq", "int")),
        read_from="events",
    )
    row = EventRow
    decode = chain.decode_event
    rows_a_page = 128


class TournamentLog(EventLog[JoinedTournamentEventRow, TournamentEvent]):
    kind = "tournament"
    table = Table(
        "tournament_events",
        "tournament",
        (("request", "text"),),
        read_from="""(SELECT logged.*, name, secret, created_at
                      FROM tournament_events logged JOIN tournaments ON id = tournament)""",
    )
    row = JoinedTournamentEventRow
    decode = tournament_log.decode_event
    rows_a_page = 1000
