"""How every node learns that what it has cached about a player is out of date."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from service.runtime.ids import new_id
from service.storage.base import Database, Transaction

LOCK = "account_changes"


class Position(NamedTuple):
    """A change that a node has read."""

    number: int
    mark: str | None


@asynccontextmanager
async def changing(db: Database, *players: str) -> AsyncIterator[Transaction]:
    """A transaction that may withdraw something from `players`: a token, a role or their name."""
    # Numbered under a lock, so that no change commits behind one that a node has already read.
    async with db.transaction(lock=LOCK) as tx:
        yield tx
        await note(tx, players)


async def note(tx: Transaction, players: Iterable[str]) -> None:
    """In a transaction that holds the lock."""
    await tx.execute_many(
        "INSERT INTO account_changes VALUES ($1, $2, $3)",
        [(n, player, new_id()) for n, player in enumerate(players, await latest(tx) + 1)],
    )


async def latest(db: Database | Transaction) -> int:
    return await db.fetch_value("SELECT MAX(number) FROM account_changes") or 0


async def since(db: Database, number: int) -> dict[int, str]:
    rows = await db.fetch("SELECT number, player FROM account_changes WHERE number > $1", number)
    return {row["number"]: row["player"] for row in rows}


async def head(db: Database) -> Position:
    row = await db.fetch_one(
        "SELECT number, mark FROM account_changes ORDER BY number DESC LIMIT 1"
    )
    return Position(*row) if row else Position(0, None)


async def stands(db: Database, position: Position) -> bool:
    """False once the database has gone back to before that change."""
    sql = "SELECT number, mark FROM account_changes WHERE number = $1"
    row = await db.fetch_one(sql, position.number)
    return Position(*row) == position if row else position.number == 0
