"""One stream for all of a player's games."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.rules.turn import to_act
from domain.state.game import Game
from domain.view.game_view import View
from service.clock import now_ms
from service.games import sse
from service.games.cache import Cache
from service.games.views import Views
from service.games.watching import POLL_SECONDS, Watcher, Watching
from service.storage.base import Database, StoreUnavailable
from service.waiting import is_set_within

RECENT_MS = 60_000
"""A game can start and end between two polls, so those that ended lately are looked for too."""

NoticeType = Literal["seat_reserved", "game_started", "your_turn", "game_ended"]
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
        self.done: set[str] = set()
        """Games whose end it has been told of, while polls still find them."""


class AccountStreams:
    def __init__(self, db: Database, cache: Cache, watching: Watching, views: Views) -> None:
        self._db = db
        self._cache = cache
        self._watching = watching
        self._views = views
        self._readers: dict[str, set[_Reader]] = {}
        self._unsure: set[str] = set()
        self._became_unsure = asyncio.Event()

    def frames(self, player: str) -> AsyncGenerator[bytes, None]:
        self._watching.check_room_for(player)
        return self._frames(player)

    def hear(self, players: Iterable[str]) -> None:
        """These players may have a seat that their streams do not know of."""
        if reading := self._readers.keys() & players:
            self._unsure |= reading
            self._became_unsure.set()

    async def run(self) -> None:
        """Finds the games of those it has heard of, and each second everyone's."""
        clock = asyncio.get_running_loop().time
        while True:
            await self._find_games(list(self._readers))
            next_poll = clock() + POLL_SECONDS
            while (left := next_poll - clock()) > 0:
                if await is_set_within(self._became_unsure, left):
                    self._became_unsure.clear()
                    unsure, self._unsure = self._unsure, set()
                    await self._find_games(list(unsure))

    async def _frames(self, player: str) -> AsyncGenerator[bytes, None]:
        with self._watching.watcher(player) as watcher, suppress(StoreUnavailable):
            reader = _Reader(watcher)
            self._readers.setdefault(player, set()).add(reader)
            try:
                self.hear([player])
                while not self._watching.stopping.is_set():
                    if watcher.ping_due:
                        watcher.ping_due = False
                        yield sse.PING
                    while watcher.moved:
                        if chunk := await self._notices(reader, player, watcher.moved.pop()):
                            yield chunk
                    await watcher.wait()
            finally:
                self._readers[player].remove(reader)
                if not self._readers[player]:
                    del self._readers[player]

    async def _notices(self, reader: _Reader, player: str, game_id: str) -> bytes:
        snapshot = reader.watcher.following[game_id].snapshot
        game = snapshot.game
        standing = list(_standing(game, player))
        told = reader.told.pop(game_id, set())
        if game.ended or not any(player in (s.player, s.reserved) for s in game.seats):
            self._watching.unfollow(reader.watcher, game_id)
            reader.watcher.moved.discard(game_id)
            if game.ended:
                reader.done.add(game_id)
        else:
            reader.told[game_id] = set(standing)
        news = [kind for kind, which in standing if (kind, which) not in told]
        if not news:
            return b""
        view = await self._views.of(snapshot, player)
        tournament = game.created.tournament
        return b"".join(sse.frame(Notice(kind, game_id, tournament, view)) for kind in news)

    async def _find_games(self, players: list[str]) -> None:
        if not players:
            return
        rows = await self._db.fetch(
            """SELECT player, game_id, ended_at FROM seats
               WHERE player = ANY($1) AND ended_at IS NULL
               UNION SELECT player, game_id, ended_at FROM seats
               WHERE player = ANY($1) AND ended_at > $2""",
            players,
            now_ms() - RECENT_MS,
        )
        found: defaultdict[str, dict[str, int | None]] = defaultdict(dict)
        for player, game_id, ended_at in rows:
            found[player][game_id] = ended_at
        new: defaultdict[str, list[tuple[str, _Reader]]] = defaultdict(list)
        for player in players:
            for reader in self._readers.get(player, ()):
                reader.done &= found[player].keys()
                for game_id, ended_at in found[player].items():
                    is_known = game_id in reader.watcher.following or game_id in reader.done
                    if not is_known and (ended_at is None or ended_at >= reader.opened_at):
                        new[game_id].append((player, reader))
        for snapshot in await self._cache.catch_up_all(new):
            for player, reader in new[snapshot.game.id]:
                if reader in self._readers.get(player, ()):  # it may have closed meanwhile
                    self._watching.follow(reader.watcher, snapshot)
                    reader.watcher.moved.add(snapshot.game.id)
                    reader.watcher.wake()


def _standing(game: Game, player: str) -> Iterator[tuple[NoticeType, object]]:
    """What the player should know by now, each with what tells it from others of its type."""
    seats = game.seats_of(player)
    is_expected = any(seat.reserved == player for seat in game.seats)
    if is_expected and not game.ended:
        yield "seat_reserved", None
    if seats and game.deal:
        yield "game_started", None
    if acting := [seat for seat in to_act(game) if seat in seats]:
        yield "your_turn", (game.decision, acting[0])
    if game.ended and (seats or is_expected):
        yield "game_ended", None
