"""Runs a game's audit in a worker process: it decides the whole log again, and solves claims."""

import time
from collections.abc import Callable
from functools import partial

from msgspec import json

from domain.game.chain import decode_event
from domain.search.analysis import analyse
from domain.search.solver import Worth
from domain.state.game import Game
from projections.audit import audit
from projections.records.record import with_hash
from service.eventlog.rows import EventRow
from service.features.games.games import Games
from service.features.games.history import from_rows
from service.features.games.snapshot import Snapshot
from service.features.solver.claims import Quickest
from service.runtime.caches import Cache, Caches
from service.runtime.parts import Part

SOLVING_SECONDS = 20
"""Of processor time, for all of a game's claims. One not begun by then is not solved."""


class Auditor(Part):
    def __init__(self, games: Games, caches: Caches) -> None:
        self._log = games.log
        self._recent: Cache[bytes, bytes] = caches.of_bytes("audits", megabytes=16)

    async def audit(self, snapshot: Snapshot) -> bytes:
        """An Audit, encoded. The audit's route and each case file share it."""
        return await self._recent.get_or_make(snapshot.hash, partial(self._run, snapshot, _audit))

    async def analysis(self, snapshot: Snapshot, deal: int) -> bytes:
        """An Analysis, encoded."""
        return await self._run(snapshot, _analysis, deal)

    async def _run(self, upto: Snapshot, work: Callable[..., bytes], *args: int) -> bytes:
        return await from_rows(
            self._log, upto.id, upto.seq, work, *args, head=upto.hash, is_slow=True
        )


def _analysis(rows: list[EventRow], deal: int) -> bytes:
    events = [decode_event(row.body) for row in rows]
    return json.encode(analyse(events, deal, Quickest))


def _audit(rows: list[EventRow]) -> bytes:
    until = time.process_time() + SOLVING_SECONDS

    def solve(game: Game, seat: int) -> Worth:
        in_time = time.process_time() < until
        return Quickest().worth(game, seat) if in_time else Worth(None, None)

    return json.encode(audit([json.decode(with_hash(row)) for row in rows], solve))
