"""Moves results from the outbox to the feed and the ratings, each exactly once."""

import logging
from collections.abc import Iterable

from domain.game.chain import decode_event
from projections.ratings.results import Outcome, outcome_at, outcome_of
from service.features.games.change import Change
from service.features.leaderboards import feed, history
from service.features.leaderboards.lock import results_lock, results_lock_then_rest
from service.runtime.caches import Cache, Caches
from service.storage.base import Database, StoreUnavailable, Transaction
from service.storage.workers import Queue

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0


class Drainer:
    def __init__(self, db: Database, caches: Caches) -> None:
        self._db = db
        self._queue = Queue(POLL_SECONDS)
        # By hash: once the database has gone back in time, a seq may name another event.
        self._ended_here: Cache[bytes, Outcome] = caches.of_objects(
            "outcomes", 1000, bytes_each=1000
        )
        self._unreadable: set[tuple[str, int]] = set()

    def on_change(self, change: Change) -> None:
        snapshot = change.outcome.snapshot
        if change.append.outbox and snapshot.ended_at is not None:
            self._ended_here[snapshot.hash] = outcome_at(snapshot.game, snapshot.ended_at)
            self._queue.wake()

    async def run(self) -> None:
        await self._queue.run(self.catch_up)

    async def catch_up(self) -> None:
        """Empty the outbox and finish what rulings left to do. New results never wait for that."""
        await self.drain()
        while rulesets := await self._db.fetch("SELECT ruleset FROM rerates"):
            for (ruleset,) in rulesets:
                async with results_lock_then_rest(self._db) as tx:
                    await _continue_rerating(tx, ruleset)
            await self.drain()

    async def drain(self) -> None:
        after = ("", 0)
        while rows := await self._db.fetch(
            """SELECT game_id, seq,
                      (SELECT hash FROM events e WHERE e.game_id = o.game_id AND e.seq = o.seq)
               FROM outbox o WHERE (game_id, seq) > ($1, $2) ORDER BY game_id, seq LIMIT $3""",
            *after,
            history.BATCH,
        ):
            after = rows[-1][0], rows[-1][1]
            # Folding is the slow part, so it is done before the lock is taken.
            if outcomes := [outcome for row in rows if (outcome := await self._load(*row))]:
                async with results_lock(self._db) as tx:
                    await count(tx, outcomes)
                    await tx.execute_many(
                        "DELETE FROM outbox WHERE game_id = $1 AND seq = $2",
                        [(outcome.game, outcome.seq) for outcome in outcomes],
                    )

    async def read_outcome(self, game: str, seq: int) -> Outcome:
        rows = await self._db.fetch(
            "SELECT body FROM events WHERE game_id = $1 AND seq <= $2 ORDER BY seq", game, seq
        )
        return outcome_of([decode_event(body) for (body,) in rows])

    async def _load(self, game: str, seq: int, digest: bytes) -> Outcome | None:
        """A game that cannot be read stays in the outbox, and does not hold up the others."""
        try:
            return self._ended_here.pop(digest) or await self.read_outcome(game, seq)
        except StoreUnavailable:
            raise
        except Exception:
            if (game, seq) not in self._unreadable:
                self._unreadable.add((game, seq))
                log.exception("the result of game %s at event %d cannot be read", game, seq)
            return None


async def count(tx: Transaction, outcomes: Iterable[Outcome]) -> None:
    """Enter outcomes in the feed and rate them. One that is there already is ignored."""
    entries = await feed.append(tx, sorted(outcomes, key=lambda o: (o.ended_at, o.game, o.seq)))
    rated = [entry for entry in entries if entry.outcome.rated]
    for ruleset in {entry.outcome.ruleset for entry in rated}:
        after = entries[0].position - 1
        while len(games := await history.rate_batch(tx, ruleset, after)) == history.BATCH:
            after = games[-1].position

    corrections = [(e.outcome.ruleset, e.corrects - 1) for e in rated if e.corrects is not None]
    # A duplicate table changes the comparison at those of its round that came before it.
    corrections += [
        (table.outcome.ruleset, table.position - 1)
        for table in await feed.with_same_deals(tx, [entry.outcome for entry in entries])
        if table.outcome.rated and table.position < entries[0].position
    ]
    await tx.execute_many(
        "INSERT INTO rerates (ruleset, position) VALUES ($1, $2) ON CONFLICT (ruleset)"
        " DO UPDATE SET position = excluded.position WHERE excluded.position < rerates.position",
        corrections,
    )
    for ruleset in dict(corrections):
        await _continue_rerating(tx, ruleset)


async def _continue_rerating(tx: Transaction, ruleset: str) -> None:
    after = await tx.fetch_value("SELECT position FROM rerates WHERE ruleset = $1", ruleset)
    if after is None:
        return
    games = await history.rate_batch(tx, ruleset, after)
    if len(games) < history.BATCH:
        await tx.execute("DELETE FROM rerates WHERE ruleset = $1", ruleset)
    else:
        await tx.execute(
            "UPDATE rerates SET position = $2 WHERE ruleset = $1", ruleset, games[-1].position
        )
