"""A tournament's log, what lives beside it, and the rows that follow from it."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.events.game import SetDeal
from domain.game.chain import LAST_SEQ
from domain.tournament import log
from domain.tournament.events import (
    DirectorsAppointed,
    PlayerSubstituted,
    RoundClosed,
    RoundOpened,
    TableScored,
)
from domain.tournament.state import Tournament
from service.storage.base import Queries

PAGE = 1000


class StoredEvent(Struct, frozen=True):
    seq: int
    body: bytes
    hash: bytes


class LoadedTournament(Struct, frozen=True):
    """A tournament as of the last event of `head`."""

    head: log.Head
    name: str
    secret: bytes
    created_at: int

    @property
    def state(self) -> Tournament:
        return self.head.state


async def read_events(db: Queries, tournament: str, after: int, limit: int) -> list[StoredEvent]:
    rows = await db.fetch(
        """SELECT seq, body, hash FROM tournament_events
           WHERE tournament = $1 AND seq > $2 ORDER BY seq LIMIT $3""",
        *(tournament, after, limit),
    )
    return [StoredEvent(*row) for row in rows]


async def load(db: Queries, tournament: str) -> LoadedTournament | None:
    row = await db.fetch_one("SELECT * FROM tournaments WHERE id = $1", tournament)
    if row is None:
        return None
    return LoadedTournament(
        await _fold(db, tournament), row["name"], row["secret"], row["created_at"]
    )


async def catch_up(db: Queries, folded: LoadedTournament) -> LoadedTournament:
    return replace(folded, head=await _fold(db, folded.state.id, folded.head))


async def as_of(db: Queries, folded: LoadedTournament, seq: int) -> LoadedTournament:
    return replace(folded, head=await _fold(db, folded.state.id, upto=seq))


async def seq_after(db: Queries, tournament: str, request: str) -> int | None:
    """Where the log stood once that request had been carried out, if it has been."""
    sql = "SELECT seq FROM tournament_events WHERE tournament = $1 AND request = $2"
    seq: int | None = await db.fetch_value(sql, tournament, request)
    return seq


async def _fold(
    db: Queries, tournament: str, head: log.Head | None = None, upto: int = LAST_SEQ
) -> log.Head:
    rows = None
    while rows is None or len(rows) == PAGE:
        seq = head.seq if head else 0
        rows = await read_events(db, tournament, seq, min(PAGE, upto - seq))
        for row in rows:
            head = log.fold(head, log.decode_event(row.body), row.hash)
    assert head is not None, "a tournament's row commits with its first event"
    return head


async def insert(tx: Queries, folded: LoadedTournament) -> None:
    conditions = folded.state.conditions
    await tx.execute(
        """INSERT INTO tournaments (id, name, secret, ruleset, format, created_at, seq, status)
           VALUES ($1, $2, $3, $4, $5, $6, 0, 'waiting')""",
        *(folded.state.id, folded.name, folded.secret),
        *(conditions.ruleset, conditions.format, folded.created_at),
    )


async def append(
    tx: Queries, head: log.Head, entries: Sequence[log.Entry], request: str | None = None
) -> None:
    """`head` is where `entries` lead. Raises Duplicate if another node appended first."""
    tournament = head.state.id
    await tx.execute_many(
        """INSERT INTO tournament_events (tournament, seq, body, hash, request)
           VALUES ($1, $2, $3, $4, $5)""",
        [
            (tournament, one.event.seq, one.body, one.hash, request if one is entries[-1] else None)
            for one in entries
        ],
    )
    # Whatever must follow these events is found again after a crash, through `due_at`.
    facts = [entry.event.data for entry in entries]
    follows = any(isinstance(fact, RoundOpened | PlayerSubstituted | RoundClosed) for fact in facts)
    await tx.execute(
        "UPDATE tournaments SET seq = $2, status = $3, due_at = COALESCE($4, due_at) WHERE id = $1",
        *(tournament, head.seq, head.state.status, 0 if follows else None),
    )
    for fact in facts:
        if isinstance(fact, DirectorsAppointed):
            await list_directors(tx, head.state)
        elif isinstance(fact, RoundOpened):
            await tx.execute_many(
                "INSERT INTO tournament_tables VALUES ($1, $2, $3, $4, 0)",
                [(table.game, tournament, fact.round, table.number) for table in fact.tables],
            )
        elif isinstance(fact, TableScored):
            game = head.state.rounds[fact.round - 1].tables[fact.table - 1].game
            sql = "UPDATE tournament_tables SET scored_seq = $2 WHERE game_id = $1"
            await tx.execute(sql, game, fact.result.seq)


async def list_directors(tx: Queries, state: Tournament) -> None:
    await tx.execute("DELETE FROM tournament_directors WHERE tournament = $1", state.id)
    await tx.execute_many(
        "INSERT INTO tournament_directors (tournament, player) VALUES ($1, $2)",
        [(state.id, director) for director in state.directors],
    )


async def save_deals(tx: Queries, tournament: str, rounds: Sequence[Sequence[SetDeal]]) -> None:
    await tx.execute("DELETE FROM tournament_deals WHERE tournament = $1", tournament)
    await tx.execute_many(
        "INSERT INTO tournament_deals (tournament, round, deals) VALUES ($1, $2, $3)",
        [(tournament, n, msgspec.json.encode(deals)) for n, deals in enumerate(rounds, 1)],
    )


async def uploaded_deals(db: Queries, tournament: str, number: int) -> tuple[SetDeal, ...]:
    sql = "SELECT deals FROM tournament_deals WHERE tournament = $1 AND round = $2"
    stored = await db.fetch_value(sql, tournament, number)
    return msgspec.json.decode(stored, type=tuple[SetDeal, ...]) if stored else ()
