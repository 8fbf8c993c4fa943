"""The feed and the ratings have one writer at a time, over all nodes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from service.storage.base import STATEMENT_SECONDS, Database, Transaction

LOCK = "results"


@asynccontextmanager
async def results_lock(
    db: Database, seconds: float = STATEMENT_SECONDS
) -> AsyncIterator[Transaction]:
    async with db.transaction(lock=LOCK, statement_seconds=seconds) as tx:
        if tx.dialect == "postgres":
            # A rebuild refills tables faster than their statistics are renewed, and a plan made
            # for an empty table would go on scanning the full one.
            await tx.execute_script("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield tx


@asynccontextmanager
async def results_lock_then_rest(
    db: Database, seconds: float = STATEMENT_SECONDS
) -> AsyncIterator[Transaction]:
    """For one of many transactions in a row.

    SQLite keeps no queue of writers from different processes, and moves would starve. So there
    the store is then left free for as long again.
    """
    async with results_lock(db, seconds) as tx:
        start = time.monotonic()
        yield tx
    if db.dialect == "sqlite":
        await asyncio.sleep(time.monotonic() - start)
