"""From the moment at which a card is played until it is on a stream of the feed, in a crowd.

On PostgreSQL the stream is on a second node, which has to learn of each block by polling.
"""

import asyncio
import gc
import statistics
import time
from contextlib import ExitStack
from datetime import datetime

import httpx
from msgspec import json

from benchmarks.audience import audience
from benchmarks.crowd import HALF, LONGEST_PAUSE, MANY, Crowd, p99
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report
from benchmarks.servers import triomphe
from service.storage.database import open_database
from tests.harness import Postgres, Server
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK

SECONDS, TARGET_MS = 30, 250


async def follow(server: Server, delays: list[float]) -> None:
    query = {"cursor": "now", "types": "card_played"}
    async with (
        httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as http,
        http.stream("GET", "/v1/feed/stream", params=query) as stream,
    ):
        async for line in stream.aiter_lines():
            if line.startswith('data: {"position"'):
                at = datetime.fromisoformat(json.decode(line[6:])["event"]["at"])
                delays.append(time.time() - at.timestamp())


async def measure_on(report: Report, server: Server, followed: Server) -> None:
    store = server.store
    async with open_database(store.database_url, store.data_dir) as db:
        with audience(server) as webhook_url:
            crowd = Crowd(server, db, whist(32, deals=2))
            for size in HALF, MANY:
                await crowd.grow_to(size, webhook_url)
                delays: list[float] = []
                await crowd.play(LONGEST_PAUSE)
                following = asyncio.create_task(follow(followed, delays))
                times = await crowd.play(SECONDS)
                following.cancel()
                note = (
                    f"p50 {statistics.median(delays) * 1000:.0f} ms of {len(delays):,} cards; "
                    f"a reply's p99 is {p99(times.replies) * 1000:.0f} ms"
                )
                what = f"{store.dialect}: p99 until on the feed, {size:,} players"
                report.at_most(what, p99(delays) * 1000, TARGET_MS, " ms", note)
            crowd.leave()


async def measure(report: Report) -> None:
    gc.disable()  # or this process's own pauses would count as the server's
    with Postgres(durable=True) as postgres:
        for store in None, postgres:
            with triomphe(store, *ALLOW_LOOPBACK) as server, ExitStack() as stack:
                followed = stack.enter_context(Server(server.store)) if store else server
                await measure_on(report, server, followed)
    gc.enable()
