"""Each node's bounded cache of folded games. It is stale whenever another node has written."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence

from domain.events import Event
from domain.game.chain import Sealed
from service.games.snapshot import Snapshot, advanced, unsealed
from service.storage.log import Log
from service.storage.rows import EventRow

MOST_OPEN = 20_000
MOST_ENDED = 500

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

    def peek(self, game_id: str) -> Snapshot | None:
        return self._open.get(game_id) or self._ended.get(game_id)

    async def catch_up(self, game_id: str) -> Snapshot | None:
        """The game with all that was committed before this call, or None if there is none."""
        known = self.peek(game_id)
        rows = await self._log.newer_than(game_id, _seq(known))
        return self._take_in(game_id, known, rows)

    async def catch_up_all(self, game_ids: Iterable[str]) -> list[Snapshot]:
        known = {game_id: self.peek(game_id) for game_id in game_ids}
        news = await asyncio.gather(*(self._log.newer_than(g, _seq(s)) for g, s in known.items()))
        caught_up = map(self._take_in, known, known.values(), news)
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

    def _take_in(
        self, game_id: str, known: Snapshot | None, rows: list[EventRow]
    ) -> Snapshot | None:
        # While the rows were read, the game may have been moved on, or pushed out.
        newest = max(self.peek(game_id), known, key=_seq)
        rows = rows[_seq(newest) - _seq(known) :]
        news = unsealed(rows)
        if news:
            newest = advanced(newest, rows, news)
        if newest:
            self.keep(newest, news)
        return newest


def _seq(snapshot: Snapshot | None) -> int:
    return snapshot.game.seq if snapshot else 0
