"""The embedded store: one SQLite file, with a writing thread and a few reading ones."""

import asyncio
import re
import sqlite3
import stat
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from service.runtime import shares
from service.storage.base import (
    STATEMENT_SECONDS,
    Database,
    Duplicate,
    Row,
    Statement,
    StoreRefused,
    StoreUnavailable,
    Transaction,
    only_reads,
)

FILE_NAME = "triomphe.db"
OLDEST_VERSION = (3, 35)  # which brought RETURNING
READERS = 3
SCRUB_WAIT_MS = 50
SCRUB_AGAIN_SECONDS = 1

_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_DUPLICATES = {sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE}


class SqliteSession(Transaction):
    """A connection and the one thread that uses it, so its statements run in the order given."""

    dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        self._connection = _connect(path)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self.jobs = 0

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        return await self.run(lambda c: c.execute(translate(sql), _bind(args)).fetchall())

    async def execute(self, sql: str, *args: object) -> int:
        return await self.run(lambda c: max(c.execute(translate(sql), _bind(args)).rowcount, 0))

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self.run(lambda c: c.executemany(translate(sql), rows).close())

    async def lock(self, name: str) -> None:
        """A transaction is already the file's only writer."""

    async def execute_script(self, script: str) -> None:
        # sqlite3's own executescript would commit the open transaction first.
        statement = ""
        for piece in script.split(";"):
            statement += piece + ";"
            if sqlite3.complete_statement(statement):
                await self.execute(statement)
                statement = ""

    async def run[T](self, work: Callable[[sqlite3.Connection], T]) -> T:
        self.jobs += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, work, self._connection)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            if code in _DUPLICATES:
                raise Duplicate(str(error)) from error
            if code & 0xFF in _OUTAGES:
                raise StoreUnavailable(f"SQLite cannot serve: {error}") from error
            raise
        finally:
            self.jobs -= 1

    def roll_back(self) -> None:
        """Queued rather than awaited, so that a cancelled task still ends its transaction."""
        self._thread.submit(self._connection.rollback)

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()


class Sqlite(Database):
    dialect = "sqlite"

    def __init__(
        self, writer: SqliteSession, reader: SqliteSession, *more_readers: SqliteSession
    ) -> None:
        self._writer = writer
        self._readers = (reader, *more_readers)
        self._scrubbing: asyncio.Task[None] | None = None
        self._write_lock = asyncio.Lock()
        self._writing: asyncio.Task[object] | None = None

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        if only_reads(sql):
            # So that a slow read keeps no catch-up waiting.
            return await min(self._readers, key=lambda one: one.jobs).fetch(sql, *args)
        async with self._as_only_writer():
            return await self._writer.fetch(sql, *args)

    async def execute(self, sql: str, *args: object) -> int:
        async with self._as_only_writer():
            return await self._writer.execute(sql, *args)

    @asynccontextmanager
    async def transaction(
        self, lock: str | None = None, *, statement_seconds: float = STATEMENT_SECONDS
    ) -> AsyncIterator[Transaction]:
        async with self._as_only_writer():
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                with shares.holding_transaction():
                    yield self._writer
                await self._writer.execute("COMMIT")
            except BaseException:
                self._writer.roll_back()
                raise

    async def transact[T](self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Runs a whole transaction in one visit to the writing thread."""

        def atomically(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return work(connection)

        async with self._as_only_writer():
            return await self._writer.run(atomically)

    async def fetch_at_once(self, sql: str, *args: object, columns: int) -> Sequence[Sequence[Any]]:
        # As one row, since the thread has to win the interpreter's lock back for each.
        names = ", ".join(f"c{number}" for number in range(columns))
        sql = f"WITH q({names}) AS ({sql}) SELECT json_group_array(json_array({names})) FROM q"
        return msgspec.json.decode(await self.fetch_value(sql, *args), type=list[list[Any]])

    async def execute_together(self, *statements: Statement) -> None:
        def execute_all(connection: sqlite3.Connection) -> None:
            for sql, rows in statements:
                connection.executemany(translate(sql), map(_bind, rows))

        await self.transact(execute_all)

    async def scrub(self) -> None:
        """Empties the write-ahead log. If a backup is reading it, that is done once it ends."""
        if not await self._empty_wal() and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._scrub_later())

    async def _scrub_later(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_AGAIN_SECONDS)
            if await self._empty_wal():
                return

    async def _empty_wal(self) -> bool:
        with suppress(StoreUnavailable):
            async with self._as_only_writer():
                return await self._writer.run(_truncate_wal)
        return False

    @asynccontextmanager
    async def _as_only_writer(self) -> AsyncIterator[None]:
        if self._writing is asyncio.current_task():
            raise RuntimeError("a write beside its own open transaction would wait for ever")
        async with self._write_lock:
            self._writing = asyncio.current_task()
            try:
                yield
            finally:
                self._writing = None


@asynccontextmanager
async def open_sqlite(data_dir: Path, *, serving: bool) -> AsyncIterator[Sqlite]:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise StoreRefused(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed. "
            "Use a newer Python, or PostgreSQL with --database-url."
        )
    with ExitStack() as stack:
        try:
            _prepare(data_dir)
            if serving:
                stack.enter_context(_sole_server(data_dir))
            sessions = [
                stack.enter_context(closing(SqliteSession(data_dir / FILE_NAME)))
                for _ in range(1 + READERS)
            ]
        except (OSError, sqlite3.Error) as error:
            raise StoreRefused(f"Cannot use the data directory {data_dir}: {error}") from error
        yield Sqlite(*sessions)


def _prepare(data_dir: Path) -> None:
    """The file holds unplayed hands and the signing key, so it is closed to other users."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = data_dir / FILE_NAME
    if not file.exists():
        file.touch(mode=0o600)
    elif (mode := file.stat().st_mode) & stat.S_IRWXO:  # as a backup that was copied in may have
        with suppress(PermissionError):  # only the file's owner can change it
            file.chmod(mode & ~stat.S_IRWXO)


@contextmanager
def _sole_server(data_dir: Path) -> Iterator[None]:
    """SQLite's own file lock is portable, and is freed however the process dies."""
    with closing(sqlite3.connect(data_dir / "server.lock", timeout=1)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreRefused(
                f"Another server is using {data_dir}. Stop it, choose another --data-dir, "
                "or run several servers on PostgreSQL with --database-url."
            ) from error
        yield


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path,
        timeout=STATEMENT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=512,
    )
    connection.row_factory = sqlite3.Row
    _use_wal(connection)
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "recursive_triggers = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Erased names must not linger in free pages.
    connection.execute("PRAGMA secure_delete = ON")
    return connection


def _truncate_wal(connection: sqlite3.Connection) -> bool:
    """Moves wait for this, so it waits only briefly for readers."""
    connection.execute(f"PRAGMA busy_timeout = {SCRUB_WAIT_MS}")
    try:
        is_blocked = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {STATEMENT_SECONDS * 1000:.0f}")
    return not is_blocked


def _use_wal(connection: sqlite3.Connection) -> None:
    """When two processes switch a new file at once, SQLite refuses one without waiting."""
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError:
        connection.executescript("BEGIN IMMEDIATE; COMMIT; PRAGMA journal_mode = WAL")


@lru_cache(maxsize=1024)
def translate(sql: str) -> str:
    """From the PostgreSQL spelling that all our SQL uses."""
    sql = re.sub(r"= ANY\((\$\d+)\)", r"IN (SELECT value FROM json_each(\1))", sql)
    return re.sub(r"\$(\d+)", r"?\1", re.sub(r"\sFOR UPDATE\b", "", sql))


def _bind(args: Sequence[object]) -> list[object]:
    return [msgspec.json.encode(arg).decode() if isinstance(arg, list) else arg for arg in args]
