"""The reads that PostgreSQL is sent while 1,000 players follow the feed, and while one does."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import closing

from msgspec import json

from benchmarks.club import Club, club_at
from benchmarks.crowd import Crowd
from benchmarks.load import drive, request
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report
from benchmarks.servers import triomphe
from tests.harness import Client, Postgres, wait_until
from tests.service.features.feed.following import now

MANY, PLAYS, PAUSE_SECONDS, TARGET = 1000, 20, 0.75, 1.2
READ = re.compile(r"LOG:  execute [^:]*:\s+SELECT")

type Follow = Callable[[int, Client, str, list[int]], Coroutine[None, None, None]]
"""Takes a port, a player, a cursor, and a count of the cards that all have heard of."""


async def by_stream(port: int, player: Client, cursor: str, heard: list[int]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write(request(f"/v1/feed/stream?cursor={cursor}", headers=player.headers))
        async for line in reader:
            heard[0] += b'"card_played"' in line


async def by_long_poll(port: int, player: Client, cursor: str, heard: list[int]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        while True:
            writer.write(request(f"/v1/feed?wait=25&cursor={cursor}", headers=player.headers))
            [length] = re.findall(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
            body = await reader.readexactly(int(length))
            heard[0] += body.count(b'"card_played"')
            cursor = json.decode(body)["cursor"]


async def reads_with(postgres: Postgres, club: Club, players: list[Client], follow: Follow) -> int:
    [game], port, heard = whist(1, deals=1), club.server.port, [0]
    [table] = await club.seat([game])
    cursor = now(club.server.api)
    followers = [asyncio.create_task(follow(port, one, cursor, heard)) for one in players]
    await asyncio.sleep(5)
    before = len(READ.findall(postgres.log))
    for play in table.plays(game.moves[:PLAYS]):
        await asyncio.gather(drive(port, [[play]]), asyncio.sleep(PAUSE_SECONDS))
    reads = len(READ.findall(postgres.log)) - before
    await asyncio.to_thread(wait_until, lambda: heard[0] == PLAYS * len(players))
    for one in followers:
        one.cancel()
    return reads


async def measure(report: Report) -> None:
    with Postgres(log_statement="all") as postgres:
        for name, follow in ("streams", by_stream), ("long polls", by_long_poll):
            with triomphe(postgres) as server:
                async with club_at(server) as club:
                    players = await Crowd(server, club.db, []).register(MANY)
                    one = await reads_with(postgres, club, players[:1], follow)
                    many = await reads_with(postgres, club, players, follow)
            what = f"reads for {MANY:,} {name}, against one"
            report.at_most(what, many / one, TARGET, note=f"{many:,} and {one:,}")
