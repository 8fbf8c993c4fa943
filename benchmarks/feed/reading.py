"""Catching up by pages, a page far along the feed, and a filter that matches nothing."""

import time
from itertools import count

from msgspec import json

from benchmarks.club import club_at
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report, Trial, interleave
from benchmarks.servers import megabytes, triomphe
from service.storage.base import Database
from tests.harness import Client, Postgres, Server
from tests.service.features.feed.following import now, page

GAMES, GAMES_AT_ONCE, DEALS = 1024, 16, 3
NEAR, FAR = 10_000, 10_000_000
RATE_TARGET, LEVEL_TARGET, FAR_TARGET, NOTHING_TARGET = 20_000, 1.05, 1.2, 3


def catch_up(report: Report, server: Server) -> int:
    """Returns how many events there were."""
    events, cursor, sizes, began = 0, "", [], time.perf_counter()
    caught_up = False
    while not caught_up:
        found = json.decode(server.api.get(f"/v1/feed?limit=1000&cursor={cursor}").content)
        events, cursor, caught_up = (
            events + len(found["items"]),
            found["cursor"],
            found["caught_up"],
        )
        sizes.append(megabytes(server.pid))
    rate, name = events / (time.perf_counter() - began), server.store.dialect
    report.at_least(f"{name}: catching up", rate, RATE_TARGET, "/s", f"{events:,} events")
    early = sizes[len(sizes) // 4]
    note = f"{early:.0f} MB"
    report.at_most(
        f"{name}: memory, against a quarter", max(sizes) / early, LEVEL_TARGET, note=note
    )
    return events


async def lengthen(db: Database, events: int) -> None:
    """Copies the blocks until the feed passes FAR. The copies list the same stored events."""
    while events < FAR + 200 * 1000:
        sql = "INSERT INTO feed_blocks SELECT position + $1, tag, runs FROM feed_blocks"
        async with db.transaction(statement_seconds=600) as tx:
            await tx.execute(sql, events)
        events *= 2


async def pages_from(db: Database, api: Client, position: int, **query: object) -> Trial:
    """Each trial reads on from the last, so that none is answered from the cache."""
    starts = count(position, 3000)

    async def trial() -> float:
        sql = "SELECT position, tag FROM feed_blocks WHERE position >= $1 ORDER BY position LIMIT 1"
        [(start, tag)] = await db.fetch(sql, next(starts))
        cursor, began = f"{start}-{tag}", time.perf_counter()
        found = page(api, cursor, limit=1000, **query)
        assert found["cursor"] != cursor
        return time.perf_counter() - began

    return trial


async def measure(report: Report) -> None:
    games = whist(GAMES_AT_ONCE, DEALS)
    with Postgres() as postgres:
        for store in postgres, None:
            with triomphe(store) as server:
                api, name = server.api, server.store.dialect
                async with club_at(server) as club:
                    for _ in range(GAMES // GAMES_AT_ONCE):
                        await club.seat(games, played=52 * DEALS - 1)
                    now(api)
                    await lengthen(club.db, catch_up(report, server))
                    trials = {
                        "near": await pages_from(club.db, api, NEAR),
                        "far": await pages_from(club.db, api, FAR),
                        "nothing": await pages_from(club.db, api, FAR // 2, types="stake_paid"),
                    }
                    rounds = await interleave(trials, rounds=31)
            for trial, what, target in (
                ("far", f"a page at {FAR:,}, against {NEAR:,}", FAR_TARGET),
                ("nothing", "a page with no match, against a full one", NOTHING_TARGET),
            ):
                note = f"{rounds.median(trial) * 1000:.0f} ms"
                report.at_most(f"{name}: {what}", rounds.ratio(trial, "near"), target, note=note)
