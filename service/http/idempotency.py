"""Idempotency-Key for POSTs outside a game's log, which keeps its own.

A request claims its key, runs, and stores its reply. One that finds the key claimed waits for
that reply. If the claimant dies, its claim lapses and a retry runs again with the same
`Call.new_id`s.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from service.http.call import Call
from service.http.operation import Keys
from service.http.replies import Reply
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Queries, Row, StoreUnavailable

KEPT_MS = 24 * 3600 * 1000
CLAIM_MS = 3000
WAIT_SECONDS = 10.0
POLL_SECONDS = 0.05
SWEEP_SECONDS = 600

Key = tuple[str, bytes]  # the player, and the digest of their key

_WHERE_KEY = "WHERE player = $1 AND key_digest = $2"


class KeptReplies(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def once(
        self, call: Call, target: bytes, handle: Callable[[], Awaitable[Any]], *, keys: Keys
    ) -> Any:
        """What `handle` gives (JSON or a Reply), or gave when this request first succeeded."""
        key = (call.player.id, _digest(str(call.idempotency_key).encode()))
        new_seed = secrets.token_bytes(16)
        body = b"" if keys == "once" else call.raw_body  # it may hold a password
        row = await self._claim(key, _digest(_digest(target) + body), new_seed)
        if row["reply"] is not None:
            if keys == "once":
                raise Problem(
                    "idempotency_key_reused",
                    "This request succeeded before. Its reply held a secret, which is given only "
                    "once. Use a new Idempotency-Key to get another.",
                )
            stored = bytes(row["reply"])
            return stored if row["status"] is None else Reply(stored, status=row["status"])

        call.id_seed = bytes(row["id_seed"])
        reply = await self._run_claimed(key, handle, is_first=call.id_seed == new_seed)
        status, content = (None, reply) if type(reply) is bytes else (reply.status, reply.content)
        await self._db.execute(
            f"UPDATE idempotency_keys SET status = $3, reply = $4 {_WHERE_KEY}",
            *(*key, status, b"" if keys == "once" else content),
        )
        return reply

    async def run(self) -> None:
        while True:
            await self._db.execute(
                "DELETE FROM idempotency_keys WHERE claimed_until < $1", now_ms() - KEPT_MS
            )
            await asyncio.sleep(SWEEP_SECONDS)

    async def _claim(self, key: Key, request: bytes, new_seed: bytes) -> Row:
        """The key's row, once it holds a reply or is ours to answer."""
        for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
            now = now_ms()
            claimed = await self._db.execute(
                """INSERT INTO idempotency_keys
                       (player, key_digest, request_digest, id_seed, claimed_until)
                   VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (player, key_digest) DO UPDATE SET claimed_until = $5
                   WHERE idempotency_keys.request_digest = $3 AND idempotency_keys.reply IS NULL
                       AND idempotency_keys.claimed_until <= $6""",
                *(*key, request, new_seed, now + CLAIM_MS, now),
            )
            row = await self._db.fetch_one(f"SELECT * FROM idempotency_keys {_WHERE_KEY}", *key)
            if row and row["request_digest"] != request:
                raise Problem(
                    "idempotency_key_reused",
                    "That Idempotency-Key came with a different request. Use a new one.",
                )
            if row and (claimed or row["reply"] is not None):
                return row
            await asyncio.sleep(POLL_SECONDS)
        raise Problem("unavailable", "The first request with that key is still running. Retry.")

    async def _run_claimed(
        self, key: Key, handle: Callable[[], Awaitable[Any]], *, is_first: bool
    ) -> Any:
        renewing = asyncio.create_task(self._renew(key))
        try:
            return await handle()
        except Problem as refusal:
            # A refusal changed nothing, so the key is free again. Any other failure may have, and
            # so may an earlier attempt, whose ids the next one must draw again.
            if refusal.status < 500 and is_first:
                await self._db.execute(f"DELETE FROM idempotency_keys {_WHERE_KEY}", *key)
            raise
        finally:
            renewing.cancel()

    async def _renew(self, key: Key) -> None:
        while True:
            await asyncio.sleep(CLAIM_MS / 3000)
            with suppress(StoreUnavailable):
                await self._db.execute(
                    f"UPDATE idempotency_keys SET claimed_until = $3 {_WHERE_KEY}",
                    *(*key, now_ms() + CLAIM_MS),
                )


async def erase(tx: Queries, player: str) -> None:
    await tx.execute("DELETE FROM idempotency_keys WHERE player = $1", player)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
