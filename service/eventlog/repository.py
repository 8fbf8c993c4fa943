"""The one way to load a game or a tournament, or to run a command on it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from msgspec import Struct

from domain.game.chain import Sealed
from service.eventlog.aggregate import Aggregate, RetryKey
from service.eventlog.cache import LogCache
from service.eventlog.locks import LockPerLog
from service.eventlog.rows import Append
from service.runtime.errors import Problem
from service.storage.base import Database, Duplicate, Transaction

# Reads are batched, so one id that a store chokes on would fail other people's requests too.
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

type OwnRows[O] = Callable[[Transaction, O], Awaitable[object]]
"""Writes the caller's rows in the append's transaction."""


class Outcome[A: Aggregate, E](Struct, frozen=True, gc=False):
    """What a command added, and the aggregate just after it."""

    snapshot: A
    events: Sequence[Sealed[E]] = ()


class Change[O: Outcome[Any, Any]](Struct, frozen=True, gc=False):
    outcome: O
    append: Append[Any]


class Repository[A: Aggregate, C, O: Outcome[Any, Any]](ABC):
    """`A` is the aggregate, `C` a command and `O` its outcome. Refusals are raised as Problem."""

    outcome: Callable[[A], O]
    not_found: Callable[[], Problem]
    decides_on_cached: bool
    """Whether a command is first tried on what is cached, which saves a read."""
    most_attempts: float

    def __init__(self, db: Database, cache: LogCache[A]) -> None:
        self.cache = cache
        self.listeners: list[Callable[[Change[O]], object]] = []
        """Told of each change that this node has committed."""
        self._db = db
        self._log = cache.log
        self._locks = LockPerLog()

    @abstractmethod
    async def _decide(self, before: A, command: C, retry: RetryKey | None) -> Change[O] | None:
        """None if there is nothing to do. Raises Duplicate to be asked again."""

    @abstractmethod
    async def _first_outcome(self, now: A, command: C, retry: RetryKey, seq: int) -> O:
        """The outcome of the request whose key was stored with event `seq`."""

    async def snapshot(self, log_id: str) -> A:
        """With all that was committed, on any node, before this call."""
        snapshot = await self.cache.catch_up(log_id) if _ID.fullmatch(log_id) else None
        if snapshot is None:
            raise self.not_found()
        return snapshot

    async def run(
        self,
        log_id: str,
        command: C,
        *,
        retry: RetryKey | None = None,
        own_rows: OwnRows[O] | None = None,
    ) -> O:
        """Returns once the events are durable. A repeated `retry` gets its first outcome again."""
        # The primary key settles races between nodes. The lock spares a node racing itself.
        if not self._locks.acquire_if_free(log_id):
            await self._locks.wait_for(log_id)
        try:
            # The cache is good enough to accept on, since the append checks it. Every other
            # answer needs an aggregate that has been caught up.
            cached = self.cache.peek(log_id) if self.decides_on_cached else None
            attempts = 0
            while attempts < self.most_attempts:
                before = cached or await self.snapshot(log_id)
                seq = before.seq_of(retry.key_digest) if retry else None
                if retry and seq and not cached:
                    outcome = await self._first_outcome(before, command, retry, seq)
                    # A commit can be read before it has reached a synchronous standby.
                    await self._db.confirm_writes()
                    return outcome
                try:
                    change = None if seq else await self._decide(before, command, retry)
                    if change and await self.commit(change, own_rows):
                        return change.outcome
                    if not (change or cached):
                        return self.outcome(before)
                except Duplicate:
                    pass  # another writer got there first, so decide again
                except Problem:
                    if not cached:
                        raise
                cached = None
                attempts += 1
        finally:
            self._locks.release(log_id)
        raise Problem("unavailable", f"The {self._log.kind} is busy. Try again.")

    async def commit(self, change: Change[O], own_rows: OwnRows[O] | None) -> bool:
        """False if the log has moved on. Without `own_rows` it joins the next group commit."""
        try:
            if own_rows is None:
                won = await self._log.append(change.append)
            else:
                async with self._db.transaction() as tx:
                    if won := bool(await self._log.write(tx, [change.append])):
                        await own_rows(tx, change.outcome)
        except BaseException as error:
            if not isinstance(error, Duplicate | Problem):  # so it may have been committed
                self.cache.forget(change.append.log_id)
            raise
        if won:
            self.announce((change,))
        return won

    def announce(self, committed: Sequence[Change[O]]) -> None:
        for one in committed:
            self.cache.keep(one.outcome.snapshot, one.outcome.events)
            for listener in self.listeners:
                listener(one)
