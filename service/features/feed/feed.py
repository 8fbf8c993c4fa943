"""Reading the feed: a page, a long poll or a stream."""

from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field

from service.access.caller import Caller
from service.eventlog import sse
from service.eventlog.sequencer import Sequencer
from service.eventlog.tail import Place
from service.eventlog.watchers import Watchers
from service.features.feed.cursors import cursor_at
from service.features.feed.entries import Entry
from service.features.feed.stretches import EVENTS_A_STRETCH, Stretches
from service.runtime import shares
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import StoreUnavailable

POSITIONS_A_PAGE = 2500
"""A page looks no further, so that it comes quickly however little of the feed is wanted."""


@dataclass
class Reading:
    """Where one request has got to, and what it has found and not yet sent."""

    caller: Caller | None
    types: frozenset[str] | None
    place: Place
    found: list[Entry] = field(default_factory=list)
    caught_up: bool = False

    @property
    def must_wait(self) -> bool:
        return self.caught_up and not self.found


class Feed(Part):
    def __init__(self, sequencer: Sequencer, stretches: Stretches, watchers: Watchers) -> None:
        self._sequencer = sequencer
        self._tail = sequencer.tail
        self._stretches = stretches
        self._watchers = watchers

    async def now(self) -> Place:
        return (await self._true_end())[0]

    async def check(self, place: Place) -> None:
        """Refuses a cursor that the database has lost."""
        if place != await self._tail.read():
            await self._stretches.after(place)

    async def read_page(self, reading: Reading, limit: int) -> None:
        """It is caught up only if it has all that was committed before this call."""
        await self._read(reading, await self._tail.read(), limit)
        if reading.caught_up:
            end, is_all = await self._true_end()
            await self._read(reading, end, limit)
            reading.caught_up &= is_all

    async def wait_for_page(self, reading: Reading, limit: int, seconds: float, who: str) -> None:
        """However short the wait, it first reads what is there."""
        await self._read(reading, await self._tail.recent(), limit)
        if not reading.must_wait:
            return
        async with self._watchers.long_poll(who, seconds) as watcher:
            with self._tail.waking(watcher):
                while True:
                    await self._read(reading, await self._tail.recent(), limit)
                    if not (reading.must_wait and self._watchers.goes_on(watcher)):
                        return
                    await watcher.wait()

    def frames(self, reading: Reading, who: str) -> AsyncGenerator[bytes]:
        self._watchers.check_room_for(who)
        return self._frames(reading, who)

    async def _frames(self, reading: Reading, who: str) -> AsyncGenerator[bytes]:
        told: Place | None = None
        # When the cursor is lost or the store is away, the reader is told why on reconnecting.
        with (
            self._watchers.watcher(who) as watcher,
            self._tail.waking(watcher),
            suppress(Problem, StoreUnavailable),
        ):
            while self._watchers.goes_on(watcher):
                end = await self._tail.recent()
                if reading.place != end:
                    # Sending is most of the work, so it is in the reader's slices too.
                    async with shares.in_slices():
                        await self._read(reading, end, EVENTS_A_STRETCH)
                        if (found := reading.found) and not watcher.was_rewound:
                            reading.found, told, watcher.ping_due = [], found[-1].place, False
                            yield b"".join([one.frame for one in found])
                if watcher.was_rewound:
                    return
                is_behind = reading.place.position < end.position
                if reading.place != told and (watcher.ping_due or is_behind):
                    told, watcher.ping_due = reading.place, False
                    yield cursor_frame(told)
                elif watcher.ping_due:
                    watcher.ping_due = False
                    yield sse.PING
                elif not is_behind:
                    await watcher.wait()

    async def _true_end(self) -> tuple[Place, bool]:
        """And whether all that has been committed is before it, as it is unless under a backlog."""
        async with shares.between_slices():
            is_all = await self._sequencer.sweep()
            return await self._tail.read(), is_all

    async def _read(self, reading: Reading, end: Place, limit: int) -> None:
        """Goes on to `end`, or until it has found `limit` entries or looked far enough."""
        furthest = reading.place.position + POSITIONS_A_PAGE
        # The first stretch is usually all that is needed, so it is no longer than the page.
        most = limit
        reading.caught_up = reading.place == end
        while not reading.caught_up and reading.place.position < furthest:
            if not (room := limit - len(reading.found)):
                return
            await shares.pause()
            stretch = await self._stretches.after(reading.place, most)
            chosen = stretch.chosen(reading.caller, reading.types)
            reading.found += chosen[:room]
            if len(chosen) > room:
                reading.place = chosen[room - 1].place
                return
            if stretch.entries:
                reading.place = stretch.entries[-1].place
            else:
                # Another reader began that read before `end` was written, or `end` has been lost.
                end = await self._tail.read()
            reading.caught_up = reading.place.position >= end.position
            most = EVENTS_A_STRETCH


def cursor_frame(place: Place) -> bytes:
    """Moves a stream's reader past a gap. It has a name, so `onmessage` gets only items."""
    return b"event: cursor\n" + sse.frame({"cursor": cursor_at(place)}, cursor_at(place))
