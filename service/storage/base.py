"""What both stores offer, so that SQL is written once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cached_property, lru_cache
from typing import Any, Literal, Protocol

from service.storage.batching import Batcher

Dialect = Literal["sqlite", "postgres"]

STATEMENT_SECONDS = 10.0


type Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the values for each time that it is to run."""


class StoreUnavailable(Exception):
    """The store cannot serve now. A write that raised this may or may not have committed."""


class Duplicate(Exception):
    """A unique key was violated. Inside a transaction, only rolling back is left."""


class StoreRefused(Exception):
    """The store must not be used as configured. The message tells the operator why."""


class Row(Protocol):
    def __getitem__(self, column: int | str, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def keys(self) -> Iterable[str]: ...


class Queries(ABC):
    """A database, or one transaction in it.

    Placeholders are `$1`, `$2`. Both stores take `column = ANY($1)` with a list of strings or
    integers, and `FOR UPDATE`.
    """

    dialect: Dialect

    @abstractmethod
    async def fetch(self, sql: str, *args: object) -> list[Row]: ...

    @abstractmethod
    async def execute(self, sql: str, *args: object) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """All or nothing."""

    @abstractmethod
    async def execute_together(self, *statements: Statement) -> None:
        """All or nothing. On SQLite, moves wait less for this than for a transaction."""

    async def fetch_at_once(self, sql: str, *args: object, columns: int) -> Sequence[Sequence[Any]]:
        """For many rows of text and integers, in no set order, on a node that may be busy."""
        return [tuple(row) for row in await self.fetch(sql, *args)]

    async def fetch_one(self, sql: str, *args: object) -> Row | None:
        rows = await self.fetch(sql, *args)
        return rows[0] if rows else None

    async def fetch_value(self, sql: str, *args: object) -> Any:
        rows = await self.fetch(sql, *args)
        return rows[0][0] if rows else None


class Transaction(Queries):
    @abstractmethod
    async def lock(self, name: str) -> None:
        """Waits for every other transaction that holds `name`, then holds it to the end."""

    @abstractmethod
    async def execute_script(self, script: str) -> None: ...

    async def execute_together(self, *statements: Statement) -> None:
        for sql, rows in statements:
            if rows:
                await self.execute_many(sql, rows)


class Database(Queries):
    @abstractmethod
    def transaction(
        self, lock: str | None = None, *, statement_seconds: float = STATEMENT_SECONDS
    ) -> AbstractAsyncContextManager[Transaction]:
        """Commits on a clean exit. Transactions that name the same `lock` run one at a time.

        SQLite has one writer, so there every move waits for the transaction: keep it short, and
        write only through it. On both stores, waiting for a slice or a worker inside it raises.
        """

    async def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        async with self.transaction() as tx:
            await tx.execute_many(sql, rows)

    async def execute_together(self, *statements: Statement) -> None:
        async with self.transaction() as tx:
            await tx.execute_together(*statements)

    def confirm_writes(self) -> Awaitable[None]:
        """Commits a write. So all that could be read before is on any synchronous standby too."""
        return self._write_checks.submit(None)

    async def set_clock(self) -> None:
        """Makes `now_ms` agree with the database's machine, if that can be another one."""

    async def scrub(self) -> None:
        """After a commit that erased something: removes what copies of it the store can."""

    @cached_property
    def _write_checks(self) -> Batcher[None, None]:
        async def write(asked: list[None]) -> list[None]:
            await self.execute(
                """INSERT INTO write_checks VALUES (1, 1)
                   ON CONFLICT (only_row) DO UPDATE SET checks = write_checks.checks + 1"""
            )
            return asked

        return Batcher(write)


@lru_cache(maxsize=1024)
def only_reads(sql: str) -> bool:
    words = re.findall(r"\w+", sql.upper())
    return words[0] in ("SELECT", "WITH") and {"INSERT", "UPDATE", "DELETE"}.isdisjoint(words)
