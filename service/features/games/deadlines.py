"""Acts on deadlines. Every node does, and the log's primary key lets only one of them win."""

import asyncio
import logging
from collections import defaultdict
from functools import partial

from msgspec.structs import astuple

from domain.events.base import GAME
from domain.game.commands import GiveTimeBack
from domain.state.game import Game
from domain.time import millis
from service.features.games import automatic
from service.features.games.change import Change, deadline_row
from service.features.games.games import Games
from service.features.games.outages import Outages
from service.runtime import shares
from service.runtime.clock import now_ms
from service.storage.base import Database, StoreUnavailable
from service.storage.workers import Queue

TICK_SECONDS = 0.25
GAMES_A_SWEEP = 32
AFTER_FAULT_MS = 60_000
BOTS_ONLY = 0
"""As of this time no clock is due: only `_sweep_clocks` knows of outages."""

# The games that have waited longest, of each creator.
_BOTS_DUE = """
    SELECT game_id, creator FROM (
        SELECT game_id, creator, due_at,
               row_number() OVER (PARTITION BY creator ORDER BY due_at) AS place
        FROM (SELECT game_id, due_at,
                     (SELECT COALESCE(tournament, creator) FROM games WHERE id = game_id) AS creator
              FROM deadlines WHERE bot_turn = 1 AND due_at <= $1) AS due
    ) AS placed WHERE place <= $2 ORDER BY due_at"""

log = logging.getLogger(__name__)


class Deadlines:
    """Clocks and house bots have a queue each, so that a clock never waits behind the bots."""

    def __init__(self, db: Database, games: Games) -> None:
        self._db = db
        self._games = games
        self._outages = Outages(db)
        self._clocks, self._bots = Queue(TICK_SECONDS), Queue(TICK_SECONDS)
        self._being_moved: set[str] = set()
        self._owed_time: list[str] = []
        games.listeners.append(self._on_change)

    async def keep_clocks(self) -> None:
        await self._clocks.run(self._sweep_clocks)

    async def move_bots(self) -> None:
        await self._bots.run(self._sweep_bots)

    async def _sweep_clocks(self) -> None:
        await self._db.set_clock()
        # Only what was due before the beat is acted on: any outage up to then is on record.
        as_of = now_ms()
        if await self._outages.beat(as_of):
            # Each would get its time back when it fell due, but views should show it at once.
            rows = await self._db.fetch(
                "SELECT id FROM games WHERE status = 'playing' AND turn_seconds IS NOT NULL"
            )
            self._owed_time = [row[0] for row in rows]
        game_ids = {*await self._clocks_due(as_of), *self._owed_time[-GAMES_A_SWEEP:]}
        del self._owed_time[-GAMES_A_SWEEP:]
        await asyncio.gather(*(self._visit(game_id, as_of) for game_id in game_ids))
        if len(game_ids) >= GAMES_A_SWEEP:
            self._clocks.wake()

    async def _sweep_bots(self) -> None:
        """Plays the bots' turns that did not fit in an append, at the cost of the game's maker."""
        due = defaultdict(list)
        for game_id, creator in await self._db.fetch(_BOTS_DUE, now_ms(), GAMES_A_SWEEP):
            due[creator].append(game_id)
        for creator in due.keys() - self._bots.running.keys():
            self._bots.start(creator, partial(self._move_bots_of, creator, due[creator]))

    async def _move_bots_of(self, creator: str, game_ids: list[str]) -> None:
        shares.current_requester.set(shares.Requester(f"bots of {creator}"))
        self._being_moved.update(game_ids)
        try:
            for game_id in game_ids:
                async with shares.in_slices():
                    await self._visit(game_id, BOTS_ONLY)
        finally:
            self._being_moved.difference_update(game_ids)

    def _on_change(self, change: Change) -> None:
        due = change.append.deadline
        if due and due.bot_turn and due.game_id not in self._being_moved:
            self._bots.wake()

    async def _clocks_due(self, as_of: int) -> list[str]:
        rows = await self._db.fetch(
            """SELECT game_id FROM deadlines WHERE bot_turn = 0 AND due_at <= $1
               ORDER BY due_at LIMIT $2""",
            *(as_of, GAMES_A_SWEEP),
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
        outcome = await games.run(game_id, lambda game: automatic.bot_turn(game, now_ms()))
        if not outcome.events and as_of == BOTS_ONLY:
            outcome = await games.run(game_id, await automatic.thought_out_turn(outcome.game))
        if outcome.events:
            return
        await self._give_time_back(await games.load(game_id))
        outcome = await games.run(
            game_id, lambda game: automatic.overdue(game, games.idle_limits, as_of, now_ms())
        )
        if not outcome.events:
            await self._put_off(outcome.game)

    async def _give_time_back(self, game: Game) -> None:
        earliest = min([millis(game.clock), *(since for _, since in game.away)])
        for began_at, ended_at in await self._outages.since(earliest):
            await self._games.submit(game.id, GiveTimeBack(now_ms(), GAME, began_at, ended_at))

    async def _put_off(self, game: Game) -> None:
        """Leaves alone a row that a later append has set."""
        row = deadline_row(game, self._games.idle_limits)
        if row is None:
            await self._db.execute("DELETE FROM deadlines WHERE game_id = $1", game.id)
        else:
            await self._db.execute(
                "UPDATE deadlines SET due_at = $3, bot_turn = $4 WHERE game_id = $1 AND seq <= $2",
                *astuple(row),
            )
