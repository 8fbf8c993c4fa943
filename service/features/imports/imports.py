"""Stores the boards of a file as games."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import aclosing
from typing import Final

from msgspec import msgpack

from domain.events.game import Visibility
from projections.bridge.board import UnreadableRecord
from projections.bridge.judge import Origin
from projections.bridge.report import BoardReport, ImportReport
from service.eventlog.rows import Append, EventRow
from service.features.games.automatic import IdleLimits
from service.features.games.change import change
from service.features.games.games import Games
from service.features.imports.auditing import Batch, batched, in_order, judgements
from service.features.imports.quota import Quota
from service.features.imports.reports import Reports
from service.runtime import shares
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.runtime.shares import between_slices
from service.runtime.waiting import Stopping

IMPORTS_AT_ONCE: Final = 4
"""For each player, on each node."""
SOLVING_SECONDS: Final = 120
"""Later claims are left to their games' own audits."""
BOARDS_A_COMMIT: Final = 2
"""On SQLite, moves wait for these commits."""

_unpack = msgpack.Decoder(Append[EventRow]).decode


class Imports(Part):
    def __init__(self, games: Games, stopping: Stopping, quota: Quota, reports: Reports) -> None:
        self._reports = reports
        self._quota = quota
        self._games = games
        self._stopping = stopping
        self._running: Counter[str] = Counter()

    async def store(
        self,
        data: bytes,
        player: str,
        visibility: Visibility,
        new_id: Callable[[], str],
        filename: str | None,
    ) -> ImportReport:
        """A board is stored whole or not at all. With the same ids, a retry adds only the rest."""
        if self._running[player] >= IMPORTS_AT_ONCE:
            detail = f"You have {IMPORTS_AT_ONCE} imports running. Wait for one of them to end."
            raise Problem("rate_limited", detail, retry_after=5)
        self._running += Counter([player])
        try:
            return await self._store(data, player, visibility, new_id, filename)
        except UnreadableRecord as error:
            raise Problem("unreadable_record", f"The file cannot be read, at {error}.") from error
        finally:
            self._running -= Counter([player])

    async def _store(
        self,
        data: bytes,
        player: str,
        visibility: Visibility,
        new_id: Callable[[], str],
        filename: str | None,
    ) -> ImportReport:
        file = await run_costly(batched, data)
        report = ImportReport([], file.warnings)
        solve_until = time.monotonic() + SOLVING_SECONDS

        ids = [[new_id() for _ in range(batch.size)] async for batch in shares.sliced(file.batches)]

        def origins(game_ids: list[str]) -> list[Origin]:
            return [
                Origin(id_, player, secrets.token_hex(32), now_ms(), visibility) for id_ in game_ids
            ]

        work = (
            self._store_batch(batch, origins(game_ids), solve=time.monotonic() < solve_until)
            for batch, game_ids in zip(file.batches, ids, strict=True)
        )
        room = self._quota.room_for(player, ids)
        async with room, between_slices(), aclosing(in_order(work)) as results:
            report.id = import_id = new_id()
            await self._reports.begin(import_id, player, filename, visibility, file.warnings)
            async for boards in results:
                await self._reports.add(import_id, len(report.boards), boards)
                report.boards += boards
        return report

    async def _store_batch(
        self, batch: Batch, origins: list[Origin], *, solve: bool
    ) -> list[BoardReport]:
        if self._stopping.is_set():
            detail = "This node is stopping. Send the file again, with the same Idempotency-Key."
            raise Problem("unavailable", detail)
        boards, appends = await run_costly(_played, batch, origins, solve, self._games.idle_limits)
        # These games are over, so they go past the cache, which is for those in play.
        async with shares.in_slices():
            async for start in shares.sliced(range(0, len(appends), BOARDS_A_COMMIT)):
                some = appends[start : start + BOARDS_A_COMMIT]
                await self._games.log.append_apart([_unpack(one) for one in some])
        return boards


def _played(
    batch: Batch, origins: list[Origin], solve: bool, idle_limits: IdleLimits
) -> tuple[list[BoardReport], list[bytes]]:
    judged = judgements(batch, origins, solve)
    appends = []
    for judgement, origin in zip(judged, origins, strict=True):
        if judgement.events:
            judgement.report.game = origin.game_id
            appends.append(msgpack.encode(change(None, judgement.events, idle_limits).append))
    return [judgement.report for judgement in judged], appends
