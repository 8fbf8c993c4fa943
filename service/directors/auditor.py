"""Runs a game's audit in a worker process: it decides the whole log again, and solves claims."""

import time
from functools import partial

from msgspec import json

from domain.search import solver
from domain.search.solver import Worth
from domain.state.game import Game
from projections.audit import audit
from projections.records.record import with_hash
from service.games.history import from_rows
from service.shares import Computed
from service.solver.claims import sure_tricks
from service.storage.log import Log
from service.storage.rows import EventRow

MOST_BYTES = 16 * 2**20
SOLVING_SECONDS = 15
"""For all of a game's claims. Any that is not begun by then is reported as not solved."""


class Auditor:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._recent = Computed(MOST_BYTES)

    async def audit(self, game: Game) -> bytes:
        """An Audit, encoded. Those who ask for the same one meanwhile share the work."""
        last = await self._log.read(game.id, game.seq - 1, limit=1)
        head = last[0].hash if last else None
        make = partial(from_rows, self._log, game.id, game.seq, _audit, head=head, is_slow=True)
        return (await self._recent.get(head, make)).body


def _audit(rows: list[EventRow]) -> bytes:
    until = time.monotonic() + SOLVING_SECONDS

    def solve(game: Game, seat: int) -> Worth:
        in_time = time.monotonic() < until
        return solver.worth(game, seat, sure_tricks) if in_time else Worth(None, None)

    return json.encode(audit([json.decode(with_hash(row)) for row in rows], solve))
