"""Notices time in which no node served, so that nobody's clock is charged for it."""

from typing import NamedTuple

from service.storage.base import Database

BEAT_MS = 500
SHORTEST_MS = 2000


class Outage(NamedTuple):
    began_at: int
    ended_at: int


class Outages:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._beat_at = 0

    async def beat(self, now: int) -> bool:
        """Says that this node serves. True for the one beat, on any node, that ends an outage."""
        if 0 <= now - self._beat_at < BEAT_MS:
            return False
        unbroken = await self._db.execute(
            "UPDATE heartbeat SET beat_at = CASE WHEN beat_at > $1 THEN beat_at ELSE $1 END "
            "WHERE beat_at > $2",
            now,
            now - SHORTEST_MS,
        )
        ends_outage = not unbroken and await self._resume(now)
        self._beat_at = now
        return ends_outage

    async def since(self, moment: int) -> list[Outage]:
        """Those that ended after `moment`, oldest first."""
        rows = await self._db.fetch(
            "SELECT began_at, ended_at FROM outages WHERE ended_at > $1 ORDER BY ended_at", moment
        )
        return [Outage(*row) for row in rows]

    async def _resume(self, now: int) -> bool:
        async with self._db.transaction(lock="heartbeat") as tx:
            last = await tx.fetch_value("SELECT beat_at FROM heartbeat")
            if last is None:
                await tx.execute("INSERT INTO heartbeat VALUES (1, $1)", now)
                return False
            if last > now - SHORTEST_MS:  # another node came back just before us
                return False
            await tx.execute("INSERT INTO outages (began_at, ended_at) VALUES ($1, $2)", last, now)
            await tx.execute("UPDATE heartbeat SET beat_at = $1", now)
            return True
