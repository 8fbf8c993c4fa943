"""`triomphe rebuild` with ten times the games and players, on both stores.

Each run starts from emptied read models. The games are short, so that the log does not hide the
ratings.
"""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.playthroughs import accepted
from benchmarks.rounds import Report, run
from benchmarks.scaling import compare_sizes
from benchmarks.stores import Location, add_players, empty_stores
from domain.actions import Resign
from domain.events import Event
from domain.events.base import Actor
from domain.game.aggregate import fold
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, Command, CreateGame, TakeSeat
from domain.rules.turn import legal, to_act
from domain.state.game import Game
from service.eventlog.log import GameLog
from service.eventlog.rows import Append, EventRow, OutboxRow
from service.features.leaderboards.drainer import Drainer
from service.node import FEATURES
from service.runtime.caches import Caches
from service.runtime.clock import now_ms
from service.storage.database import open_database

SMALL, LARGE = 1_000, 10_000
GAMES_PER_PLAYER = 10
MOVES = 8
TABLES = ("seats", "games", "rating_history", "leaderboard", "leaderboard_tallies")


def short_game(players: list[str], random: Random) -> Append:
    """Two tricks of Trumps, and a resignation."""
    actors = [Actor("player", player) for player in players]
    events: list[Event] = []
    game: Game | None = None

    def commands() -> Iterator[Command]:
        game_id, secret = random.randbytes(8).hex(), random.randbytes(32).hex()
        yield CreateGame(now_ms(), actors[0], id=game_id, ruleset="trumps", secret=secret)
        yield from (TakeSeat(now_ms(), actor) for actor in actors[1:])
        for _ in range(MOVES):
            assert game
            seat = to_act(game)[0]
            yield Act(now_ms(), actors[seat], random.choice(legal(game, seat)))
        yield Act(now_ms(), random.choice(actors), Resign())

    for command in commands():
        news = accepted(game, command)
        game = fold(news, game)
        events += news
    assert game
    rows = [EventRow(game.id, s.event.seq, s.body, s.hash) for s in seal(GENESIS, events)]
    return Append(rows, outbox=(OutboxRow(game.id, game.seq),))


async def fill(store: Location, games: int) -> None:
    random = Random(games)
    async with open_database(*store) as db:
        players = await add_players(db, 4 * games // GAMES_PER_PLAYER, random)
        log = GameLog(db)
        for _ in range(games // 500):
            appends = [short_game(random.sample(players, 4), random) for _ in range(500)]
            assert all(await asyncio.gather(*map(log.append, appends)))
        await Drainer(db, Caches()).drain()


async def rebuild(store: Location, games: int) -> float:
    async with open_database(*store) as db:
        async with db.transaction(statement_seconds=300) as tx:
            for table in TABLES:
                await tx.execute(
                    f"{'TRUNCATE' if db.dialect == 'postgres' else 'DELETE FROM'} {table}"
                )
        start = time.perf_counter()
        for model in (one for feature in FEATURES for one in feature.read_models):
            async for _ in model.rebuild(db):
                pass
        seconds = time.perf_counter() - start
        assert await db.fetch_value("SELECT COUNT(*) FROM games") == games
        assert await db.fetch_value("SELECT COUNT(*) FROM rating_history") == 8 * games
    return seconds


async def main(report: Report) -> None:
    for small, large in empty_stores(2):
        await fill(small, SMALL)
        await fill(large, LARGE)
        what = f"{'postgres' if small[0] else 'sqlite'}: {LARGE} games against {SMALL}"
        works = partial(rebuild, small, SMALL), partial(rebuild, large, LARGE)
        await compare_sizes(report, what, *works, rounds=3)


if __name__ == "__main__":
    run(main)
