"""How often the logs are read for one viewer of a broadcast, and for a thousand.

The viewers call the routes' handlers as the page does, on a node that has nothing cached.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from benchmarks.club import IDLE_LIMITS
from benchmarks.export import finish
from benchmarks.rounds import Report, run
from benchmarks.stores import add_players
from domain.events.base import GAME
from domain.tournament import commands, keys
from domain.tournament.conditions import Proposal, settle
from domain.tournament.events import PlayerEntered
from service.features.games.games import Games
from service.features.games.routes.common import GameQuery
from service.features.replays import broadcast_routes as routes
from service.features.replays import broadcasts
from service.features.tournaments.tournaments import Tournaments
from service.http import Call
from service.node import parts_on
from service.runtime.caches import Caches
from service.settings import Settings
from service.storage.base import Database
from service.storage.database import open_database

VIEWERS, PLAYERS = 1000, 16


async def played_round(db: Database, name: str) -> list[str]:
    games, random = Games(db, IDLE_LIMITS, Caches()), Random(name)
    events = Tournaments(db, games, Caches())
    asked = Proposal(ruleset="trumps", format="duplicate", deals_per_round=2, broadcast=True)
    secret = (await events.create(name, name, "organizer", settle(asked), [])).secret
    field = await add_players(db, PLAYERS, random)
    await events.submit(
        name, commands.Enter(tuple(PlayerEntered(p, None, None) for p in field)), GAME
    )
    started = await events.submit(name, commands.Start(keys.round_key(secret, 0)), GAME)
    tables = [table.game for table in started.state.rounds[0].tables]
    for table in tables:
        await finish(games, await games.snapshot(table), random)
    return tables


async def reads_for(viewers: int, folder: Path) -> int:
    async with open_database(None, folder / str(viewers)) as db:
        tables = await played_round(db, name := f"watched-by-{viewers}")
        fetch, reads = db.fetch, []
        call = Call(SimpleNamespace(parts=parts_on(db, Settings())), {}, None)

        async def counted(sql: str, *args: object) -> Any:
            reads.append("events" in sql)
            return await fetch(sql, *args)

        db.fetch = counted
        for route, path, query in (
            (routes.get_broadcast_playback, {"game_id": tables[0]}, routes.PlaybackQuery()),
            (routes.get_broadcast, {"game_id": tables[1]}, GameQuery()),
            (routes.get_tournament_broadcast, {"tournament_id": name}, routes.BroadcastQuery()),
        ):
            replies = await asyncio.gather(
                *(route.answer(call, **path, query=query) for _ in range(viewers))
            )
            assert len(replies[-1].content) > 500
        return sum(reads)


async def main(report: Report) -> None:
    # A node also reads a watched round again each second, which would count the slower run's time.
    broadcasts.FRESH_SECONDS = 3600
    with tempfile.TemporaryDirectory() as folder:
        one, many = [await reads_for(viewers, Path(folder)) for viewers in (1, VIEWERS)]
    what = f"reads of the logs for {VIEWERS} viewers against one"
    report.at_most(what, many / one, 1, note=f"{one} and {many} statements")


if __name__ == "__main__":
    run(main)
