"""Writes a board's rows, keeping its tallies and its version in step with them."""

import secrets
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec

from projections.ratings.leaderboard import Board, Record
from service.features.leaderboards import tallies
from service.features.leaderboards.lock import LOCK
from service.storage.base import Queries, Transaction

decode_record = msgspec.json.Decoder(Record).decode

_BOTS_AMONG = "SELECT id FROM players WHERE id = ANY($1) AND bot = 1"


class _Row(NamedTuple):
    rating: int
    wins: int
    established: int
    listed: int
    record: str
    bot: int


async def put(
    tx: Transaction, board: Board, players: Collection[str], records: Mapping[str, Record]
) -> None:
    """Set these players' rows. One who has no record leaves the board."""
    ids = list(players)
    stored = {
        player: _Row(*row)
        for player, *row in await tx.fetch(
            "SELECT player_id, rating, wins, established, listed, record, bot FROM leaderboard"
            " WHERE player_id = ANY($3) AND ruleset = $1 AND period = $2",
            *board,
            ids,
        )
    }
    hidden = await _hidden(tx, ids)
    bots = {bot for (bot,) in await tx.fetch(_BOTS_AMONG, ids)}
    right = {
        player: _row(record, player not in hidden, player in bots)
        for player, record in records.items()
    }
    removed = {player: row for player, row in stored.items() if right.get(player) != row}
    added = {player: row for player, row in right.items() if stored.get(player) != row}
    if not removed and not added:
        return

    await tx.execute_many(
        "DELETE FROM leaderboard WHERE ruleset = $1 AND period = $2 AND player_id = $3",
        [(*board, player) for player in removed],
    )
    await tx.execute_many(
        "INSERT INTO leaderboard"
        " (ruleset, period, player_id, rating, wins, established, listed, record, bot)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        [(*board, player, *row) for player, row in added.items()],
    )
    change = tallies.Change(board)
    for sign, rows in ((-1, removed), (1, added)):
        for row in rows.values():
            if row.listed:
                change.add("rating", row.rating, sign, sign * row.established, row.bot)
                change.add("wins", row.wins, sign, sign * row.established, row.bot)
    await change.save(tx)
    await renew_version(tx, board)


async def renew_version(tx: Transaction, board: Board) -> None:
    # Not a counter: a database restored from a backup would count over pages still in Redis.
    await tx.execute(
        "INSERT INTO leaderboard_versions (ruleset, period, version) VALUES ($1, $2, $3)"
        " ON CONFLICT (ruleset, period) DO UPDATE SET version = excluded.version",
        *board,
        secrets.token_hex(12),
    )


async def renew_boards_of(tx: Transaction, player: str) -> None:
    """A step of renaming a player, since the pages that are kept have the old name."""
    await tx.lock(LOCK)
    boards = await tx.fetch("SELECT ruleset, period FROM leaderboard WHERE player_id = $1", player)
    for ruleset, period in boards:
        await renew_version(tx, Board(ruleset, period))


async def version(db: Queries, board: Board) -> str | None:
    found: str | None = await db.fetch_value(
        "SELECT version FROM leaderboard_versions WHERE ruleset = $1 AND period = $2", *board
    )
    return found


async def _hidden(tx: Transaction, players: list[str]) -> set[str]:
    rows = await tx.fetch(
        "SELECT player_id FROM exclusions WHERE player_id = ANY($1)"
        " UNION ALL SELECT id FROM players WHERE id = ANY($1) AND erased_at IS NOT NULL",
        players,
    )
    return {player for (player,) in rows}


def _row(record: Record, listed: bool, bot: bool) -> _Row:
    text = msgspec.json.encode(record).decode()
    return _Row(record.points, record.wins, int(record.established), int(listed), text, int(bot))
