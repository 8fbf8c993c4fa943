"""The log's batched write and read on SQLite, each one visit to a thread."""

import sqlite3
from collections.abc import Sequence

from msgspec import json
from msgspec.structs import astuple

from service.storage import rows
from service.storage.base import Queries, Row
from service.storage.news import DELIVER_ONE
from service.storage.rows import Append, EventRow, OutboxRow
from service.storage.sqlite import Sqlite, SqliteSession, translate

_HEAD = "SELECT hash FROM events WHERE game_id = ? ORDER BY seq DESC LIMIT 1"
_INSERT_EVENT = translate(rows.insert("events", EventRow))
_INSERT_OUTBOX = translate(rows.insert("outbox", OutboxRow))

# CROSS JOIN fixes the join order in SQLite.
_READ = """
SELECT e.* FROM json_each($1) known CROSS JOIN events e
WHERE e.game_id = known.key AND e.seq > known.value AND e.seq <= known.value + $2
ORDER BY e.game_id, e.seq"""


async def write(store: Queries, appends: Sequence[Append]) -> set[str]:
    def write_all(connection: sqlite3.Connection) -> set[str]:
        return {append.game_id for append in appends if _write(connection, append)}

    if isinstance(store, SqliteSession):
        return await store.run(write_all)
    assert isinstance(store, Sqlite)
    return await store.transact(write_all)


async def read(store: Queries, known: dict[str, int], limit: int = 2**31) -> list[Row]:
    return await store.fetch(_READ, json.encode(known).decode(), limit)


def _write(connection: sqlite3.Connection, append: Append) -> bool:
    # We are the only writer, so the head cannot move between this look and the insert.
    head = connection.execute(_HEAD, (append.game_id,)).fetchone()
    if (head and head[0]) != append.previous_hash:
        return False
    connection.executemany(_INSERT_EVENT, map(astuple, append.events))
    if append.outbox:
        connection.executemany(_INSERT_OUTBOX, map(astuple, append.outbox))
    connection.executemany(translate(DELIVER_ONE), map(astuple, append.news))
    if append.deadline:
        connection.execute(translate(rows.UPSERT_DEADLINE), astuple(append.deadline))
    if append.clears_deadline:
        connection.execute("DELETE FROM deadlines WHERE game_id = ?", (append.game_id,))
    if append.listing:
        connection.execute(translate(rows.UPSERT_GAME), astuple(append.listing.game))
        connection.executemany(translate(rows.UPSERT_SEAT), map(astuple, append.listing.seats))
    return True
