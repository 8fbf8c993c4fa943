"""The production store, through an asyncpg pool that reconnects by itself."""

import zlib
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import asyncpg

from service.storage.base import (
    STATEMENT_SECONDS,
    Database,
    Duplicate,
    Row,
    StoreRefused,
    StoreUnavailable,
    Transaction,
)

POOL_SIZE = 10
CONNECT_SECONDS = 3.0
ACQUIRE_SECONDS = 5.0

# A node that vanishes in mid-transaction must not hold its locks for ever.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'"

_OUTAGES = (
    OSError,  # includes TimeoutError
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,  # a primary that a failover made a standby
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.InternalClientError,  # the server's farewell arrived between two statements
)


class _Session(Transaction):
    dialect = "postgres"

    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[Any]", seconds: float) -> None:
        self._connection = connection
        self._seconds = seconds

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        return cast(list[Row], await self._run(self._connection.fetch, sql, *args))

    async def execute(self, sql: str, *args: object) -> int:
        count = (await self._run(self._connection.execute, sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._run(self._connection.executemany, sql, rows)

    async def lock(self, name: str) -> None:
        await self.execute("SELECT pg_advisory_xact_lock($1)", zlib.crc32(name.encode()))

    async def execute_script(self, script: str) -> None:
        await self._run(self._connection.execute, script)

    async def commit(self) -> None:
        # PostgreSQL answers COMMIT with ROLLBACK, and no error, after a statement has failed.
        if await self._run(self._connection.execute, "COMMIT") != "COMMIT":
            raise RuntimeError("a transaction went on after one of its statements had failed")

    async def _run(self, method: Any, *args: object) -> Any:
        try:
            return await method(*args, timeout=self._seconds)
        except asyncpg.UniqueViolationError as error:
            raise Duplicate(str(error)) from error
        except (*_OUTAGES, asyncpg.InterfaceError) as error:
            if isinstance(error, ValueError):  # a bad argument is our fault, not an outage
                raise
            # A frozen server would not answer a polite close either.
            with suppress(asyncpg.InterfaceError):
                self._connection.terminate()
            raise _unavailable(error) from error


class Postgres(Database):
    dialect = "postgres"

    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        async with self._session(STATEMENT_SECONDS) as session:
            return await session.fetch(sql, *args)

    async def execute(self, sql: str, *args: object) -> int:
        async with self._session(STATEMENT_SECONDS) as session:
            return await session.execute(sql, *args)

    @asynccontextmanager
    async def transaction(
        self, lock: str | None = None, *, statement_seconds: float = STATEMENT_SECONDS
    ) -> AsyncIterator[Transaction]:
        async with self._session(statement_seconds) as session:
            try:
                await session.execute_script(_BEGIN)
                if lock:
                    await session.lock(lock)
                yield session
            except BaseException:
                with suppress(StoreUnavailable):
                    await session.execute_script("ROLLBACK")
                raise
            await session.commit()

    @asynccontextmanager
    async def _session(self, seconds: float) -> AsyncIterator[_Session]:
        try:
            connection = await self._pool.acquire(timeout=ACQUIRE_SECONDS)
        except (*_OUTAGES, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise _unavailable(error) from error
        try:
            yield _Session(connection, seconds)
        finally:
            # The pool drops a connection that it cannot take back; the work's outcome stands.
            with suppress(*_OUTAGES, asyncpg.InterfaceError):
                await self._pool.release(connection)


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Postgres]:
    try:
        pool = await asyncpg.create_pool(
            url, min_size=1, max_size=POOL_SIZE, timeout=CONNECT_SECONDS, reset=_keep_session
        )
    except _OUTAGES as error:
        raise _unavailable(error) from error
    except (asyncpg.PostgresError, ValueError) as error:
        raise StoreRefused(f"Cannot use the PostgreSQL database: {error}") from error
    try:
        yield Postgres(pool)
    finally:
        pool.terminate()


async def _keep_session(_: object) -> None:
    """We set no session state, so the pool's reset would be a wasted round trip."""


def _unavailable(error: BaseException) -> StoreUnavailable:
    return StoreUnavailable(f"PostgreSQL is not answering: {str(error) or type(error).__name__}")
