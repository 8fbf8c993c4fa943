"""The results feed: gapless and append-only, because ratings depend on its order."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec

from projections.ratings.results import Outcome, as_correction, is_news
from service.storage.base import Queries, Row, Transaction

_decode = msgspec.json.Decoder(Outcome).decode


class Entry(NamedTuple):
    position: int
    corrects: int | None
    outcome: Outcome


async def head(db: Queries) -> int:
    return await db.fetch_value("SELECT MAX(position) FROM results") or 0


async def append(tx: Transaction, outcomes: Iterable[Outcome]) -> list[Entry]:
    """Give a position to each outcome that is news. The caller holds the lock."""
    outcomes = list(outcomes)
    earlier = await tx.fetch(
        "SELECT position, corrects, outcome FROM results WHERE game_id = ANY($1) ORDER BY seq",
        [outcome.game for outcome in outcomes],
    )
    latest = {entry.outcome.game: entry for entry in map(_entry, earlier)}
    position = await head(tx)
    entries = []
    for outcome in outcomes:
        last = latest.get(outcome.game)
        outcome = as_correction(outcome, last.outcome) if last else outcome
        if is_news(outcome, last.outcome if last else None):
            position += 1
            corrects = (last.corrects or last.position) if last else None
            latest[outcome.game] = Entry(position, corrects, outcome)
            entries.append(latest[outcome.game])
    await tx.execute_many(
        "INSERT INTO results (position, corrects, game_id, seq, ruleset, outcome, deals)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        [
            (
                position,
                corrects,
                o.game,
                o.seq,
                o.ruleset,
                msgspec.json.encode(o).decode(),
                _deals(o),
            )
            for position, corrects, o in entries
        ],
    )
    return entries


async def read(db: Queries, after: int, limit: int) -> list[Entry]:
    rows = await db.fetch(
        "SELECT position, corrects, outcome FROM results"
        " WHERE position > $1 ORDER BY position LIMIT $2",
        after,
        limit,
    )
    return [_entry(row) for row in rows]


async def official(db: Queries, ruleset: str, after: int, limit: int) -> list[Entry]:
    """A ruleset's games in rating order: each at its first position, with its last outcome."""
    rows = await db.fetch(
        """SELECT position, corrects,
                  (SELECT outcome FROM results WHERE game_id = original.game_id
                   ORDER BY seq DESC LIMIT 1)
           FROM results AS original
           WHERE ruleset = $1 AND position > $2 AND corrects IS NULL
           ORDER BY position LIMIT $3""",
        ruleset,
        after,
        limit,
    )
    return [_entry(row) for row in rows]


async def with_same_deals(db: Queries, outcomes: Collection[Outcome]) -> list[Entry]:
    """Every entry of the duplicate rounds that any of `outcomes` belongs to, in order."""
    deals = list({key for outcome in outcomes if (key := _deals(outcome))})
    sql = "SELECT position, corrects, outcome FROM results WHERE deals = ANY($1) ORDER BY position"
    return [_entry(row) for row in await db.fetch(sql, deals)] if deals else []


async def outcomes_at(db: Queries, positions: list[int]) -> dict[int, Outcome]:
    rows = await db.fetch(
        "SELECT position, outcome FROM results WHERE position = ANY($1)", positions
    )
    return {position: _decode(outcome) for position, outcome in rows}


def _deals(outcome: Outcome) -> str | None:
    return outcome.duplicate.commitment if outcome.duplicate else None


def _entry(row: Row) -> Entry:
    position, corrects, outcome = row
    return Entry(position, corrects, _decode(outcome))
