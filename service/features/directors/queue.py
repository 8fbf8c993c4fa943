"""The open disputes of all games, as a read model that changes with each game's append."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from domain.game.aggregate import fold
from domain.game.chain import decode_event
from domain.state.game import Game
from domain.time import millis
from service.eventlog.log import GameLog
from service.features.directors.reading import events_at
from service.storage.base import Database, Queries, Transaction

ADMINS = "*"
GAMES_A_PAGE = 20

_DISPUTE_OPENED = b'"type":"dispute_opened"'


class Place(NamedTuple):
    """The queue's order."""

    opened_at: int
    game_id: str
    seq: int


START = Place(0, "", 0)


async def after(db: Queries, queues: list[str], place: Place, limit: int) -> list[Place]:
    rows = await db.fetch(
        """SELECT DISTINCT opened_at, game_id, seq FROM dispute_queue
           WHERE queue = ANY($1) AND (opened_at, game_id, seq) > ($2, $3, CAST($4 AS BIGINT))
           ORDER BY opened_at, game_id, seq LIMIT $5""",
        *(queues, *place, limit),
    )
    return [Place(*row) for row in rows]


async def update(tx: Transaction, game: Game) -> None:
    """Safe with a game that has moved on since: a dispute that has closed never opens again."""
    created = game.created
    queues = [ADMINS, *([created.tournament] if created.tournament else created.directors)]
    closed = [dispute.seq for dispute in game.disputes if dispute.status != "open"]
    waiting = [dispute.seq for dispute in game.disputes if dispute.status == "open"]
    if closed:
        sql = "DELETE FROM dispute_queue WHERE game_id = $1 AND seq = ANY($2)"
        await tx.execute(sql, game.id, closed)
    if waiting:
        opened = await events_at(tx, game.id, waiting)
        await tx.execute_many(
            "INSERT INTO dispute_queue VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            [(game.id, event.seq, queue, millis(event.at)) for event in opened for queue in queues],
        )


async def rebuild(db: Database) -> AsyncIterator[int]:
    """Yields the number of games just done."""
    log = GameLog(db)
    async for game_ids in log.ids(GAMES_A_PAGE):
        for game_id in game_ids:
            rows = await log.newer_than(game_id, 0)
            if any(_DISPUTE_OPENED in row.body for row in rows):
                game = fold(decode_event(row.body) for row in rows)
                async with db.transaction() as tx:
                    await update(tx, game)
        yield len(game_ids)
