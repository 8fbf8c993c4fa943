"""Passwords: hashed off the event loop, with a limit on guesses that locks no owner out."""

import asyncio
import functools
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from msgspec import Meta

from projections.names import name_key
from service.features.accounts.tokens import digest
from service.features.accounts.weak_passwords import refuse_if_weak
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from service.runtime.errors import Problem
from service.runtime.shares import between_slices
from service.runtime.shares.queue import FairQueue
from service.storage.base import Database

MAX_LENGTH = 256
Password = Annotated[str, Meta(min_length=8, max_length=MAX_LENGTH)]
Guess = Annotated[str, Meta(max_length=MAX_LENGTH)]

WINDOW_MS = 15 * 60_000
TRIES_FROM_AN_ADDRESS = 100
TRIES_OF_A_NAME_FROM_AN_ADDRESS = 10
# Past this many tries of a name from anywhere, each address gets only a few. It never gets none,
# or a stranger could keep the owner out.
TRIES_OF_A_NAME = 30
TRIES_OF_A_BESIEGED_NAME = 2
MOST_WAITING = 64  # from one address or account

# Argon2id as OWASP recommends it. One thread, so that signing in never takes more than one core.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_thread = ThreadPoolExecutor(1, thread_name_prefix="passwords")


class Passwords:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._queue = FairQueue(1, places_each=1, most_waiting=MOST_WAITING)

    async def hashed(self, password: str, name: str) -> str:
        """Refuses one that is easy to guess, for the player of that name."""
        await run_costly(refuse_if_weak, _normalised(password), name)
        return await self._in_thread(lambda: _hasher.hash(_normalised(password)))

    async def matches(self, stored: str | None, guess: str, name: str, address: str) -> bool:
        """Takes as long, and counts the same, whether or not there is a password to match."""
        who = digest(name_key(name)), digest(address)
        await self._count_attempt(*who)
        if not await self._in_thread(lambda: _verify(stored, guess)):
            return False
        sql = "DELETE FROM password_attempts WHERE name_key = $1 AND address = $2"
        await self._db.execute(sql, *who)
        return True

    async def _count_attempt(self, name_key: bytes, address: bytes) -> None:
        """Counted before it is judged, so that guesses sent together cannot pass the limit."""
        now = now_ms()
        async with self._db.transaction(lock="password_attempts") as tx:
            await tx.execute("DELETE FROM password_attempts WHERE at <= $1", now - WINDOW_MS)
            sql = "SELECT name_key, at FROM password_attempts WHERE address = $1 ORDER BY at"
            from_here = await tx.fetch(sql, address)
            sql = "SELECT COUNT(*) FROM password_attempts WHERE name_key = $1"
            besieged = await tx.fetch_value(sql, name_key) >= TRIES_OF_A_NAME
            _refuse_past(TRIES_FROM_AN_ADDRESS, [at for _, at in from_here], now)
            _refuse_past(
                TRIES_OF_A_BESIEGED_NAME if besieged else TRIES_OF_A_NAME_FROM_AN_ADDRESS,
                [at for key, at in from_here if key == name_key],
                now,
            )
            sql = "INSERT INTO password_attempts VALUES ($1, $2, $3)"
            await tx.execute(sql, name_key, address, now)

    async def _in_thread[T](self, work: Callable[[], T]) -> T:
        async with between_slices():
            name = await self._queue.enter()
            try:
                return await asyncio.get_running_loop().run_in_executor(_thread, work)
            finally:
                self._queue.leave(name)


def _refuse_past(limit: int, times: list[int], now: int) -> None:
    if len(times) >= limit:
        seconds = (times[-limit] + WINDOW_MS - now) // 1000 + 1
        detail = f"Too many wrong passwords. Wait {seconds // 60 + 1} min, or use a sign-in link."
        raise Problem("rate_limited", detail, retry_after=seconds)


def _verify(stored: str | None, guess: str) -> bool:
    try:
        return _hasher.verify(stored or _decoy_hash(), _normalised(guess))
    except VerifyMismatchError:
        return False


@functools.cache
def _decoy_hash() -> str:
    return _hasher.hash(secrets.token_bytes())


def _normalised(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)
