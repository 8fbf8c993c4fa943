"""Following one game: its stream of events, and long polling."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress

from domain.events import Event
from domain.game.chain import Sealed
from domain.view.redaction import Viewer
from service.access.caller import Caller
from service.access.games import usual_viewer
from service.eventlog import sse
from service.features.games.access import Access
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.features.games.views import seen_by
from service.features.games.watching import BACKLOG, Channel, Watching
from service.runtime import shares
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable

LONGEST_WAIT_SECONDS = 25
"""Under the 30 s after which proxies commonly cut a silent request."""


class GameStreams:
    """`who` is whom the limit on streams counts: a player, or else an address."""

    def __init__(self, games: Games, access: Access, watching: Watching) -> None:
        self._games = games
        self._access = access
        self._watching = watching

    async def news(self, snapshot: Snapshot, after: int, seconds: float, who: str) -> Snapshot:
        """The game once it is past `after`, or when the time is up or the node stops."""
        if snapshot.game.seq > after or not seconds:
            return snapshot
        watching = self._watching
        watching.check_room_for(who)
        with watching.watcher(who) as watcher, suppress(TimeoutError):
            channel = watching.follow(watcher, snapshot)
            async with asyncio.timeout(min(seconds, LONGEST_WAIT_SECONDS)):
                while channel.snapshot.game.seq <= after and watching.goes_on(watcher):
                    await watcher.wait()
        if watcher.is_cut_off:
            return await self._games.snapshot(snapshot.game.id)
        return channel.snapshot

    async def check_place(self, snapshot: Snapshot, seq: int, seen_hash: str | None) -> None:
        """Refuses a reader who was given an event that the database has lost since."""
        is_lost = seq > snapshot.game.seq
        if seen_hash and seq and not is_lost:
            rows = await self._games.log.read(snapshot.game.id, seq - 1, limit=1)
            is_lost = [row.hash.hex() for row in rows] != [seen_hash]
        if is_lost:
            detail = f"The log no longer has your event {seq}. Read the game again from the start."
            raise Problem("log_rewound", detail)

    def frames(
        self, snapshot: Snapshot, after: int, caller: Caller | None, invite: str | None, who: str
    ) -> AsyncGenerator[bytes]:
        self._watching.check_room_for(who)
        return self._frames(snapshot, after, caller, invite, who)

    async def _frames(
        self, snapshot: Snapshot, after: int, caller: Caller | None, invite: str | None, who: str
    ) -> AsyncGenerator[bytes]:
        watching, player = self._watching, caller.id if caller else None
        # When the reader's rights lapse or the log is away, it is told why on reconnecting.
        with watching.watcher(who) as watcher, suppress(Problem, StoreUnavailable):
            channel = watching.follow(watcher, snapshot)
            channel.keeps_latest = True
            while watching.goes_on(watcher):
                game = channel.snapshot.game
                if game.seq > after:
                    await self._access.admit(game, caller, invite)
                    if channel.snapshot.game is game:
                        chunk, after = await self._next(channel, usual_viewer(game, player), after)
                        if watcher.is_cut_off:
                            return
                        watcher.ping_due = False
                        yield chunk
                elif game.ended:
                    return
                elif watcher.ping_due:
                    watcher.ping_due = False
                    yield sse.PING
                else:
                    await watcher.wait()

    async def _next(self, channel: Channel, viewer: Viewer, after: int) -> tuple[bytes, int]:
        """The frames that follow `after`, and the seq that they reach."""
        game = channel.snapshot.game
        if chunk := channel.frames.get((viewer, after)):
            return chunk, game.seq
        if latest := channel.latest(after):
            chunk = channel.frames[viewer, after] = _framed(viewer, latest)
            return chunk, game.seq
        upto = min(game.seq, after + BACKLOG)
        async with shares.turn():
            events = await self._games.events(game.id, after, upto=upto)
            await self._games.snapshot(game.id)  # cuts the reader off, if these are of a new past
            return _framed(viewer, events), upto


def _framed(viewer: Viewer, sealed: Sequence[Sealed[Event]]) -> bytes:
    return b"".join(sse.frame(event, event.seq) for event in seen_by(viewer, sealed))
