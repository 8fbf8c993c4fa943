"""Exports of a player's games and of a tournament at ten times the size, on both stores."""

import asyncio
import time
from functools import partial
from random import Random
from statistics import mean

from benchmarks.club import IDLE_LIMITS
from benchmarks.playthroughs import play_out
from benchmarks.rounds import Report, run
from benchmarks.scaling import compare_sizes
from benchmarks.stores import Location, add_players, empty_stores
from domain.events.base import GAME
from domain.events.game import Seat
from domain.game.commands import CreateGame
from domain.tournament import commands, keys
from domain.tournament.conditions import Proposal, settle
from domain.tournament.events import PlayerEntered
from projections.records.checkpoint import Signer
from service.features.accounts.accounts import Accounts
from service.features.exports import player, tournament
from service.features.exports.games import GameReader
from service.features.games.change import change
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.tournaments import Tournaments
from service.node import parts_on
from service.runtime.caches import Caches
from service.runtime.clock import now_ms
from service.settings import Settings
from service.storage.base import Database
from service.storage.database import open_database

SMALL, LARGE = 200, 2_000
ROUNDS, SEATS = 10, 4
PLAYER = TOURNAMENT = "exported"


async def finish(games: Games, start: Snapshot, random: Random) -> None:
    _, events = play_out(start.game, random.choice)
    assert await games.log.append(change(start, events, games.idle_limits).append)


async def fill_player(db: Database, games: Games, size: int, random: Random) -> None:
    others = await add_players(db, 100, random)

    async def one_game() -> None:
        seats = tuple(map(Seat, [PLAYER, *random.sample(others, SEATS - 1)]))
        name, secret = random.randbytes(8).hex(), random.randbytes(32).hex()
        create = CreateGame(now_ms(), GAME, id=name, ruleset="trumps", secret=secret, seats=seats)
        await finish(games, await games.create(create), random)

    for _ in range(size // 100):
        await asyncio.gather(*(one_game() for _ in range(100)))


async def fill_tournament(db: Database, games: Games, size: int, random: Random) -> None:
    events = Tournaments(db, games, Caches())
    progress = TournamentRunner(db, events, games, Accounts(db, Caches()), Caches())
    conditions = settle(Proposal(ruleset="trumps", format="swiss", rounds=ROUNDS))
    secret = (await events.create(TOURNAMENT, "Benchmark", PLAYER, conditions, [])).secret
    field = await add_players(db, SEATS * size // ROUNDS, random)
    entries = tuple(PlayerEntered(one, None, None) for one in field)
    await events.submit(TOURNAMENT, commands.Enter(entries), GAME)
    for number in range(ROUNDS):
        opening = commands.OpenRound() if number else commands.Start(keys.round_key(secret, 0))
        tables = (await events.submit(TOURNAMENT, opening, GAME)).state.rounds[-1].tables
        starts = [await games.snapshot(table.game) for table in tables]
        await asyncio.gather(*(finish(games, start, random) for start in starts))
        await progress.follow(TOURNAMENT)


async def export(store: Location, kind: str, size: int) -> float:
    async with open_database(*store) as db:
        parts = parts_on(db, Settings())
        reader, signer = parts[GameReader], Signer(bytes(32))
        start = time.perf_counter()
        if kind == "player":
            games = player.games_of(db, PLAYER, ["trumps"], private=False)
            lines = player.player_lines(reader, signer, (PLAYER, PLAYER), games)
        else:
            loaded = await parts[Tournaments].snapshot(TOURNAMENT)
            lines = tournament.tournament_lines(
                parts[Tournaments].log, reader, signer, loaded, {}, sent=0
            )
        exported = 0
        async for line in lines:
            exported += line.startswith(b'{"type":"game"')
        assert exported == size
        return time.perf_counter() - start


async def mean_export(store: Location, kind: str, size: int) -> float:
    """The small one is repeated, so that both meet the same noise."""
    return mean([await export(store, kind, size) for _ in range(LARGE // size)])


async def main(report: Report) -> None:
    for stores in empty_stores(2):
        sized = list(zip(stores, (SMALL, LARGE), strict=True))
        for store, size in sized:
            async with open_database(*store) as db:
                games, random = Games(db, IDLE_LIMITS, Caches()), Random(size)
                await fill_player(db, games, size, random)
                await fill_tournament(db, games, size, random)
        for kind in ("player", "tournament"):
            small, large = (partial(mean_export, store, kind, size) for store, size in sized)
            what = f"{db.dialect}, {kind}: {LARGE} games against {SMALL}"
            await compare_sizes(report, what, small, large, rounds=3)


if __name__ == "__main__":
    run(main)
