"""Acts on deadlines. Every node does, and the log's primary key lets only one of them win."""

import asyncio
import logging

from domain.commands import GiveTimeBack
from domain.events.base import GAME
from domain.state import Game
from domain.time import millis
from service.clock import now_ms
from service.games import house
from service.games.change import Change
from service.games.games import Games
from service.games.outages import Outages
from service.games.signals import is_set_within
from service.storage.database import Database, StoreUnavailable

TICK_SECONDS = 0.25
GAMES_A_SWEEP = 64
AFTER_FAULT_MS = 60_000

log = logging.getLogger(__name__)


class Deadlines:
    def __init__(self, db: Database, games: Games) -> None:
        self._db = db
        self._games = games
        self._outages = Outages(db)
        self._due_now = asyncio.Event()
        self._owed_time: list[str] = []
        games.listeners.append(self._on_change)

    async def run(self) -> None:
        while True:
            self._due_now.clear()
            if not await self._sweep():
                await is_set_within(self._due_now, TICK_SECONDS)

    def _on_change(self, change: Change) -> None:
        if change.append.deadline and change.append.deadline.due_at <= now_ms():
            self._due_now.set()

    async def _sweep(self) -> bool:
        """True if there may be more to do."""
        # Only what was due before the beat is acted on: any outage up to then is on record.
        as_of = now_ms()
        if await self._outages.beat(as_of):
            # Each would get its time back when it fell due, but views should show that at once.
            rows = await self._db.fetch(
                "SELECT id FROM games WHERE status = 'playing' AND turn_seconds IS NOT NULL"
            )
            self._owed_time = [row[0] for row in rows]
        due = await self._db.fetch(
            "SELECT game_id FROM deadlines WHERE due_at <= $1 ORDER BY due_at LIMIT $2",
            as_of,
            GAMES_A_SWEEP,
        )
        game_ids = {row[0] for row in due}.union(self._owed_time[-GAMES_A_SWEEP:])
        del self._owed_time[-GAMES_A_SWEEP:]
        visits = []
        for game_id in game_ids:
            visits.append(asyncio.create_task(self._visit(game_id, as_of)))
            await asyncio.sleep(0)  # requests are served between one game's bots and the next's
        await asyncio.gather(*visits)
        return len(game_ids) >= GAMES_A_SWEEP

    async def _visit(self, game_id: str, as_of: int) -> None:
        try:
            await self._attend_to(game_id, as_of)
        except StoreUnavailable:
            raise
        except Exception:
            log.exception("The deadline of game %s could not be met", game_id)
            await self._db.execute(
                "UPDATE deadlines SET due_at = $2 WHERE game_id = $1",
                game_id,
                as_of + AFTER_FAULT_MS,
            )

    async def _attend_to(self, game_id: str, as_of: int) -> None:
        games = self._games
        if (await games.run(game_id, lambda game: house.bot_turn(game, now_ms()))).events:
            return
        await self._give_time_back(await games.load(game_id))
        outcome = await games.run(
            game_id, lambda game: house.overdue(game, games.patience, as_of, now_ms())
        )
        if not outcome.events:
            await self._put_off(outcome.game)
        elif not outcome.game.ended:
            self._due_now.set()  # other seats may have been waiting on the same clock

    async def _give_time_back(self, game: Game) -> None:
        for began_at, ended_at in await self._outages.since(millis(game.clock)):
            await self._games.submit(game.id, GiveTimeBack(now_ms(), GAME, began_at, ended_at))

    async def _put_off(self, game: Game) -> None:
        """Leaves alone a row that a later append has set."""
        due_at = house.next_due(game, self._games.patience)
        if due_at is None:
            await self._db.execute("DELETE FROM deadlines WHERE game_id = $1", game.id)
        else:
            await self._db.execute(
                "UPDATE deadlines SET due_at = $3 WHERE game_id = $1 AND seq <= $2",
                *(game.id, game.seq, due_at),
            )
