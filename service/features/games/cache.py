"""Each node's bounded cache of folded games. It is stale whenever another node has written.

After a failover or a restore it may even hold events that the database has lost. So each catch-up
reads again the event that it goes on from, and starts afresh if that is gone or has another hash.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Sequence

from domain.events import Event
from domain.game.chain import Sealed
from service.eventlog.log import CATCH_UP_ROWS, Log
from service.eventlog.rewinds import note_rewind
from service.eventlog.rows import EventRow
from service.features.games.snapshot import Snapshot, advanced, unsealed
from service.runtime import shares

MOST_OPEN = 20_000
MOST_ENDED = 500
KNOWN_A_SLICE, UNKNOWN_A_SLICE = 50, 3

Listener = Callable[[Snapshot, Sequence[Sealed[Event]]], None]


class Cache:
    """Ended games have a small LRU of their own, so that they never push out a game in play."""

    def __init__(self, log: Log, most_open: int = MOST_OPEN, most_ended: int = MOST_ENDED) -> None:
        self._log = log
        self._open: OrderedDict[str, Snapshot] = OrderedDict()
        self._ended: OrderedDict[str, Snapshot] = OrderedDict()
        self._most_open = most_open
        self._most_ended = most_ended
        self.listeners: list[Listener] = []
        """Told of each committed event that this node learns of, whoever wrote it."""
        self.on_rewind: list[Callable[[str], None]] = []
        """Told of each game of which the database has lost events that this node knew."""
        self.held_elsewhere: Callable[[str], Snapshot | None] = lambda _: None
        """What streams hold of a game that has left the cache. It has to be checked as well."""

    def peek(self, game_id: str) -> Snapshot | None:
        return self._open.get(game_id) or self._ended.get(game_id)

    async def catch_up(self, game_id: str) -> Snapshot | None:
        """The game with all that was committed before this call, or None if there is none."""
        known = self._known(game_id)
        return await self._to_the_head(game_id, known, await self._page(game_id, known))

    async def catch_up_all(self, game_ids: Iterable[str]) -> list[Snapshot]:
        cached: list[str] = []
        others: list[str] = []
        for game_id in game_ids:
            (cached if self._known(game_id) else others).append(game_id)
        caught_up = []
        for ids, size in (cached, KNOWN_A_SLICE), (others, UNKNOWN_A_SLICE):
            async for start in shares.sliced(range(0, len(ids), size)):
                known = {game_id: self._known(game_id) for game_id in ids[start : start + size]}
                pages = await asyncio.gather(*map(self._page, known, known.values(), strict=True))
                async for one in shares.sliced(zip(known, known.values(), pages, strict=True)):
                    caught_up.append(await self._to_the_head(*one))
        return [snapshot for snapshot in caught_up if snapshot]

    def keep(self, snapshot: Snapshot, news: Sequence[Sealed[Event]]) -> None:
        """`snapshot` must be committed. A catch-up may have got there first."""
        game = snapshot.game
        if _seq(self.peek(game.id)) > game.seq:
            return
        self.forget(game.id)
        games, most = (
            (self._ended, self._most_ended) if game.ended else (self._open, self._most_open)
        )
        games[game.id] = snapshot
        if len(games) > most:
            games.popitem(last=False)
        for listener in self.listeners:
            listener(snapshot, news)

    def forget(self, game_id: str) -> None:
        self._open.pop(game_id, None)
        self._ended.pop(game_id, None)

    def lose(self, game_id: str) -> None:
        """The database no longer has what this node knew of the game."""
        note_rewind("game", game_id)
        self.forget(game_id)
        for listener in self.on_rewind:
            listener(game_id)

    def _known(self, game_id: str) -> Snapshot | None:
        return self.peek(game_id) or self.held_elsewhere(game_id)

    def _page(self, game_id: str, known: Snapshot | None) -> Awaitable[list[EventRow]]:
        """It begins with the last event of `known`."""
        return self._log.page_after(game_id, max(_seq(known) - 1, 0))

    async def _to_the_head(
        self, game_id: str, known: Snapshot | None, page: list[EventRow]
    ) -> Snapshot | None:
        snapshot, is_head = self._take_in(game_id, known, page)
        while not is_head:
            async with shares.turn():
                known = self._known(game_id)
                snapshot, is_head = self._take_in(game_id, known, await self._page(game_id, known))
        return snapshot

    def _take_in(
        self, game_id: str, known: Snapshot | None, page: list[EventRow]
    ) -> tuple[Snapshot | None, bool]:
        """The game, and whether there is no more to read."""
        # While the page was read, the game may have been moved on, dropped, or pushed out.
        present = self._known(game_id)
        if known and not (page and page[0].hash == known.hash):
            if present and present.hash == known.hash:
                self.lose(game_id)
            return None, False
        newest = max(present, known, key=_seq)
        if newest and any(row.seq == newest.game.seq and row.hash != newest.hash for row in page):
            return None, False
        rows = page[_seq(newest) - page[0].seq + 1 :] if page else []
        news = unsealed(rows)
        if news:
            newest = advanced(newest, rows, news)
        if newest:
            self.keep(newest, news)
        return newest, len(page) < CATCH_UP_ROWS


def _seq(snapshot: Snapshot | None) -> int:
    return snapshot.game.seq if snapshot else 0
