"""Tells streams, here and through Redis on other nodes, that a game has moved.

A wake-up carries no truth and may be lost: those who watch also poll.
"""

import asyncio
from collections import deque

import msgspec
from msgspec import Struct

from service.features.games.account_stream import AccountStreams
from service.features.games.change import Change
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.runtime.ids import new_id
from service.storage.base import Database
from service.storage.redis_link import RedisLink

CHANNEL = "triomphe:wakeups"
# The more games a node's last moves were in, the more moves share a message.
PAUSE_SECONDS_A_MOVE, LONGEST_PAUSE_SECONDS = 0.001, 0.05
LAST_MOVES = 25


class Wakeup(Struct, array_like=True, gc=False):
    game_id: str
    seq: int
    players: list[str]
    """Everyone with a seat, when the seats or the status have changed."""


_decode = msgspec.json.Decoder(list[Wakeup]).decode


class Wakeups:
    def __init__(
        self,
        db: Database,
        redis: RedisLink | None,
        games: Games,
        streams: GameStreams,
        accounts: AccountStreams,
    ) -> None:
        self._redis = redis
        self._follower = streams.follower
        self._accounts = accounts
        self._sender = new_id().encode()
        self._unsent: list[Wakeup] = []
        self._has_unsent = asyncio.Event()
        games.listeners.append(self._on_change)
        # SQLite has one process, which needs no telling.
        is_alone = db.dialect == "sqlite"
        self._follower.wakeups_arrive = lambda: redis.is_listening if redis else is_alone

    def _on_change(self, change: Change) -> None:
        append = change.append
        seats = append.listing.seats if append.listing else ()
        players = [seat.player for seat in seats if seat.player]
        if players:
            self._accounts.hear(players)
        if self._redis:
            self._unsent.append(Wakeup(append.log_id, append.events[-1].seq, players))
            self._has_unsent.set()

    async def send(self) -> None:
        """One message for all that was committed since the last. No reply waits for it."""
        moved: deque[str] = deque(maxlen=LAST_MOVES)
        while self._redis:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            unsent, self._unsent = self._unsent, []
            await self._publish(self._redis, self._sender + b" " + msgspec.json.encode(unsent))
            moved.extend(wakeup.game_id for wakeup in unsent)
            busyness = max(len(unsent), len(set(moved)))
            await asyncio.sleep(min(LONGEST_PAUSE_SECONDS, busyness * PAUSE_SECONDS_A_MOVE))

    async def listen(self) -> None:
        if self._redis:
            await self._redis.listen(CHANNEL, self._on_message)

    @staticmethod
    async def _publish(redis: RedisLink, message: bytes) -> int | None:
        return await redis.attempt(lambda client: client.publish(CHANNEL, message))

    def _on_message(self, message: bytes) -> None:
        sender, _, wakeups = message.partition(b" ")
        if sender != self._sender:
            for wakeup in _decode(wakeups):
                self._follower.hear(wakeup.game_id, wakeup.seq)
                if wakeup.players:
                    self._accounts.hear(wakeup.players)
