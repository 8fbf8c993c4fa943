"""2,000 watchers of one game: their memory, and the time until a play has reached them all.

The time runs from sending the play, so ours includes the rules and a durable commit.
"""

import asyncio
import resource
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import repeat
from statistics import mean

from benchmarks.club import club_at
from benchmarks.load import drive, request
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report, interleave, run
from benchmarks.servers import BareApp, megabytes, triomphe
from tests.harness import Postgres, Process

WATCHERS, PLAYS_A_ROUND = 2_000, 5
KILOBYTES_TARGET, TIME_TARGET = 40, 2


class Audience:
    def __init__(self, server: Process, plays: Iterator[bytes]) -> None:
        self.kilobytes_each = 0.0
        self._server = server
        self._plays = plays
        self._awaited = b": ping"
        self._unreached = set[_Watcher]()
        self._watchers = list[_Watcher]()
        self._all_reached = asyncio.Event()

    @asynccontextmanager
    async def watching(self, path: str) -> AsyncIterator[Audience]:
        loop, before = asyncio.get_running_loop(), megabytes(self._server.pid)
        transports = []
        for _ in range(WATCHERS):
            watcher = _Watcher(self)
            transport, _ = await loop.create_connection(
                watcher.itself, "127.0.0.1", self._server.port
            )
            transport.write(request(path))
            await self._reach([watcher])
            transports.append(transport)
            self._watchers.append(watcher)
        self._awaited = b"data: "
        yield self
        self.kilobytes_each = (megabytes(self._server.pid) - before) * 1000 / WATCHERS
        for transport in transports:
            transport.close()

    async def trial(self) -> float:
        return mean([await self._one_play() for _ in range(PLAYS_A_ROUND)])

    def hear(self, watcher: _Watcher, data: bytes) -> None:
        if self._awaited in data:
            self._unreached.discard(watcher)
            if not self._unreached:
                self._all_reached.set()

    async def _one_play(self) -> float:
        start = time.perf_counter()
        playing = drive(self._server.port, [[next(self._plays)]])
        await asyncio.gather(self._reach(self._watchers), playing)
        return time.perf_counter() - start

    async def _reach(self, watchers: list[_Watcher]) -> None:
        self._unreached = set(watchers)
        self._all_reached.clear()
        await asyncio.wait_for(self._all_reached.wait(), 30)


class _Watcher(asyncio.Protocol):
    def __init__(self, audience: Audience) -> None:
        self._audience = audience

    def itself(self) -> _Watcher:
        return self

    def data_received(self, data: bytes) -> None:
        self._audience.hear(self, data)


async def main(report: Report) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    [game] = whist(1, deals=1)
    with (
        Postgres(durable=True) as postgres,
        BareApp("stream_app") as floor,
        triomphe(postgres) as server,
    ):
        async with club_at(server) as club:
            [table] = await club.seat([game])
        *_, last = server.api.events(table.id)
        path = f"/v1/games/{table.id}/stream?after={last['seq']}"
        frame = request("/frames", last)
        async with (
            Audience(floor, repeat(frame)).watching("/stream") as bare,
            Audience(server, iter(table.plays(game.moves))).watching(path) as ours,
        ):
            rounds = await interleave({"floor": bare.trial, "ours": ours.trial})
    bare_size = f"the bare stream takes {bare.kilobytes_each:.1f} kB"
    report.at_most("memory a watcher", ours.kilobytes_each, KILOBYTES_TARGET, " kB", bare_size)
    times = " against ".join(f"{rounds.median(name) * 1000:.0f} ms" for name in ("ours", "floor"))
    ratio = rounds.ratio("ours", "floor")
    report.at_most("time to reach all, against the bare stream", ratio, TIME_TARGET, note=times)


if __name__ == "__main__":
    run(main)
