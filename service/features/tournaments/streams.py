"""A tournament's stream. Its log hides nothing, so every reader is sent the same bytes."""

from collections.abc import Sequence
from functools import partial

from msgspec import Raw

from domain.tournament.log import Entry
from projections.records.record import with_hash
from service.access import tournaments as policy
from service.access.caller import Caller
from service.eventlog import sse
from service.eventlog.streams import Streams
from service.eventlog.watchers import Watchers
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import Tournaments
from service.runtime.caches import Cache, Caches
from service.runtime.parts import Part


class TournamentStreams(Streams[LoadedTournament, None], Part):
    poll_seconds = 0.25  # nodes send each other no wake-ups for tournaments
    rewound_detail = "That event is no longer in the log. Read it again."

    def __init__(self, tournaments: Tournaments, watchers: Watchers, caches: Caches) -> None:
        super().__init__(tournaments, watchers)
        self._tournaments = tournaments
        self._chunks: Cache[object, bytes] = caches.of_bytes(
            "tournament_stream_chunks", megabytes=8
        )

    async def _admit(
        self, snapshot: LoadedTournament, caller: Caller | None, invite: str | None
    ) -> None:
        policy.read(await self._tournaments.facts(snapshot, caller, invite))

    def _framed(self, viewer: None, events: Sequence[Entry]) -> bytes:
        return b"".join(sse.frame(Raw(with_hash(one)), one.event.seq) for one in events)

    async def _from_log(
        self, snapshot: LoadedTournament, viewer: None, after: int, upto: int
    ) -> bytes:
        """A whole field reads the log from its start, so each chunk is read once for all."""
        read = partial(super()._from_log, snapshot, viewer, after, upto)
        return await self._chunks.get_or_make((snapshot.hash, after), read)
