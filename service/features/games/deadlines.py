"""Acts on deadlines. Every node does, and the log's primary key lets only one of them win."""

import asyncio
import logging
from collections import defaultdict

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
from service.runtime.waiting import is_set_within
from service.storage.base import Database, StoreUnavailable

TICK_SECONDS = 0.25
GAMES_A_SWEEP = 32
AFTER_FAULT_MS = 60_000
BOTS_ONLY = 0
"""As of this time no clock is due: only `_keep_clocks` knows of outages."""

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
        self._bots_are_due = asyncio.Event()
        self._being_moved: set[str] = set()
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
            if len(game_ids) < GAMES_A_SWEEP:
                await asyncio.sleep(TICK_SECONDS)

    async def _move_bots(self) -> None:
        """The turns that did not fit in an append, as a share of whoever made the game."""
        movers: dict[str, asyncio.Task[None]] = {}
        try:
            while True:
                self._bots_are_due.clear()
                for creator in [name for name, mover in movers.items() if mover.done()]:
                    movers.pop(creator).result()
                due = defaultdict(list)
                for game_id, creator in await self._db.fetch(_BOTS_DUE, now_ms(), GAMES_A_SWEEP):
                    due[creator].append(game_id)
                for creator in due.keys() - movers.keys():
                    movers[creator] = asyncio.create_task(self._move_bots_of(creator, due[creator]))
                await is_set_within(self._bots_are_due, TICK_SECONDS)
        finally:
            for mover in movers.values():
                mover.cancel()

    async def _move_bots_of(self, creator: str, game_ids: list[str]) -> None:
        shares.paying.set(shares.Payer(f"bots of {creator}"))
        self._being_moved.update(game_ids)
        try:
            for game_id in game_ids:
                async with shares.turn():
                    await self._visit(game_id, BOTS_ONLY)
        finally:
            self._being_moved.difference_update(game_ids)
            self._bots_are_due.set()

    def _on_change(self, change: Change) -> None:
        due = change.append.deadline
        if due and due.bot_turn and due.game_id not in self._being_moved:
            self._bots_are_due.set()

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
