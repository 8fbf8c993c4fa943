"""The others: 50 players who each move twice a second, in a process of their own."""

import asyncio
import multiprocessing
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection as Pipe
from random import Random

import uvloop

from benchmarks.fairness.connection import Connection
from benchmarks.load import Lane

PLAYERS = 50
SECONDS_A_MOVE = 0.5


class Players:
    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe

    def latencies(self) -> list[float]:
        """Of the moves that were answered since the last call."""
        self._pipe.send(None)
        latencies: list[float] = self._pipe.recv()
        return latencies

    def p99(self) -> float:
        """In milliseconds. A server that answered next to nothing has no finite figure."""
        latencies = self.latencies()
        if len(latencies) < 2:
            return float("inf")
        return 1000 * statistics.quantiles(latencies, n=100, method="inclusive")[-1]


@contextmanager
def playing(port: int, lanes: Sequence[Lane]) -> Iterator[Players]:
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_main, args=(port, lanes, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        players = Players(ours)
        players.latencies()
        yield players
    finally:
        process.kill()


def _main(port: int, lanes: Sequence[Lane], pipe: Pipe) -> None:
    uvloop.run(_play(port, lanes, pipe))


async def _play(port: int, lanes: Sequence[Lane], pipe: Pipe) -> None:
    latencies: list[float] = []

    def report() -> None:
        pipe.recv()
        pipe.send(latencies)
        latencies.clear()

    async def play(lane: Lane, dice: Random) -> None:
        async with Connection(port) as connection:
            for move in lane:
                await asyncio.sleep(SECONDS_A_MOVE * dice.uniform(0.5, 1.5))
                began = time.perf_counter()
                assert await connection.ask(move) == 200
                latencies.append(time.perf_counter() - began)
        raise RuntimeError("a player has run out of moves")

    asyncio.get_running_loop().add_reader(pipe.fileno(), report)
    await asyncio.gather(*(play(lane, Random(seed)) for seed, lane in enumerate(lanes)))
