"""Acts on deadlines. Every node does, and the log's primary key lets only one of them win."""

import asyncio
import logging
import time

from msgspec.structs import astuple

from domain.events.base import GAME
from domain.game.commands import GiveTimeBack
from domain.state.game import Game
from domain.time import millis
from service.clock import now_ms
from service.games import automatic
from service.games.change import Change, deadline_row
from service.games.games import Games
from service.games.outages import Outages
from service.storage.base import Database, StoreUnavailable
from service.waiting import is_set_within

TICK_SECONDS = 0.25
GAMES_A_SWEEP = 32
AFTER_FAULT_MS = 60_000

log = logging.getLogger(__name__)


class Deadlines:
    """Clocks and house bots have a queue each, so that a clock never waits behind the bots."""

    def __init__(self, db: Database, games: Games) -> None:
        self._db = db
        self._games = games
        self._outages = Outages(db)
        self._bots_are_due = asyncio.Event()
        self._owed_time: list[str] = []
        games.listeners.append(self._on_change)

    async def run(self) -> None:
        queues = [asyncio.create_task(self._keep_clocks()), asyncio.create_task(self._move_bots())]
        try:
            await asyncio.gather(*queues)
        finally:
            for queue in queues:
                queue.cancel()

    async def _keep_clocks(self) -> None:
        while True:
            # Only what was due before the beat is acted on: any outage up to then is on record.
            as_of = now_ms()
            if await self._outages.beat(as_of):
                # Each would get its time back when it fell due, but views should show it at once.
                rows = await self._db.fetch(
                    "SELECT id FROM games WHERE status = 'playing' AND turn_seconds IS NOT NULL"
                )
                self._owed_time = [row[0] for row in rows]
            game_ids = {*await self._due(as_of, bot_turn=False), *self._owed_time[-GAMES_A_SWEEP:]}
            del self._owed_time[-GAMES_A_SWEEP:]
            await asyncio.gather(*(self._visit(game_id, as_of) for game_id in game_ids))
            if len(game_ids) < GAMES_A_SWEEP:
                await asyncio.sleep(TICK_SECONDS)

    async def _move_bots(self) -> None:
        """The turns that did not fit in an append, with at most half of the event loop's time."""
        while True:
            self._bots_are_due.clear()
            game_ids = await self._due(now_ms(), bot_turn=True)
            visits = []
            for game_id in game_ids:
                began = time.thread_time()
                # As of time 0 no clock is due: only `_keep_clocks` knows of outages.
                visits.append(asyncio.create_task(self._visit(game_id, as_of=0)))
                await asyncio.sleep(0)
                await asyncio.sleep(time.thread_time() - began)
            await asyncio.gather(*visits)
            if len(game_ids) < GAMES_A_SWEEP:
                await is_set_within(self._bots_are_due, TICK_SECONDS)

    def _on_change(self, change: Change) -> None:
        if change.append.deadline and change.append.deadline.bot_turn:
            self._bots_are_due.set()

    async def _due(self, as_of: int, *, bot_turn: bool) -> list[str]:
        rows = await self._db.fetch(
            """SELECT game_id FROM deadlines WHERE bot_turn = $1 AND due_at <= $2
               ORDER BY due_at LIMIT $3""",
            *(int(bot_turn), as_of, GAMES_A_SWEEP),
        )
        return [row[0] for row in rows]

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
                now_ms() + AFTER_FAULT_MS,
            )

    async def _attend_to(self, game_id: str, as_of: int) -> None:
        games = self._games
        if (await games.run(game_id, lambda game: automatic.bot_turn(game, now_ms()))).events:
            return
        await self._give_time_back(await games.load(game_id))
        outcome = await games.run(
            game_id, lambda game: automatic.overdue(game, games.patience, as_of, now_ms())
        )
        if not outcome.events:
            await self._put_off(outcome.game)

    async def _give_time_back(self, game: Game) -> None:
        for began_at, ended_at in await self._outages.since(millis(game.clock)):
            await self._games.submit(game.id, GiveTimeBack(now_ms(), GAME, began_at, ended_at))

    async def _put_off(self, game: Game) -> None:
        """Leaves alone a row that a later append has set."""
        row = deadline_row(game, self._games.patience)
        if row is None:
            await self._db.execute("DELETE FROM deadlines WHERE game_id = $1", game.id)
        else:
            await self._db.execute(
                "UPDATE deadlines SET due_at = $3, bot_turn = $4 WHERE game_id = $1 AND seq <= $2",
                *astuple(row),
            )
