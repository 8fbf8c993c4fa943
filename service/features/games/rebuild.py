"""Rebuilds the lobby's rows and the deadlines from the log, in place, while nodes serve."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator

from msgspec.structs import astuple

from service.eventlog import rows
from service.eventlog.log import GameLog
from service.eventlog.rewinds import BrokenChain, first_break
from service.eventlog.rows import GameRow, Listing, SeatRow
from service.features.games.change import listing
from service.features.games.snapshot import Snapshot, advanced
from service.storage.base import Database

GAMES_A_PAGE = 20


async def count(db: Database) -> int:
    return int(await db.fetch_value("SELECT count(*) FROM events WHERE seq = 1"))


async def rebuild(db: Database) -> AsyncIterator[int]:
    """Yields the number of games just done. Only rows that are wrong or missing are written."""
    log = GameLog(db)
    broken: list[str] = []
    async for game_ids in log.ids(GAMES_A_PAGE):
        logs = await asyncio.gather(*(log.newer_than(game_id, 0) for game_id in game_ids))
        snapshots = []
        for events in logs:
            if seq := first_break(events):
                broken.append(f"game {events[0].log_id} at event {seq}")
            else:
                snapshots.append(advanced(None, events, log.decoded(events)))
        stored = await _stored_listings(db, game_ids)
        for snapshot in snapshots:
            game = snapshot.game
            if stored.get(game.id) != listing(snapshot):
                while not await _relist(db, snapshot):
                    snapshot = await _reloaded(log, game.id)
            if not game.ended:
                # A deadline that is too early is put right by the first node to look at it.
                await db.execute(
                    "INSERT INTO deadlines VALUES ($1, 0, 0, 0) ON CONFLICT DO NOTHING", game.id
                )
        yield len(game_ids)
    for table, game_id in (("seats", "game_id"), ("games", "id")):
        await db.execute(
            f"""DELETE FROM {table} WHERE NOT EXISTS (
                    SELECT 1 FROM events WHERE events.game_id = {table}.{game_id} AND seq = 1)"""
        )
    if broken:
        raise BrokenChain(broken)


async def _reloaded(log: GameLog, game_id: str) -> Snapshot:
    events = await log.newer_than(game_id, 0)
    return advanced(None, events, log.decoded(events))


async def _stored_listings(db: Database, game_ids: list[str]) -> dict[str, Listing]:
    seats = defaultdict(list)
    for row in await db.fetch(
        "SELECT * FROM seats WHERE game_id = ANY($1) ORDER BY seat", game_ids
    ):
        seats[row["game_id"]].append(SeatRow(*row))
    games = await db.fetch("SELECT * FROM games WHERE id = ANY($1)", game_ids)
    return {row["id"]: Listing(GameRow(*row), tuple(seats[row["id"]])) for row in games}


async def _relist(db: Database, snapshot: Snapshot) -> bool:
    """False if the game has moved on since it was folded, so that its rows may be stale."""
    game, right = snapshot.game, listing(snapshot)
    async with db.transaction() as tx:
        # This locks the row, so an append that we do not see below writes its own rows after ours.
        await tx.execute(rows.UPSERT_GAME, *astuple(right.game))
        await tx.execute("DELETE FROM seats WHERE game_id = $1", game.id)
        await tx.execute_many(rows.UPSERT_SEAT, map(astuple, right.seats))
        head = await tx.fetch_value("SELECT max(seq) FROM events WHERE game_id = $1", game.id)
    return bool(head == game.seq)
