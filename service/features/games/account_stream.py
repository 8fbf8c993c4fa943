"""One stream for all of a player's games."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from domain.view.game_view import View
from service.eventlog import sse
from service.eventlog.follower import POLLED_AT_ONCE
from service.eventlog.watchers import Watcher, Watchers
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.features.games.news import NoticeType, notices_for
from service.features.games.views import Views
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from service.runtime.parts import Part
from service.storage.base import Database, StoreUnavailable

RECENT_MS = 5000
"""A game can start and end between two polls, so this much before the last is looked at too."""
GAMES_A_SLICE = 16
MICROSECONDS_A_NOTICE = 500

# An imported game was over before it was stored, so it is no news.
_GAMES_OF = """
    SELECT player, game_id, ended_at FROM seats WHERE player = ANY($1) AND ended_at IS NULL
    UNION SELECT player, game_id, ended_at FROM seats
    WHERE player = ANY($1) AND ended_at > $2
        AND (SELECT imported FROM games WHERE id = game_id) = 0"""

_Told = set[tuple[NoticeType, object]]


class Notice(Struct):
    """News of one of your games. Ignore types that you do not know."""

    type: NoticeType
    game: Annotated[str, Meta(description="The game's id.")]
    tournament: str | None
    view: View


class _Reader:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.opened_at = now_ms()
        self.told: dict[str, _Told] = {}
        self.found: set[str] = set()
        """The games that the last poll found. It follows them, will, or has told of their end."""
        self.new: set[str] = set()


class AccountStreams(Part):
    def __init__(
        self, db: Database, games: Games, streams: GameStreams, watchers: Watchers, views: Views
    ) -> None:
        self._db = db
        self._cache = games.cache
        self._follower = streams.follower
        self._watchers = watchers
        self._views = views
        self._readers: dict[str, set[_Reader]] = {}
        self._unsure: set[str] = set()
        self._became_unsure = asyncio.Event()
        self._polled_at = now_ms()

    def frames(self, player: str) -> AsyncGenerator[bytes]:
        self._watchers.check_room_for(player)
        return self._frames(player)

    def hear(self, players: Iterable[str]) -> None:
        """These players may have a seat that their streams do not know of."""
        if reading := self._readers.keys() & players:
            self._unsure |= reading
            self._became_unsure.set()

    async def run(self) -> None:
        """Finds the games of those it has heard of."""
        while await self._became_unsure.wait():
            self._became_unsure.clear()
            unsure, self._unsure = list(self._unsure), set()
            for start in range(0, len(unsure), POLLED_AT_ONCE):
                await self._find_games(unsure[start : start + POLLED_AT_ONCE])

    async def poll(self) -> None:
        """Finds everyone's, since wake-ups get lost."""
        while True:
            began_at = now_ms()
            async for players in self._follower.polled(self._readers):
                await self._find_games(list(players))
            self._polled_at = began_at

    async def _frames(self, player: str) -> AsyncGenerator[bytes]:
        with self._watchers.watcher(player) as watcher, suppress(StoreUnavailable):
            reader = _Reader(watcher)
            self._readers.setdefault(player, set()).add(reader)
            try:
                self.hear([player])
                while self._watchers.goes_on(watcher):
                    if watcher.ping_due:
                        watcher.ping_due = False
                        yield sse.PING
                    if not (games := len(watcher.moved) + len(reader.new)):
                        await watcher.wait()
                        continue
                    # Each of the player's streams is about to do the same.
                    size = MICROSECONDS_A_NOTICE * max(games, len(self._readers[player]))
                    if chunk := await run_costly(
                        self._some_news, reader, player, microseconds=size
                    ):
                        yield chunk
                        del chunk  # or each quiet stream would keep a view
            finally:
                self._readers[player].remove(reader)
                if not self._readers[player]:
                    del self._readers[player]

    async def _some_news(self, reader: _Reader, player: str) -> bytes:
        moved, new = reader.watcher.moved, reader.new
        if not moved:
            some = [new.pop() for _ in range(min(GAMES_A_SLICE, len(new)))]
            for snapshot in await self._cache.catch_up_all(some):
                self._follower.follow(reader.watcher, snapshot)
                moved.add(snapshot.game.id)
        slice_ = range(min(GAMES_A_SLICE, len(moved)))
        return b"".join([await self._notices(reader, player, moved.pop()) for _ in slice_])

    async def _notices(self, reader: _Reader, player: str, game_id: str) -> bytes:
        followed = reader.watcher.following[game_id]
        snapshot = followed.snapshot
        game = snapshot.game
        notices = list(notices_for(game, player))
        told = reader.told.pop(game_id, set())
        may_go_on = not game.ended or game.ended.reason == "forfeited"
        if not may_go_on or not any(player in (s.player, s.reserved) for s in game.seats):
            reader.watcher.unfollow(game_id)
            if not game.ended:
                reader.found.discard(game_id)  # the player may sit down again
        else:
            reader.told[game_id] = set(notices)
        news = tuple(kind for kind, which in notices if (kind, which) not in told)
        if not news:
            return b""
        if chunk := followed.frames.get((player, news)):
            return chunk
        view = await self._views.of(snapshot, player)
        tournament = game.created.tournament
        chunk = b"".join(sse.frame(Notice(kind, game_id, tournament, view)) for kind in news)
        if followed.snapshot is snapshot and len(self._readers[player]) > 1:
            followed.frames[player, news] = chunk
        return chunk

    async def _find_games(self, players: list[str]) -> None:
        if not players:
            return
        rows = await self._db.fetch(_GAMES_OF, players, self._polled_at - RECENT_MS)
        in_play: defaultdict[str, set[str]] = defaultdict(set)
        ended: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for player, game_id, ended_at in rows:
            if ended_at is None:
                in_play[player].add(game_id)
            else:
                ended[player][game_id] = ended_at
        for player in players:
            for reader in list(self._readers.get(player, ())):
                lately = (game for game, at in ended[player].items() if at >= reader.opened_at)
                found = in_play[player].union(lately)
                if new := (found - reader.found).difference(reader.watcher.following):
                    reader.new |= new
                    reader.watcher.wake()
                reader.found = found
                if len(found) > GAMES_A_SLICE:
                    await asyncio.sleep(0)
