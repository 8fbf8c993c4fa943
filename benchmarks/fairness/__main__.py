"""One account does its worst with each operation, within the default limits, while others play.

The figure is the others' p99 for a move, against their p99 on the idle server. A load that misses
is tried again, and the figure is then the median of three.
"""

import argparse
import asyncio
import statistics
import sys
import time
from contextlib import ExitStack
from functools import partial

from benchmarks.club import club_at, dealt_out
from benchmarks.fairness.connection import Connection
from benchmarks.fairness.loads import Flood, Load, Stage
from benchmarks.fairness.players import PLAYERS, Players, playing
from benchmarks.fairness.world import World
from benchmarks.fairness.worst_cases import WORST_CASES, endpoints, without_a_worst_case
from benchmarks.load import request
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report, interleave, run, timed
from tests.harness import Postgres, Redis, Server, Store

MOST_TIMES_IDLE = 3
MOST_SECONDS_WAITED = 1
IDLE_WINDOWS = 3
LOADS_BETWEEN_IDLE_WINDOWS = 6
GAMES_A_PLAYER = 10  # of three deals: 13 minutes of moves


async def main(options: argparse.Namespace, report: Report) -> None:
    for store_name in options.store or ("postgres", "sqlite"):
        with ExitStack() as stack:
            enter = stack.enter_context
            urls = ()
            if store_name == "postgres":
                urls = (enter(Postgres(durable=True)).new_database(), enter(Redis()).url)
            server = enter(Server(enter(Store(*urls)), rate_limit=True))
            world = World(server)
            print(f"\n{store_name}", flush=True)
            await _steps(world, report)
            games = whist(10, deals=3) * (PLAYERS * GAMES_A_PLAYER // 10)
            async with club_at(server) as club:
                tables = await club.seat(games)
            lanes = [table.plays(game.moves) for table, game in zip(tables, games, strict=True)]
            with playing(server.port, dealt_out(lanes, PLAYERS)) as players:
                await _walk(world, players, options, report)


async def _steps(world: World, report: Report) -> None:
    game, reader = world.long_game, world.newcomer()
    async with Connection(world.server.port) as connection:

        async def step_through(start: int) -> None:
            for at in range(start, start + 64):
                path = f"/v1/games/{game['id']}?at={at}"
                assert await connection.ask(request(path, headers=reader.headers)) == 200

        starts = {"first": 1, "last": game["seq"] - 64}
        trials = {name: timed(partial(step_through, start)) for name, start in starts.items()}
        rounds = await interleave(trials, rounds=5)
    report.at_most("a step in deal 200, against deal 1", rounds.ratio("last", "first"), 1.3)


async def _walk(
    world: World, players: Players, options: argparse.Namespace, report: Report
) -> None:
    idle = [await _idle(players, options.seconds) for _ in range(IDLE_WINDOWS)]
    cases = [
        (operation, load)
        for operation, loads in WORST_CASES.items()
        if operation in (options.operations or WORST_CASES)
        for load in loads
    ]
    for number, (operation, load) in enumerate(cases, 1):
        if number % LOADS_BETWEEN_IDLE_WINDOWS == 0 and number < len(cases) - 2:
            idle.append(await _idle(players, options.seconds))
        usual = statistics.median(idle)
        stage = Stage(world, endpoints()[operation], players.latencies)
        figures = [await _loaded(stage, load, players, options.seconds)]
        if isinstance(load, Flood) and figures[0] > MOST_TIMES_IDLE * usual:
            figures += [await _loaded(stage, load, players, options.seconds) for _ in range(2)]
        p99, name = statistics.median(figures), getattr(load, "__name__", str(load))
        note = f"{usual:.1f} ms idle, {p99:.1f} ms loaded"
        report.at_most(f"{operation}: {name}"[:52], p99 / usual, MOST_TIMES_IDLE, note=note)
        for what, seconds in stage.waits.items():
            report.at_most(f"  {what}", seconds, MOST_SECONDS_WAITED, " s")


async def _idle(players: Players, seconds: float) -> float:
    players.latencies()
    await asyncio.sleep(seconds)
    return players.p99()


async def _loaded(stage: Stage, load: Load, players: Players, seconds: float) -> float:
    """Measures for `seconds`, or for as long as the load's own work takes."""
    began = 0.0

    def begin() -> None:
        nonlocal began
        players.latencies()
        began = time.monotonic()

    stage.begin = begin
    async with load(stage):
        await asyncio.sleep(began + seconds - time.monotonic())
        return players.p99()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=__doc__)
    parser.add_argument("operations", nargs="*", help="operation ids; by default all")
    parser.add_argument("--store", action="append", choices=("postgres", "sqlite"))
    parser.add_argument("--seconds", type=float, default=2, help="of each load")
    if missing := without_a_worst_case():
        sys.exit(f"Add to benchmarks/fairness/worst_cases.py: {', '.join(missing)}")
    run(partial(main, parser.parse_args()))
