"""Following a tournament's log. A node looks at each followed tournament once for all readers."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from msgspec import Raw

from projections.records.record import with_hash
from service.access.caller import Caller
from service.access.tournaments import is_private
from service.eventlog import sse
from service.features.games.watching import Watcher, Watching
from service.features.tournaments import store
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import Tournaments
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.runtime.shares import Computed
from service.storage.base import Database, StoreUnavailable

POLL_SECONDS = 0.25
EVENTS_A_CHUNK = 100


class _Channel:
    def __init__(self, folded: LoadedTournament) -> None:
        self.folded = folded
        self.watchers: set[Watcher] = set()
        self.is_open = True


class TournamentStreams(Part):
    def __init__(self, db: Database, tournaments: Tournaments, watching: Watching) -> None:
        self._db = db
        self._tournaments = tournaments
        self._watching = watching
        self._channels: dict[str, _Channel] = {}
        self._chunks = Computed(most_bytes=8 * 2**20)

    def frames(
        self,
        folded: LoadedTournament,
        after: int,
        caller: Caller | None,
        invite: str | None,
        who: str,
    ) -> AsyncGenerator[bytes]:
        self._watching.check_room_for(who)
        return self._frames(folded, after, caller, invite, who)

    async def run(self) -> None:
        while True:
            for tournament, channel in list(self._channels.items()):
                await self._catch_up(tournament, channel)
            await asyncio.sleep(POLL_SECONDS)

    async def _catch_up(self, tournament: str, channel: _Channel) -> None:
        before = channel.folded.head
        # After a rewind the readers hold events that are no more, so they must start afresh.
        if (
            not channel.watchers
            or await store.hash_at(self._db, tournament, before.seq) != before.hash
        ):
            channel.is_open = False
            del self._channels[tournament]
        else:
            with suppress(Problem):
                channel.folded = await self._tournaments.current(tournament)
        if not channel.is_open or channel.folded.head.hash != before.hash:
            for watcher in channel.watchers:
                watcher.wake()

    async def _frames(
        self,
        folded: LoadedTournament,
        after: int,
        caller: Caller | None,
        invite: str | None,
        who: str,
    ) -> AsyncGenerator[bytes]:
        tournament = folded.state.id
        channel = self._channels.setdefault(tournament, _Channel(folded))
        with self._watching.watcher(who) as watcher, suppress(Problem, StoreUnavailable):
            channel.watchers.add(watcher)
            try:
                while channel.is_open and not self._watching.stopping.is_set():
                    head = channel.folded.head
                    if head.seq > after:
                        private = is_private(head.state)
                        if private and not await self._tournaments.may_read(
                            tournament, caller, invite
                        ):
                            return
                        upto = min(head.seq, after + EVENTS_A_CHUNK)
                        read = partial(self._read, tournament, after, upto)
                        chunk, _ = await self._chunks.get((head.hash, after), read)
                        after, watcher.ping_due = upto, False
                        yield chunk
                    elif head.state.status in ("finished", "aborted") and after >= folded.head.seq:
                        return
                    elif watcher.ping_due:
                        watcher.ping_due = False
                        yield sse.PING
                    else:
                        await watcher.wait()
            finally:
                channel.watchers.remove(watcher)

    async def _read(self, tournament: str, after: int, upto: int) -> bytes:
        events = await store.read_events(self._db, tournament, after, upto - after)
        return b"".join(sse.frame(Raw(with_hash(event)), event.seq) for event in events)
