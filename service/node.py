"""Makes a serving process out of the features, and keeps their workers running."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib import import_module

from service.features.accounts.accounts import Accounts
from service.features.declaration import Feature
from service.http.rate_limit import RateLimit
from service.runtime.parts import Parts
from service.runtime.waiting import Stopping
from service.settings import Settings
from service.storage.base import Database
from service.storage.database import open_database
from service.storage.redis_link import RedisLink, open_redis
from service.storage.workers import keep_running

# The folders of service/features, in the order of the API reference.
FOLDERS = (
    "accounts",
    "oauth",
    "backends",
    "webhooks",
    "games",
    "feed",
    "records",
    "directors",
    "leaderboards",
    "tournaments",
    "seasons",
    "exports",
    "imports",
    "replays",
    "erased_players",
    "monitoring",
    "site",
)
FEATURES: list[Feature] = [
    import_module(f"service.features.{folder}.feature").FEATURE for folder in FOLDERS
]


@dataclass(frozen=True, slots=True)
class Node:
    """What every request needs. A feature's own parts are in `parts`."""

    settings: Settings
    stopping: Stopping
    db: Database
    redis: RedisLink | None
    rate_limit: RateLimit | None
    accounts: Accounts
    parts: Parts


def parts_on(db: Database, settings: Settings, redis: RedisLink | None = None) -> Parts:
    """Each part is made when it is first asked for. No worker runs."""
    given = {Settings: settings, Database: db, RedisLink | None: redis}
    parts = Parts(given, [Stopping, *(one for feature in FEATURES for one in feature.parts)])
    parts[Accounts].erasure_steps += [feature.erase for feature in FEATURES if feature.erase]
    return parts


@asynccontextmanager
async def open_node(settings: Settings) -> AsyncIterator[Node]:
    async with (
        open_database(settings.database_url, settings.data_dir, serving=True) as db,
        open_redis(settings.redis_url) as redis,
    ):
        parts = parts_on(db, settings, redis)
        parts.make_all()
        node: Node = parts.call(Node)
        workers = [parts.bind(one) for feature in FEATURES for one in feature.workers]
        for feature in FEATURES:
            if feature.on_start:
                await parts.call(feature.on_start)
        workers += [redis.run] if redis else []
        tasks = [asyncio.create_task(keep_running(work)) for work in workers]
        try:
            yield node
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
