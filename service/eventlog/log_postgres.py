"""The log's two batched statements on PostgreSQL."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import json
from msgspec.structs import astuple

from service.eventlog.blocks import Run
from service.eventlog.rows import (
    UPDATE_DEADLINE,
    UPDATE_GAME,
    UPDATE_SEAT,
    Append,
    StoredEvent,
    Table,
    deliver,
)
from service.storage.base import Queries, Row

_NEWS = f""", news AS (
    SELECT n.* FROM json_to_recordset($1) AS n(
        audience text, type text, game_id text, tournament text, seq int, at bigint
    ) JOIN won ON log_id = game_id
), delivered AS ({deliver("news n")}
)"""
_OTHER_ROWS = f""", results AS (
    INSERT INTO outbox
    SELECT o.* FROM json_populate_recordset(NULL::outbox, $2) o JOIN won ON log_id = game_id
), timed AS (
    INSERT INTO deadlines
    SELECT d.* FROM json_populate_recordset(NULL::deadlines, $3) d JOIN won ON log_id = game_id
    {UPDATE_DEADLINE}
), untimed AS (
    DELETE FROM deadlines
    WHERE game_id = ANY(ARRAY(SELECT log_id FROM won WHERE log_id = ANY($4::text[])))
), listed AS (
    INSERT INTO games
    SELECT g.* FROM json_populate_recordset(NULL::games, $5) g JOIN won ON log_id = g.id
    {UPDATE_GAME} RETURNING id
), seated AS (
    INSERT INTO seats
    SELECT s.* FROM json_populate_recordset(NULL::seats, $6) s JOIN listed ON id = s.game_id
    {UPDATE_SEAT}
)"""


@cache
def _append(table: Table, has_other_rows: bool) -> str:
    """A log has no gaps, so whoever wins an append's first seq owns the rest, and every other row
    is written for the winners only. The first rows go in order of id, or two batches could
    deadlock. Checking the previous hash stops a node that is ahead of a restored database.
    """
    name, key, retry_columns, _ = table
    stored = {"log_id": "text", "seq": "int", "body": "bytea", "hash": "bytea"} | dict(
        retry_columns
    )
    offered = stored | {"leads": "bool", "previous_hash": "bytea"}
    first = 7 if has_other_rows else 2
    arrays = ", ".join(f"${n}::{kind}[]" for n, kind in enumerate(offered.values(), first))
    insert = f"INSERT INTO {name} SELECT {', '.join(stored)} FROM offered o"
    return f"""
    WITH offered AS (SELECT * FROM unnest({arrays}) AS o({", ".join(offered)})
    ), won AS (
        {insert} WHERE leads AND (seq = 1 OR previous_hash = (
            SELECT hash FROM {name} e WHERE e.{key} = o.log_id AND e.seq = o.seq - 1
        ))
        ORDER BY log_id
        ON CONFLICT DO NOTHING RETURNING {key} AS log_id
    ), rest AS ({insert} JOIN won USING (log_id) WHERE NOT leads
    ){_NEWS}{_OTHER_ROWS if has_other_rows else ""}
    SELECT ARRAY(SELECT log_id FROM won)"""


async def write(store: Queries, table: Table, appends: Sequence[Append[Any]]) -> set[str]:
    offered = [
        (*astuple(event), True, append.previous_hash)
        if event is append.events[0]
        else (*astuple(event), False, None)
        for append in appends
        for event in append.events
    ]
    values: list[object] = [_as_json([row for append in appends for row in append.news])]
    fuller = [a for a in appends if a.listing or a.deadline or a.outbox or a.clears_deadline]
    if fuller:
        listings = [append.listing for append in fuller if append.listing]
        values += (
            _as_json([row for append in fuller for row in append.outbox]),
            _as_json([append.deadline for append in fuller if append.deadline]),
            [append.log_id for append in fuller if append.clears_deadline],
            _as_json([listing.game for listing in listings]),
            _as_json([seat for listing in listings for seat in listing.seats]),
        )
    sql = _append(table, bool(fuller))
    return set(await store.fetch_value(sql, *values, *zip(*offered, strict=True)))


async def read(store: Queries, table: Table, known: dict[str, int], limit: int) -> list[Row]:
    # LATERAL with its own ORDER BY keeps this one index scan a log, whatever the statistics say.
    sql = f"""
    SELECT e.* FROM unnest($1::text[], $2::int[]) AS known(id, seq), LATERAL (
        SELECT * FROM {table.read_from} e WHERE {table.id_column} = known.id AND seq > known.seq
        ORDER BY seq LIMIT $3
    ) e"""
    return await store.fetch(sql, list(known), list(known.values()), limit)


async def read_runs(store: Queries, table: Table, runs: Sequence[Run]) -> list[StoredEvent]:
    sql = f"""
    SELECT e.* FROM unnest($1::text[], $2::int[], $3::int[]) AS run(id, first, last), LATERAL (
        SELECT {table.id_column}, seq, body, hash FROM {table.name}
        WHERE {table.id_column} = run.id AND seq BETWEEN run.first AND run.last ORDER BY seq
    ) e"""
    columns = zip(*((run.log_id, run.first, run.last) for run in runs), strict=True)
    return [StoredEvent(*row) for row in await store.fetch(sql, *columns)]


def _as_json(rows: Sequence[object]) -> str:
    return json.encode(rows).decode()
