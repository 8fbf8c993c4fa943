"""A game's stream shows each reader the events as that reader may see them."""

from collections.abc import Sequence

from domain.events import Event
from domain.game.chain import Sealed
from domain.view.redaction import Viewer
from service.access.caller import Caller
from service.access.games import usual_viewer
from service.eventlog import sse
from service.eventlog.streams import Streams
from service.eventlog.watchers import Watchers
from service.features.games.access import Access
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.features.games.views import seen_by
from service.runtime.parts import Part


class GameStreams(Streams[Snapshot, Viewer], Part):
    poll_seconds = 1.0
    rewound_detail = "The log no longer has your event {seq}. Read the game again from the start."

    def __init__(self, games: Games, access: Access, watchers: Watchers) -> None:
        super().__init__(games, watchers)
        self._access = access

    async def _admit(self, snapshot: Snapshot, caller: Caller | None, invite: str | None) -> Viewer:
        await self._access.admit(snapshot.game, caller, invite)
        return usual_viewer(snapshot.game, caller.id if caller else None)

    def _framed(self, viewer: Viewer, events: Sequence[Sealed[Event]]) -> bytes:
        return b"".join(sse.frame(event, event.seq) for event in seen_by(viewer, events))
