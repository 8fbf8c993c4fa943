"""Everything that waits for news of games on one node, put together."""

import asyncio

from service.features.games.access import Access
from service.features.games.account_stream import AccountStreams
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.features.games.views import Views
from service.features.games.wakeups import Wakeups
from service.features.games.watching import Watching
from service.runtime.parts import Part
from service.runtime.waiting import Stopping
from service.settings import Settings
from service.storage.base import Database
from service.storage.redis_link import RedisLink
from service.storage.workers import keep_running


class LiveUpdates(Part):
    def __init__(
        self,
        db: Database,
        redis: RedisLink | None,
        games: Games,
        access: Access,
        views: Views,
        stopping: Stopping,
        settings: Settings,
    ) -> None:
        ping_seconds, max_streams = settings.ping_seconds, settings.limit(settings.max_streams)
        self.watching = watching = Watching(games.cache, stopping, ping_seconds, max_streams)
        self.games = GameStreams(games, access, watching)
        self.accounts = AccountStreams(db, games.cache, watching, views)
        wakeups = Wakeups(redis, watching, self.accounts)
        # SQLite has one process, which needs no telling.
        watching.wakeups_arrive = lambda: redis.is_listening if redis else db.dialect == "sqlite"
        games.listeners.append(wakeups.on_change)
        self.background = (
            watching.catch_up,
            watching.poll,
            watching.ping,
            self.accounts.run,
            self.accounts.poll,
            wakeups.send,
            wakeups.listen,
        )

    async def run(self) -> None:
        await asyncio.gather(*map(keep_running, self.background))
