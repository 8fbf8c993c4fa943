"""A stretch of the feed is read, redacted and encoded once, for all who follow it."""

import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import batched
from typing import Any

from msgspec import Struct

from domain.game.chain import decode_event
from domain.tournament import log as tournament_log
from domain.view.redaction import SPECTATOR, seen
from service.eventlog import sse
from service.eventlog.blocks import EVENTS_A_BLOCK, LogKind, Run, decode_runs
from service.eventlog.log import EventLog, GameLog, TournamentLog
from service.eventlog.rewinds import went_back_while_read
from service.eventlog.rows import StoredEvent
from service.eventlog.sequencer import Sequencer
from service.eventlog.tail import Place
from service.features.feed.audiences import NOBODY, Audience, Audiences
from service.features.feed.cursors import cursor_at, lost_cursor
from service.features.feed.entries import Entry, Stretch
from service.features.feed.shapes import FeedEvent, FeedItem
from service.runtime import shares
from service.runtime.caches import Cache, Caches
from service.runtime.shares.queue import FairQueue
from service.runtime.shares.slices import MOST_WAITING
from service.storage.base import Database

EVENTS_A_STRETCH = 250
READS_AT_ONCE = 2
"""Fewer than either store has connections, so that moves always find one."""
EVENTS_A_PAUSE = 25
KEEP_SECONDS = 2
"""Who may read a log can change, so a stretch is not kept for long."""


class _Listed(Struct, gc=False):
    place: Place
    kind: LogKind
    log_id: str
    seq: int


class Stretches:
    def __init__(
        self, db: Database, sequencer: Sequencer, audiences: Audiences, caches: Caches
    ) -> None:
        self._db = db
        self._tail = sequencer.tail
        self._audiences = audiences
        self._logs: dict[LogKind, EventLog[Any, Any]] = {
            LogKind.GAME: GameLog(db),
            LogKind.TOURNAMENT: TournamentLog(db),
        }
        self._reads = FairQueue(READS_AT_ONCE, places_each=1, most_waiting=MOST_WAITING)
        self._kept: Cache[object, Stretch] = caches.of_bytes("feed", 8, lambda one: one.size)

    async def after(self, place: Place, most: int = EVENTS_A_STRETCH) -> Stretch:
        """Empty at the feed's end. One that another reader asked for may be longer than `most`."""
        key = (place, self._tail.rewinds, time.monotonic() // KEEP_SECONDS)
        read = partial(self._read, place, min(most, EVENTS_A_STRETCH))
        stretch = await self._kept.get_or_make(key, read)
        if not stretch.entries:
            self._kept.pop(key)
        return stretch

    async def _read(self, after: Place, most: int) -> Stretch:
        async with self._reading():
            listed = await self._listed(after, most)
            runs = {kind: _runs(kind, listed) for kind in LogKind}
            events = {
                (kind, row.log_id, row.seq): row
                for kind, log in self._logs.items()
                for row in await log.read_runs(runs[kind])
            }
            audiences = await self._audiences.of(*([r.log_id for r in runs[k]] for k in LogKind))
        entries = []
        async for some in shares.sliced(batched(listed, EVENTS_A_PAUSE, strict=False)):
            for one in some:
                if (row := events.get((one.kind, one.log_id, one.seq))) is None:
                    raise went_back_while_read(one.log_id)
                audience = audiences[one.kind].get(one.log_id, NOBODY)
                entries.append(_entry(one.place, one.kind, row, audience))
        return Stretch(entries, [one for of_kind in audiences for one in of_kind.values()])

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[None]:
        """A slice that waits for the store is charged for the moves made meanwhile, and on a busy
        node its reader would fall behind. So reads have a queue of their own.
        """
        async with shares.between_slices():
            name = await self._reads.enter()
            try:
                yield
            finally:
                self._reads.leave(name)

    async def _listed(self, after: Place, most: int) -> list[_Listed]:
        upto = after.position + most
        found = await self._db.fetch_at_once(
            "SELECT position, tag, runs FROM feed_blocks WHERE position BETWEEN $1 AND $2",
            *(after.position, upto + EVENTS_A_BLOCK),
            columns=3,
        )
        blocks = sorted(found, key=lambda block: block[0])
        if after.position and not (blocks and blocks[0][1] == after.tag):
            raise lost_cursor()
        listed = []
        for end, tag, encoded in blocks:
            runs = decode_runs(encoded)
            position = end - sum(run.length for run in runs)
            if position >= upto:
                break
            for run in runs:
                for seq in range(run.first, run.last + 1):
                    position += 1
                    if after.position < position <= upto:
                        listed.append(_Listed(Place(position, tag), run.kind, run.log_id, seq))
        return listed


def _runs(kind: LogKind, listed: Iterable[_Listed]) -> Sequence[Run]:
    """One for each log, since its events come in order."""
    runs: dict[str, Run] = {}
    for one in listed:
        if one.kind is kind:
            runs.setdefault(one.log_id, Run(kind, one.log_id, one.seq, one.seq)).last = one.seq
    return list(runs.values())


def _entry(place: Place, kind: LogKind, row: StoredEvent, audience: Audience) -> Entry:
    if kind is LogKind.GAME:
        played = decode_event(row.body)
        game, data = row.log_id, seen(played.data, SPECTATOR)
        event = FeedEvent(row.seq, played.at, played.by, data, row.hash.hex())
    else:
        logged = tournament_log.decode_event(row.body)
        game, event = None, FeedEvent(row.seq, logged.at, logged.by, logged.data, row.hash.hex())
    item = FeedItem(place.position, game, audience.tournament, event, cursor_at(place))
    frame = sse.frame(item, item.cursor)
    return Entry(place, str(event.data.__struct_config__.tag), frame, audience)
