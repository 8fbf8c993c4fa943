"""Runs a game's audit in a worker process: it decides the whole log again, and solves claims."""

import time

from msgspec import json

from domain import solver
from domain.solver import Worth
from domain.state import Game
from projections.audit import audit
from projections.record import with_hash
from service.bounded import BoundedDict
from service.solver.claims import sure_tricks
from service.solver.workers import in_worker
from service.storage.log import Log

SOLVING_SECONDS = 15
"""For all of a game's claims. Any that is not begun by then is reported as not solved."""


class Auditor:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._recent: BoundedDict[tuple[str, int], bytes] = BoundedDict(64)

    async def audit(self, game: Game) -> bytes:
        """An Audit, encoded."""
        key = game.id, game.seq
        if key in self._recent:
            return self._recent[key]
        rows = await self._log.read(game.id, limit=game.seq)
        self._recent[key] = encoded = await in_worker(_audit, [with_hash(row) for row in rows])
        return encoded


def _audit(events: list[bytes]) -> bytes:
    until = time.monotonic() + SOLVING_SECONDS

    def solve(game: Game, seat: int) -> Worth:
        in_time = time.monotonic() < until
        return solver.worth(game, seat, sure_tricks) if in_time else Worth(None, None)

    return json.encode(audit([json.decode(event) for event in events], solve))
