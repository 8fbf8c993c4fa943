"""The production store, through an asyncpg pool that reconnects by itself."""

import asyncio
import ssl
import zlib
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import asyncpg

from service.runtime import clock, shares
from service.storage.base import (
    STATEMENT_SECONDS,
    Database,
    Duplicate,
    Row,
    StoreRefused,
    StoreUnavailable,
    Transaction,
)
from service.storage.postgres_commits import WAIT_AT_COMMIT, durable
from service.storage.postgres_hosts import Hosts
from service.storage.postgres_url import CONNECT_SECONDS, address_of

POOL_SIZE = 10
ACQUIRE_SECONDS = 5.0

# A node that vanishes in mid-transaction must not hold its locks for ever.
_BEGIN = f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'; SELECT {WAIT_AT_COMMIT}"

_UNUSABLE_TABLES = """
    SELECT relname FROM pg_class
    WHERE relname IN ('migrations', 'events', 'feed_notes', 'games', 'players', 'write_checks')
        AND pg_table_is_visible(oid)
        AND NOT (has_table_privilege(oid, 'SELECT') AND has_table_privilege(oid, 'INSERT')
                 AND (relname IN ('migrations', 'events') OR has_table_privilege(oid, 'UPDATE')))"""

_RIGHTS = (
    "It needs USAGE on the schema, and SELECT, INSERT, UPDATE and DELETE on all tables. To make or "
    "upgrade them, it needs CREATE on the schema and must own them."
)

type _Connection = "asyncpg.pool.PoolConnectionProxy[Any]"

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

    def __init__(self, connection: _Connection, seconds: float) -> None:
        self._connection = connection
        self._seconds = seconds
        self.is_interrupted = False
        """A statement was given up on, and the server is being asked to cancel it."""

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
        except TimeoutError as error:
            self.is_interrupted = True
            raise _unavailable(error) from error
        except asyncio.CancelledError:
            self.is_interrupted = True
            raise
        except (*_OUTAGES, asyncpg.InterfaceError) as error:
            if isinstance(error, ValueError):  # a bad argument is our fault, not an outage
                raise
            # A frozen server would not answer a polite close either.
            with suppress(asyncpg.InterfaceError):
                self._connection.terminate()
            raise _unavailable(error) from error


class Postgres(Database):
    dialect = "postgres"

    def __init__(self, pool: asyncpg.Pool[Any]) -> None:
        self._pool = pool
        self._cancelling: set[asyncio.Task[None]] = set()

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        async with self._session(STATEMENT_SECONDS) as session:
            return await session.fetch(durable(sql), *args)

    async def execute(self, sql: str, *args: object) -> int:
        async with self._session(STATEMENT_SECONDS) as session:
            return await session.execute(durable(sql), *args)

    @asynccontextmanager
    async def transaction(
        self, lock: str | None = None, *, statement_seconds: float = STATEMENT_SECONDS
    ) -> AsyncIterator[Transaction]:
        async with self._session(statement_seconds) as session:
            try:
                await session.execute_script(_BEGIN)
                if lock:
                    await session.lock(lock)
                with shares.holding_transaction():
                    yield session
            except BaseException:
                if not session.is_interrupted:
                    with suppress(StoreUnavailable):
                        await session.execute_script("ROLLBACK")
                raise
            await session.commit()

    async def set_clock(self) -> None:
        sql = "SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint"
        await clock.set_by(lambda: self.fetch_value(sql))

    @asynccontextmanager
    async def _session(self, seconds: float) -> AsyncIterator[_Session]:
        try:
            async with asyncio.timeout(ACQUIRE_SECONDS):  # the pool's own would start a task
                connection = await self._pool.acquire()
        except (*_OUTAGES, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise _unavailable(error) from error
        session = _Session(connection, seconds)
        try:
            yield session
        finally:
            if session.is_interrupted:
                task = asyncio.create_task(self._release_once_cancelled(connection))
                self._cancelling.add(task)
                task.add_done_callback(self._cancelling.discard)
            else:
                await self._release(connection)

    async def _release_once_cancelled(self, connection: _Connection) -> None:
        """Closing it at once would leave its statement running, and the pool would open another."""
        with suppress(*_OUTAGES, asyncpg.InterfaceError, asyncpg.PostgresError):
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    await connection.execute("SELECT")  # which waits for the cancel to take effect
            except TimeoutError:
                # The server is frozen. Each idle connection would make a request wait to learn it.
                await self._pool.expire_connections()
        with suppress(asyncpg.InterfaceError):
            connection.terminate()
        await self._release(connection)

    async def _release(self, connection: _Connection) -> None:
        # The pool drops a connection that it cannot take back; the work's outcome stands.
        with suppress(*_OUTAGES, asyncpg.InterfaceError):
            await self._pool.release(connection, timeout=ACQUIRE_SECONDS)


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Postgres]:
    """A lack of rights is a refusal, in the caller's block too."""
    pool = await _new_pool(url)
    try:
        db = Postgres(pool)
        await db.set_clock()
        yield db
    except asyncpg.InsufficientPrivilegeError as error:
        raise StoreRefused(f"The PostgreSQL role lacks a right: {error}. {_RIGHTS}") from error
    except asyncpg.InvalidSchemaNameError as error:
        raise StoreRefused(f"The PostgreSQL role has no schema: {error}. {_RIGHTS}") from error
    finally:
        pool.terminate()


async def _new_pool(url: str) -> asyncpg.Pool[Any]:
    try:
        hosts = Hosts(address_of(url))
        # A pooler may give each transaction another server, which has none of our statements.
        cache: dict[str, Any] = {"statement_cache_size": 0} if await _inspect(hosts) else {}
        return await asyncpg.create_pool(
            connect=hosts.connect, min_size=1, max_size=POOL_SIZE, reset=_keep_session, **cache
        )
    except ssl.SSLCertVerificationError as error:
        raise StoreRefused(
            f"PostgreSQL's certificate is not trusted: {error.verify_message}. "
            "sslmode=verify-full, sslrootcert=system and channel_binding=require all check it. "
            "Name its authority's file in sslrootcert."
        ) from error
    except FileNotFoundError as error:
        raise StoreRefused(f"A certificate or socket in the URL is missing: {error}") from error
    except _OUTAGES as error:
        raise _unavailable(error) from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError) as error:
        raise StoreRefused(f"Cannot use the PostgreSQL database: {error}") from error


async def _inspect(hosts: Hosts) -> bool:
    """Refuses a database that would fail later on. True if a pooler stands in front of it."""
    connection = await hosts.connect(statement_cache_size=0, command_timeout=STATEMENT_SECONDS)
    try:
        encoding = await connection.fetchval("SELECT current_setting('server_encoding')")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreRefused(
                f"The database's encoding is {encoding}, which cannot hold every name. Make one "
                "with `createdb --encoding UTF8 --template template0`, and restore your data there."
            )
        if table := await connection.fetchval(_UNUSABLE_TABLES):
            raise StoreRefused(f"The PostgreSQL role lacks a right on the table {table}. {_RIGHTS}")
        # A pooler makes up the process id that it greets a client with.
        pid: int = await connection.fetchval("SELECT pg_backend_pid()")
        return bool(pid != connection.get_server_pid())
    finally:
        connection.terminate()


async def _keep_session(_: object) -> None:
    """We set no session state, so the pool's reset would be a wasted round trip."""


def _unavailable(error: BaseException) -> StoreUnavailable:
    return StoreUnavailable(f"PostgreSQL is not answering: {str(error) or type(error).__name__}")
