"""The log's two batched statements on PostgreSQL."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import astuple

from service.eventlog.news import deliver
from service.eventlog.rows import UPDATE_DEADLINE, UPDATE_GAME, UPDATE_SEAT, Append
from service.storage.base import Queries, Row

# The log has no gaps, so whoever wins an append's first seq owns the rest, and every other row is
# written for the winners only. The first rows go in game order, or two batches could deadlock.
# Checking the previous hash stops a node that is ahead of a restored database from leaving a gap.
_EVENTS = f"""
WITH offered AS (
    SELECT * FROM unnest(
        $1::text[], $2::int[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::int[],
        $8::bool[], $9::bytea[]
    ) AS o(game_id, seq, body, hash, key_digest, request_digest, last_seq, leads, previous_hash)
), won AS (
    INSERT INTO events
    SELECT game_id, seq, body, hash, key_digest, request_digest, last_seq FROM offered o
    WHERE leads AND (seq = 1 OR previous_hash = (
        SELECT hash FROM events e WHERE e.game_id = o.game_id AND e.seq = o.seq - 1
    ))
    ORDER BY game_id
    ON CONFLICT DO NOTHING RETURNING game_id
), rest AS (
    INSERT INTO events
    SELECT game_id, seq, body, hash FROM offered JOIN won USING (game_id) WHERE NOT leads
), news AS (
    SELECT n.* FROM json_to_recordset($10) AS n(
        audience text, type text, game_id text, tournament text, seq int, at bigint
    ) JOIN won USING (game_id)
), delivered AS ({deliver("news n")}
)"""
_OTHER_ROWS = f""", results AS (
    INSERT INTO outbox
    SELECT o.* FROM json_populate_recordset(NULL::outbox, $11) o JOIN won USING (game_id)
), timed AS (
    INSERT INTO deadlines
    SELECT d.* FROM json_populate_recordset(NULL::deadlines, $12) d JOIN won USING (game_id)
    {UPDATE_DEADLINE}
), untimed AS (
    DELETE FROM deadlines
    WHERE game_id = ANY(ARRAY(SELECT game_id FROM won WHERE game_id = ANY($13::text[])))
), listed AS (
    INSERT INTO games
    SELECT g.* FROM json_populate_recordset(NULL::games, $14) g JOIN won ON won.game_id = g.id
    {UPDATE_GAME} RETURNING id
), seated AS (
    INSERT INTO seats
    SELECT s.* FROM json_populate_recordset(NULL::seats, $15) s JOIN listed ON id = s.game_id
    {UPDATE_SEAT}
)"""
_WINNERS = " SELECT ARRAY(SELECT game_id FROM won)"
_APPEND_EVENTS = _EVENTS + _WINNERS
_APPEND_ALL = _EVENTS + _OTHER_ROWS + _WINNERS

# LATERAL with its own ORDER BY keeps this one index scan a game, whatever the statistics say.
_READ = """
SELECT e.* FROM unnest($1::text[], $2::int[]) AS known(game_id, seq), LATERAL (
    SELECT * FROM events WHERE game_id = known.game_id AND seq > known.seq ORDER BY seq LIMIT $3
) e"""


async def write(store: Queries, appends: Sequence[Append]) -> set[str]:
    offered = [
        (*astuple(event), True, append.previous_hash)
        if event is append.events[0]
        else (*astuple(event), False, None)
        for append in appends
        for event in append.events
    ]
    news = _as_json([row for append in appends for row in append.news])
    columns = (*zip(*offered, strict=True), news)
    fuller = [a for a in appends if a.listing or a.deadline or a.outbox or a.clears_deadline]
    if not fuller:
        return set(await store.fetch_value(_APPEND_EVENTS, *columns))
    listings = [append.listing for append in fuller if append.listing]
    winners = await store.fetch_value(
        _APPEND_ALL,
        *columns,
        _as_json([row for append in fuller for row in append.outbox]),
        _as_json([append.deadline for append in fuller if append.deadline]),
        [append.game_id for append in fuller if append.clears_deadline],
        _as_json([listing.game for listing in listings]),
        _as_json([seat for listing in listings for seat in listing.seats]),
    )
    return set(winners)


async def read(store: Queries, known: dict[str, int], limit: int = 2**31) -> list[Row]:
    return await store.fetch(_READ, list(known), list(known.values()), limit)


def _as_json(rows: Sequence[object]) -> str:
    return json.encode(rows).decode()
