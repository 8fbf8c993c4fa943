"""Finding a seat among strangers: at the oldest table with the same terms, or at a new one."""

from hashlib import sha256

from domain.events.base import GAME
from domain.game.chain import canonical
from domain.game.commands import CallOff, CreateGame, TakeSeat
from domain.state.game import Game
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Queries

TABLES_A_LOOK = 20


class Matchmaker(Part):
    def __init__(self, db: Database, games: Games) -> None:
        self._db = db
        self._games = games

    async def seat(self, wanted: CreateGame) -> Snapshot:
        """`wanted` is the table to set if there is none. Whoever already waits at one stays."""
        planned = self._games.plan(wanted)
        new = planned.outcome.game.created
        terms = sha256(
            canonical([new.ruleset, new.options, new.turn_seconds, new.on_leave])
        ).hexdigest()
        while True:
            for game_id in await self._tables(self._db, terms, wanted.fill_after):
                if snapshot := await self._sit(game_id, wanted):
                    return snapshot
                await self._db.execute("DELETE FROM matchmaking WHERE game_id = $1", game_id)
            # Two who arrive together must not each set a table and wait for the other.
            async with self._db.transaction(lock=f"matchmaking {terms}") as tx:
                if await self._tables(tx, terms, wanted.fill_after):
                    continue
                if created := await self._games.create_in(tx, [planned]):
                    await tx.execute(
                        "INSERT INTO matchmaking VALUES ($1, $2, $3, $4)",
                        *(wanted.id, terms, wanted.fill_after, wanted.at),
                    )
            self._games.announce(created)
            return await self._games.snapshot(wanted.id)

    @staticmethod
    async def _tables(db: Queries, terms: str, fill_after: int | None) -> list[str]:
        """Whoever asks for bots in the end is not sent to a table that would wait longer."""
        soon_enough = "" if fill_after is None else f"AND fill_after <= {fill_after:d}"
        rows = await db.fetch(
            f"""SELECT game_id FROM matchmaking WHERE terms = $1 {soon_enough}
                ORDER BY created_at LIMIT $2""",
            *(terms, TABLES_A_LOOK),
        )
        return [row[0] for row in rows]

    async def _sit(self, game_id: str, wanted: CreateGame) -> Snapshot | None:
        def sit(game: Game) -> TakeSeat | CallOff | None:
            if not any(seat.player for seat in game.seats) and game.status == "waiting":
                # Everyone has left, and the next caller must not inherit their `fill_after`.
                return CallOff(wanted.at, GAME)
            is_waiting = game.status == "waiting" and game.seats_of(wanted.by.id)
            return None if is_waiting else TakeSeat(wanted.at, wanted.by)

        try:
            outcome = await self._games.run(game_id, sit)
        except Problem as problem:
            if problem.code in ("seat_taken", "game_over", "forbidden", "not_found"):
                return None
            raise
        return None if outcome.game.ended else outcome.snapshot
