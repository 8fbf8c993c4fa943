"""Many connected players, each of them slow: tables of four that move every 2 to 5 seconds.

Every player holds the account stream and a connection for moves. Moves are due on a fixed
schedule, and are timed from then, so a stall counts against every move that it holds up.
"""

import argparse
import asyncio
import gc
import resource
import statistics
import time
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import cast

from benchmarks.audience import audience
from benchmarks.club import IDLE_LIMITS, Table
from benchmarks.load import reply_in, request
from benchmarks.playthroughs import Move, Playthrough, whist
from benchmarks.rounds import Report, run
from benchmarks.servers import BareApp, megabytes, processor_seconds, triomphe
from service.features.accounts.players import insert_player
from service.features.games.games import Games
from service.runtime.caches import Caches
from service.runtime.ids import new_id
from service.storage.base import Database
from service.storage.database import open_database
from tests.harness import Client, Postgres, Server, ok
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK

FEW, HALF, MANY = 1_000, 4_000, 8_000
SHORTEST_PAUSE, LONGEST_PAUSE = 2.0, 5.0
ONE_WITH_A_WEBHOOK_IN = 50
P99_TARGET, KILOBYTES_TARGET, LEVEL_TARGET, IDLE_TARGET = 3, 25, 1.05, 1.5
IDLE_SECONDS = 30


@dataclass
class Times:
    replies: list[float] = field(default_factory=list)
    hearings: list[float] = field(default_factory=list)

    def summary(self, seconds: float) -> str:
        p50, replied, heard = statistics.median(self.replies), p99(self.replies), p99(self.hearings)
        return (
            f"{len(self.replies) / seconds:.0f} moves a second, p50 {p50 * 1000:.1f} ms, "
            f"p99 {replied * 1000:.1f} ms, and {heard * 1000:.1f} ms until heard; "
            f"longest {max(self.replies) * 1000:.0f} ms"
        )


class Connection(asyncio.Protocol):
    """`done` resolves at the next whole reply, or on a stream at the next `mark`."""

    def __init__(self, mark: bytes | None = None) -> None:
        self.mark, self._received = mark, b""
        self.done: asyncio.Future[float] = asyncio.Future()

    @classmethod
    async def to(cls, port: int, first: bytes, mark: bytes | None = None) -> Connection:
        loop = asyncio.get_running_loop()
        _, connection = await loop.create_connection(lambda: cls(mark), "127.0.0.1", port)
        await asyncio.wait_for(connection.expect(first), 60)
        return connection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, _: Exception | None) -> None:
        self.done.cancel()

    def expect(self, after_sending: bytes = b"") -> asyncio.Future[float]:
        self.done, self._received = asyncio.Future(), b""
        if after_sending:
            self.transport.write(after_sending)
        return self.done

    def data_received(self, data: bytes) -> None:
        if self.done.done():
            return
        self._received += data
        if self.mark in self._received if self.mark else reply_in(self._received):
            if self._received.startswith((b"HTTP/1.1 4", b"HTTP/1.1 5")):
                self.done.set_exception(ConnectionError(self._received.decode()))
            else:
                self.done.set_result(time.perf_counter())


@dataclass
class Seated:
    table: Table
    moves: Iterator[tuple[Move, bytes, Move]]
    """Each with its request, and the move after it."""
    streams: list[Connection]
    lines: list[Connection]

    async def play(self, until: float, times: Times, luck: Random) -> None:
        due = time.perf_counter() + luck.uniform(0, LONGEST_PAUSE)
        while due < until:
            move, sent, following = next(self.moves)
            await asyncio.sleep(due - time.perf_counter())
            heard, replied = (
                self.streams[following.seat].expect(),
                self.lines[move.seat].expect(sent),
            )
            times.replies.append(await replied - due)
            times.hearings.append(await heard - due)
            due += luck.uniform(SHORTEST_PAUSE, LONGEST_PAUSE)


class Crowd:
    def __init__(self, server: Server, db: Database, games: list[Playthrough]) -> None:
        self.tables: list[Seated] = []
        self._server, self._db, self._games = server, db, games
        self._luck = Random(0)

    async def register(self, count: int) -> list[Client]:
        async with self._db.transaction(statement_seconds=60) as tx:
            made = [await insert_player(tx, new_id(), new_id()) for _ in range(count)]
        return [Client(self._server.api.http, {"id": one.id, "token": one.token}) for one in made]

    async def listen(self, player: Client, mark: bytes) -> Connection:
        opening = request("/v1/me/stream", headers=player.headers)
        stream = await Connection.to(self._server.port, opening, b": ping")
        stream.mark = mark
        return stream

    async def grow_to(self, size: int, webhook_url: str) -> None:
        players = await self.register(size - 4 * len(self.tables))
        for player in players[::ONE_WITH_A_WEBHOOK_IN]:
            ok(player.post("/v1/me/webhooks", json={"url": webhook_url, "events": ["your_turn"]}))
        games = Games(self._db, IDLE_LIMITS, Caches())
        fours = [players[first : first + 4] for first in range(0, len(players), 4)]
        self.tables += await _in_batches(self._seat(games, four) for four in fours)
        # Last, since the server closes a connection that has long been idle.
        await _in_batches(self._connect(table) for table in self.tables)

    async def _seat(self, games: Games, players: list[Client]) -> Seated:
        table, game = Table(new_id(), players), self._luck.choice(self._games)
        await games.create(game.creation(table.id, [one.id for one in players]))
        streams = [await self.listen(one, b'"your_turn"') for one in players]
        moves = zip(game.moves, _requests(table, game), game.moves[1:], strict=False)
        return Seated(table, moves, streams, [])

    async def _connect(self, seated: Seated) -> None:
        for line in seated.lines:
            line.transport.close()
        path, port = f"/v1/games/{seated.table.id}", self._server.port
        views = (request(path, headers=one.headers) for one in seated.table.players)
        seated.lines = [await Connection.to(port, view) for view in views]

    async def play(self, seconds: float) -> Times:
        times, until = Times(), time.perf_counter() + seconds
        await asyncio.gather(*(table.play(until, times, self._luck) for table in self.tables))
        return times

    def leave(self) -> None:
        for table in self.tables:
            for connection in table.streams + table.lines:
                connection.transport.close()


async def _in_batches[T](work: Iterator[Awaitable[T]]) -> list[T]:
    done: list[T] = []
    while batch := list(islice(work, 50)):
        done += await asyncio.gather(*batch)
    return done


def _requests(table: Table, game: Playthrough) -> Iterator[bytes]:
    return (table.plays([move])[0] for move in game.moves)


def p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[98]


async def measure_play(report: Report, server: Server, seconds: float, minutes: int) -> None:
    store, name = server.store, server.store.dialect
    deals = int((3 * seconds + 60 * minutes + 40) / SHORTEST_PAUSE / 52) + 1
    async with open_database(store.database_url, store.data_dir) as db:
        with audience(server) as webhook_url:
            crowd, times, sizes = Crowd(server, db, whist(32, deals)), {}, {}
            for size in (FEW, HALF, MANY):
                await crowd.grow_to(size, webhook_url)
                await crowd.play(2 * LONGEST_PAUSE)
                times[size], sizes[size] = await crowd.play(seconds), megabytes(server.pid)
                report.figure(f"{name}: {size:,} players", times[size].summary(seconds))
            for kind in ("replies", "hearings"):
                few, many = (p99(getattr(times[size], kind)) for size in (FEW, MANY))
                report.at_most(
                    f"{name}: p99 of {kind}, {MANY:,} against {FEW:,}", many / few, P99_TARGET
                )
            each = (sizes[MANY] - sizes[FEW]) * 1000 / (MANY - FEW)
            report.at_most(f"{name}: memory for a player", each, KILOBYTES_TARGET, " kB")
            if minutes:
                later = await crowd.play(60 * minutes)
                report.figure(f"{name}: {minutes} minutes more", later.summary(60 * minutes))
                growth = megabytes(server.pid) / sizes[MANY]
                report.at_most(f"{name}: memory after {minutes} minutes", growth, LEVEL_TARGET)
            crowd.leave()


async def measure_idle(report: Report, server: Server) -> None:
    """Both ping as often, and are measured over the same seconds."""
    store = server.store
    with BareApp("stream_app") as bare:
        async with open_database(store.database_url, store.data_dir) as db:
            crowd = Crowd(server, db, [])
            players = await crowd.register(MANY)
            streams = await _in_batches(crowd.listen(one, b"data:") for one in players)
        opening = request("/stream")
        streams += await _in_batches(Connection.to(bare.port, opening, b": ping") for _ in players)
        await asyncio.sleep(5)
        before = [processor_seconds(one.pid) for one in (server, bare)]
        await asyncio.sleep(IDLE_SECONDS)
        ours, floor = (
            processor_seconds(one.pid) - at for one, at in zip((server, bare), before, strict=True)
        )
        for stream in streams:
            stream.transport.close()
    note = f"{ours / IDLE_SECONDS:.1%} and {floor / IDLE_SECONDS:.1%} of a core"
    what = f"{store.dialect}: {MANY:,} idle streams, against bare ones"
    report.at_most(what, ours / floor, IDLE_TARGET, note=note)


async def main(report: Report) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["postgres", "sqlite", "idle"])
    parser.add_argument("--seconds", type=float, default=40, help="of play at each size")
    parser.add_argument("--minutes", type=int, default=10, help="of more play, on PostgreSQL")
    asked = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # or this process's own pauses would count as the server's
    with Postgres(durable=True) as postgres:
        for part in asked.parts:
            with triomphe(None if part == "sqlite" else postgres, *ALLOW_LOOPBACK) as server:
                if part == "idle":
                    await measure_idle(report, server)
                else:
                    await measure_play(
                        report, server, asked.seconds, asked.minutes * (part == "postgres")
                    )


if __name__ == "__main__":
    run(main)
