"""Exports of a player's games and of a tournament at ten times the size, on both stores.

Each run is a process of its own, and its start-up is left out of the time. Memory is that
process's peak, which is read from /proc and so needs Linux.
"""

import asyncio
import multiprocessing
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.rounds import Report, Trial, interleave
from benchmarks.stores import Location, add_players, empty_stores
from domain.commands import Act, CreateGame
from domain.events import Event
from domain.events.base import GAME, Actor
from domain.events.game import Seat
from domain.game import decide, fold
from domain.refusal import Refusal
from domain.tournament import commands, keys
from domain.tournament.conditions import Proposal, settle
from domain.tournament.events import PlayerEntered
from domain.turn import legal, to_act
from projections.checkpoint import Signer
from service.accounts.accounts import Accounts
from service.clock import now_ms
from service.exports import player, tournament
from service.exports.games import GameReader
from service.games.change import change
from service.games.games import Games
from service.games.house import Patience
from service.games.snapshot import Snapshot
from service.storage.database import Database, open_database
from service.tournaments import store as tournament_store
from service.tournaments.progress import Progress
from service.tournaments.tournaments import Tournaments

SMALL, LARGE = 200, 2_000
ROUNDS, SEATS = 10, 4
TIME_TARGET, MEMORY_TARGET = 12, 1.1
PLAYER = TOURNAMENT = "exported"


async def play_out(games: Games, start: Snapshot, random: Random) -> None:
    game, events = start.game, list[Event]()
    while not game.ended:
        seat = to_act(game)[0]
        by = Actor("player", game.seats[seat].player)
        news = decide(game, Act(now_ms(), by, random.choice(legal(game, seat))))
        assert not isinstance(news, Refusal), news
        game = fold(news, game)
        events += news
    assert await games.log.append(change(start, events, games.patience).append)


async def fill_player(db: Database, games: Games, size: int, random: Random) -> None:
    others = await add_players(db, 100, random)

    async def one_game() -> None:
        seats = tuple(map(Seat, [PLAYER, *random.sample(others, SEATS - 1)]))
        name, secret = random.randbytes(8).hex(), random.randbytes(32).hex()
        create = CreateGame(now_ms(), GAME, id=name, ruleset="trumps", secret=secret, seats=seats)
        await play_out(games, await games.create(create), random)

    for _ in range(size // 100):
        await asyncio.gather(*(one_game() for _ in range(100)))


async def fill_tournament(db: Database, games: Games, size: int, random: Random) -> None:
    events = Tournaments(db, games)
    progress = Progress(db, events, games, Accounts(db))
    conditions = settle(Proposal(ruleset="trumps", format="swiss", rounds=ROUNDS))
    secret = (await events.create(TOURNAMENT, "Benchmark", PLAYER, conditions, [])).secret
    field = await add_players(db, SEATS * size // ROUNDS, random)
    entries = tuple(PlayerEntered(one, None, None) for one in field)
    await events.submit(TOURNAMENT, commands.Enter(entries), GAME)
    for number in range(ROUNDS):
        opening = commands.OpenRound() if number else commands.Start(keys.round_key(secret, 0))
        tables = (await events.submit(TOURNAMENT, opening, GAME)).state.rounds[-1].tables
        starts = [await games.snapshot(table.game) for table in tables]
        await asyncio.gather(*(play_out(games, start, random) for start in starts))
        await progress.follow(TOURNAMENT)


async def export(store: Location, kind: str, size: int) -> float:
    async with open_database(*store) as db:
        reader, signer = GameReader(db, Accounts(db)), Signer(bytes(32))
        start = time.perf_counter()
        if kind == "player":
            games = player.games_of(db, PLAYER, ["trumps"], private=False)
            lines = player.player_lines(reader, signer, (PLAYER, PLAYER), games)
        else:
            folded = await tournament_store.load(db, TOURNAMENT)
            assert folded
            lines = tournament.tournament_lines(db, reader, signer, folded, {}, sent=0)
        exported = 0
        async for line in lines:
            exported += line.startswith(b'{"type":"game"')
        assert exported == size
        return time.perf_counter() - start


def measure(store: Location, kind: str, size: int) -> tuple[float, float]:
    """Seconds and megabytes. The small one is repeated, so that both meet the same noise."""
    seconds = mean(asyncio.run(export(store, kind, size)) for _ in range(LARGE // size))
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(kilobytes) / 1024


def trial(store: Location, kind: str, size: int, peaks: dict[int, float]) -> Trial:
    async def run() -> float:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, peak = await asyncio.wrap_future(process.submit(measure, store, kind, size))
        peaks[size] = max(peak, peaks.get(size, 0))
        return seconds

    return run


async def compare(report: Report, kind: str, small: Location, large: Location) -> None:
    peaks: dict[int, float] = {}
    trials = {"small": trial(small, kind, SMALL, peaks), "large": trial(large, kind, LARGE, peaks)}
    rounds = await interleave(trials, rounds=5, warm_up=0)
    what = f"{'postgres' if small[0] else 'sqlite'}, {kind}: {LARGE} games against {SMALL}"
    times = f"{rounds.median('small'):.2f} s to {rounds.median('large'):.2f} s"
    report.at_most(f"{what}, time", rounds.ratio("large", "small"), TIME_TARGET, note=times)
    sizes = f"{peaks[SMALL]:.0f} MB to {peaks[LARGE]:.0f} MB"
    report.at_most(f"{what}, memory", peaks[LARGE] / peaks[SMALL], MEMORY_TARGET, note=sizes)


async def main() -> int:
    report = Report()
    for small, large in empty_stores(2):
        for store, size in (small, SMALL), (large, LARGE):
            async with open_database(*store) as db:
                games, random = Games(db, Patience(3600, 3600)), Random(size)
                await fill_player(db, games, size, random)
                await fill_tournament(db, games, size, random)
        for kind in ("player", "tournament"):
            await compare(report, kind, small, large)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
