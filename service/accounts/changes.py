"""How every node learns that what it has cached about a player is out of date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from service.storage.base import Database, Transaction


@asynccontextmanager
async def changing(db: Database, player: str) -> AsyncIterator[Transaction]:
    """A transaction that withdraws something from `player`: a token, a role or their name."""
    # Numbered under a lock, so that no change commits behind one that a node has already read.
    async with db.transaction(lock="account_changes") as tx:
        yield tx
        number = await latest(tx) + 1
        await tx.execute("INSERT INTO account_changes VALUES ($1, $2)", number, player)


async def latest(db: Database | Transaction) -> int:
    return await db.fetch_value("SELECT MAX(number) FROM account_changes") or 0


async def since(db: Database, number: int) -> dict[int, str]:
    rows = await db.fetch("SELECT number, player FROM account_changes WHERE number > $1", number)
    return {row["number"]: row["player"] for row in rows}
