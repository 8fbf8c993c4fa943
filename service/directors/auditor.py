"""Runs a game's audit in a worker process: it decides the whole log again, and solves claims."""

import asyncio
import time
from contextlib import nullcontext

from msgspec import json

from domain.search import solver
from domain.search.solver import Worth
from domain.state.game import Game
from projections.audit import audit
from projections.records.record import with_hash
from service.bounded import BoundedDict
from service.solver.claims import sure_tricks
from service.solver.workers import WORKERS, in_worker
from service.storage.log import Log

SOLVING_SECONDS = 15
"""For all of a game's claims. Any that is not begun by then is reported as not solved."""


class Auditor:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._recent: BoundedDict[tuple[str, int], asyncio.Task[bytes]] = BoundedDict(64)
        # Anyone may audit a released game. That must not keep a director at a table waiting.
        self._public_share = asyncio.Semaphore(max(1, WORKERS // 2))

    async def audit(self, game: Game) -> bytes:
        """An Audit, encoded. Those who ask for the same one meanwhile share the work."""
        key = game.id, game.seq
        if key not in self._recent:
            self._recent[key] = asyncio.create_task(self._run(game))
        try:
            return await asyncio.shield(self._recent[key])
        except Exception:
            self._recent.pop(key, None)
            raise

    async def _run(self, game: Game) -> bytes:
        async with self._public_share if game.released else nullcontext():
            rows = await self._log.read(game.id, limit=game.seq)
            return await in_worker(_audit, [with_hash(row) for row in rows])


def _audit(events: list[bytes]) -> bytes:
    until = time.monotonic() + SOLVING_SECONDS

    def solve(game: Game, seat: int) -> Worth:
        in_time = time.monotonic() < until
        return solver.worth(game, seat, sure_tricks) if in_time else Worth(None, None)

    return json.encode(audit([json.decode(event) for event in events], solve))
