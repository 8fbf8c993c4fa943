"""The log's batched write and read on SQLite, each one visit to a thread.

A write takes a few statements however many appends it has: after each one, and each row read, the
thread has to win the interpreter's lock back from a busy event loop.
"""

import re
import sqlite3
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json
from msgspec.structs import astuple

from service.eventlog import rows
from service.eventlog.blocks import Run
from service.eventlog.rows import Append, NewsRow, OutboxRow, StoredEvent, Table, deliver
from service.storage.base import Queries, Row
from service.storage.sqlite import Sqlite, SqliteSession

ROWS_A_STATEMENT = 200

_INSERT_OUTBOX = rows.insert("outbox", OutboxRow)
_NEWS = ", ".join(f"column{n} AS {name}" for n, name in enumerate(NewsRow.__struct_fields__, 1))
_DELIVER = deliver(f"(SELECT {_NEWS} FROM (VALUES ($1))) n")
_ONE_ROW = re.compile(r"(?<=VALUES )\([$\d, ]+\)")


async def write(store: Queries, table: Table, appends: Sequence[Append[Any]]) -> set[str]:
    if isinstance(store, SqliteSession):
        return await store.run(lambda connection: _write(connection, table, appends))
    assert isinstance(store, Sqlite)
    return await store.transact(lambda connection: _write(connection, table, appends))


async def read(store: Queries, table: Table, known: dict[str, int], limit: int) -> list[Row]:
    # CROSS JOIN fixes the join order in SQLite.
    sql = f"""
    SELECT e.* FROM json_each($1) known CROSS JOIN {table.read_from} e
    WHERE e.{table.id_column} = known.key AND e.seq > known.value AND e.seq <= known.value + $2
    ORDER BY e.{table.id_column}, e.seq"""
    return await store.fetch(sql, json.encode(known).decode(), limit)


async def read_runs(store: Queries, table: Table, runs: Sequence[Run]) -> list[StoredEvent]:
    sql = f"""
    SELECT e.{table.id_column}, seq, hex(body), hex(hash)
    FROM json_each($1) run CROSS JOIN {table.name} e
    WHERE e.{table.id_column} = json_extract(run.value, '$[1]')
        AND seq BETWEEN json_extract(run.value, '$[2]') AND json_extract(run.value, '$[3]')"""
    found = await store.fetch_at_once(sql, json.encode(runs).decode(), columns=4)
    return [
        StoredEvent(log_id, seq, bytes.fromhex(body), bytes.fromhex(link))
        for log_id, seq, body, link in found
    ]


def _write(
    connection: sqlite3.Connection, table: Table, appends: Sequence[Append[Any]]
) -> set[str]:
    won = _that_follow_their_heads(connection, table, appends)
    listings = [one.listing for one in won if one.listing]
    events = [row for one in won for row in one.events]
    _insert(connection, f"INSERT INTO {table.name} VALUES ($1)", events)
    _insert(connection, _INSERT_OUTBOX, [row for one in won for row in one.outbox])
    _insert(connection, _DELIVER, [row for one in won for row in one.news])
    _insert(connection, rows.UPSERT_DEADLINE, [one.deadline for one in won if one.deadline])
    if cleared := [one.log_id for one in won if one.clears_deadline]:
        sql = "DELETE FROM deadlines WHERE game_id IN (SELECT value FROM json_each(?))"
        connection.execute(sql, (json.encode(cleared).decode(),))
    _insert(connection, rows.UPSERT_GAME, [listing.game for listing in listings])
    _insert(connection, rows.UPSERT_SEAT, [row for listing in listings for row in listing.seats])
    return {one.log_id for one in won}


def _that_follow_their_heads(
    connection: sqlite3.Connection, table: Table, appends: Sequence[Append[Any]]
) -> list[Append[Any]]:
    # We are the only writer, so no head can move between this look and the insert.
    sql = f"""
    SELECT json_group_object(value, (
        SELECT hex(hash) FROM {table.name} WHERE {table.id_column} = value ORDER BY seq DESC LIMIT 1
    )) FROM json_each(?)"""
    ids = json.encode([one.log_id for one in appends]).decode()
    heads = json.decode(connection.execute(sql, (ids,)).fetchone()[0])
    won = []
    for one in appends:
        if bytes.fromhex(heads[one.log_id] or "") == (one.previous_hash or b""):
            heads[one.log_id] = one.events[-1].hash.hex()
            won.append(one)
    return won


def _insert(connection: sqlite3.Connection, sql: str, values: Sequence[Struct]) -> None:
    """`sql` has the places for one row."""
    for start in range(0, len(values), ROWS_A_STATEMENT):
        some = [astuple(row) for row in values[start : start + ROWS_A_STATEMENT]]
        places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        connection.execute(_ONE_ROW.sub(places, sql), [value for row in some for value in row])
