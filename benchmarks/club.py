"""Players at a running server, and the requests with which they play known games."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from benchmarks.load import Lane, drive, request
from benchmarks.playthroughs import Move, Playthrough, act
from benchmarks.servers import newcomer
from service.eventlog.aggregate import RetryKey
from service.features.games.automatic import IdleLimits
from service.features.games.change import change
from service.features.games.games import Games
from service.runtime.caches import Caches
from service.runtime.ids import new_id
from service.storage.base import Database
from service.storage.database import open_database
from tests.harness import Client, Server

PLAYERS = 256
IDLE_LIMITS = IdleLimits(86_400, 86_400)


@dataclass(frozen=True)
class Table:
    id: str
    players: Sequence[Client]

    def view(self) -> bytes:
        return request(f"/v1/games/{self.id}", headers=self.players[0].headers)

    def plays(self, moves: Sequence[Move]) -> list[bytes]:
        """As a careful client sends them: with `decision` and an Idempotency-Key."""
        return [
            request(
                f"/v1/games/{self.id}/actions",
                {"action": move.action, "decision": move.decision},
                self.players[move.seat].headers | {"idempotency-key": _key(move)},
            )
            for move in moves
        ]


class Club:
    """Games go straight into the store, since no client of the API may choose a secret."""

    def __init__(self, server: Server, db: Database) -> None:
        self.server = server
        self.db = db
        self._games = Games(db, IDLE_LIMITS, Caches())
        self._players = [newcomer(server) for _ in range(PLAYERS)]
        self._random = Random(0)

    async def seat(self, games: Sequence[Playthrough], played: int = 0) -> list[Table]:
        """Rated games, each with so many moves `played`, in the server's cache."""
        tables = await asyncio.gather(*(self._table(game, played) for game in games))
        await drive(self.server.port, dealt_out([[table.view()] for table in tables]))
        return tables

    async def _table(self, game: Playthrough, played: int) -> Table:
        table = Table(new_id(), self._random.sample(self._players, 4))
        made = self._games.plan(game.creation(table.id, [one.id for one in table.players]))
        opening, snapshot = made.append, made.outcome.snapshot
        rows = list(opening.events)
        for move in game.moves[:played]:
            retry = RetryKey.of(table.players[move.seat].id, _key(move), b"")
            made = change(snapshot, act(snapshot.game, move.seat, move.action), IDLE_LIMITS, retry)
            rows += made.append.events
            snapshot = made.outcome.snapshot
        assert await self._games.log.append(replace(opening, events=rows))
        return table


@asynccontextmanager
async def club_at(server: Server) -> AsyncIterator[Club]:
    async with open_database(server.store.database_url, server.store.data_dir) as db:
        yield Club(server, db)


def dealt_out(lanes: Sequence[Lane], connections: int = 64) -> list[Lane]:
    """The same requests on so many connections, each of which takes whole lanes in turn."""
    return [
        [one for lane in lanes[first::connections] for one in lane]
        for first in range(min(connections, len(lanes)))
    ]


def _key(move: Move) -> str:
    return f"move-{move.decision}"
