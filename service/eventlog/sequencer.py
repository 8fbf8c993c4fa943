"""Gives each event its position in the feed, after it has committed.

A trigger leaves a note with every append. One node at a time turns the notes that it can see into
blocks. So a transaction that commits late only gets a later position, and no writer waits.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from contextlib import asynccontextmanager

from msgspec import json

from service.eventlog.blocks import LogKind, Run, decode_runs, in_blocks
from service.eventlog.tail import Tail
from service.storage.base import Database, Queries
from service.storage.batching import Batcher
from service.storage.workers import Queue

POLL_SECONDS = 0.25
"""For the notes that no node is woken for, such as those of a node that died."""
PAUSE_SECONDS = 0.06
"""Between two sweeps, so that a busy node writes a few large blocks."""
TAIL_POLL_SECONDS = 0.05
NOTES_A_SWEEP = 1000
TAG_BYTES = 8

_NOTES = f"""SELECT id, runs, (SELECT coalesce(max(position), 0) FROM feed_blocks)
             FROM feed_notes ORDER BY id LIMIT {NOTES_A_SWEEP}"""
# A node that freezes while it holds the lock must not stop the feed for long.
_GIVE_UP_SOON = "SET LOCAL idle_in_transaction_session_timeout = '5s'"
_EMBARGOED_OR_HELD = """
    SELECT games.id, NULL FROM games JOIN tournaments ON tournaments.id = tournament
    WHERE games.id = ANY($1) AND released = 0 AND format = 'duplicate'
    UNION ALL SELECT game_id, first_seq FROM feed_held WHERE game_id = ANY($1)"""


class Sequencer:
    def __init__(self, db: Database) -> None:
        self.tail = Tail(db, "feed", "feed_blocks", "tag", TAIL_POLL_SECONDS)
        self._db = db
        self._queue = Queue(POLL_SECONDS)
        self._sweeps = Batcher(self._sweep_for)
        self._expects_notes = False
        self._paused_until = 0.0

    def wake(self, _change: object) -> None:
        """This node has committed an append."""
        self._expects_notes = True
        self._queue.wake()

    async def run(self) -> None:
        await self._queue.run(self.sweep)

    async def sweep(self) -> bool:
        """True if all that had been committed before this call now has its position."""
        return await self._sweeps.submit(None)

    async def _sweep_for(self, callers: list[None]) -> list[bool]:
        clock = asyncio.get_running_loop().time
        await asyncio.sleep(self._paused_until - clock())
        expected, self._expects_notes = self._expects_notes, False
        if not (expected or await self._db.fetch_value("SELECT 1 FROM feed_notes LIMIT 1")):
            return [True] * len(callers)
        began = clock()
        async with self._alone() as store:
            is_all = await _sequence(store) < NOTES_A_SWEEP
        self.tail.look_now()
        # With a backlog the store still gets a rest, so that moves do not wait for it.
        self._paused_until = clock() + (PAUSE_SECONDS if is_all else clock() - began)
        if not is_all:
            self.wake(None)
        return [is_all] * len(callers)

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[Queries]:
        # SQLite has one server, and its moves would wait while a transaction was open.
        if self._db.dialect == "sqlite":
            yield self._db
            return
        async with self._db.transaction() as tx:
            await tx.execute_script(_GIVE_UP_SOON)
            await tx.lock("feed")
            yield tx


async def _sequence(store: Queries) -> int:
    """Returns how many notes it took."""
    notes = sorted(await store.fetch_at_once(_NOTES, columns=3), key=lambda note: note[0])
    if not notes:
        return 0
    position = notes[0][2]
    runs = [run for _, noted, _ in notes for run in decode_runs(noted)]
    # This is read after the notes, so it is never from before one of their events.
    games = list({run.log_id for run in runs if run.kind is LogKind.GAME})
    rows = await store.fetch_at_once(_EMBARGOED_OR_HELD, games, columns=2)
    embargoed = {game for game, first in rows if first is None}
    held = {game: first for game, first in rows if first is not None}
    runs, still_held = apart_from_embargoed(runs, embargoed, held)

    blocks = []
    for block in in_blocks(runs):
        position += sum(run.length for run in block)
        blocks.append((position, secrets.token_hex(TAG_BYTES), json.encode(block).decode()))
    await store.execute_together(
        ("DELETE FROM feed_notes WHERE id = ANY($1)", [([note[0] for note in notes],)]),
        ("INSERT INTO feed_blocks VALUES ($1, $2, $3)", blocks),
        ("DELETE FROM feed_held WHERE game_id = $1", [(g,) for g in held if g not in still_held]),
        ("INSERT INTO feed_held VALUES ($1, $2)", list(still_held.items() - held.items())),
    )
    return len(notes)


def apart_from_embargoed(
    runs: Iterable[Run], embargoed: Collection[str], held: Mapping[str, int]
) -> tuple[list[Run], dict[str, int]]:
    """The runs that enter the feed now, and the seq from which each game is held back after that.

    A game whose embargo is over brings in all that was `held` of it.
    """
    entering, still_held = [], dict(held)
    for run in runs:
        if run.kind is not LogKind.GAME:
            entering.append(run)
        elif run.log_id in embargoed:
            still_held.setdefault(run.log_id, run.first)
        else:
            first = still_held.pop(run.log_id, run.first)
            entering.append(Run(run.kind, run.log_id, first, run.last))
    return entering, still_held
