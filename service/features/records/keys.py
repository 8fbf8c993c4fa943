"""The signing keys. They are in the database, so every node signs with the same one."""

import secrets
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.time import Stamp, stamp
from projections.records.checkpoint import PublicKey, Signer
from service.runtime.clock import now_ms
from service.runtime.parts import Part
from service.storage.base import Database, Transaction

_LOCK = "signing_keys"


class SigningKey(Struct):
    """A key that signs checkpoints, or once did."""

    public_key: PublicKey
    algorithm: Literal["Ed25519"]
    created_at: Stamp
    retired_at: Annotated[Stamp | None, Meta(description="Null for the key in use.")]


class Keys(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def make_first(self) -> None:
        async with self._db.transaction(lock=_LOCK) as tx:
            if not await tx.fetch_value("SELECT count(*) FROM signing_keys"):
                await _add(tx)

    async def rotate(self) -> SigningKey:
        async with self._db.transaction(lock=_LOCK) as tx:
            await tx.execute(
                """UPDATE signing_keys SET private_key = NULL, retired_at = $1
                   WHERE retired_at IS NULL""",
                now_ms(),
            )
            return await _add(tx)

    async def signer(self) -> Signer:
        """Read afresh, so that no node goes on signing with a key that has been retired."""
        sql = "SELECT private_key FROM signing_keys WHERE retired_at IS NULL"
        return Signer(await self._db.fetch_value(sql))

    async def listed(self) -> dict[int, SigningKey]:
        """By their numbers, the newest first."""
        rows = await self._db.fetch(
            """SELECT number, public_key, created_at, retired_at FROM signing_keys
               ORDER BY number DESC"""
        )
        return {
            number: SigningKey(key, "Ed25519", stamp(made), retired and stamp(retired))
            for number, key, made, retired in rows
        }


async def _add(tx: Transaction) -> SigningKey:
    private_key, now = secrets.token_bytes(32), now_ms()
    public_key = Signer(private_key).public_key
    number = await tx.fetch_value("SELECT count(*) + 1 FROM signing_keys")
    await tx.execute(
        "INSERT INTO signing_keys VALUES ($1, $2, $3, $4, NULL)",
        number,
        public_key,
        private_key,
        now,
    )
    return SigningKey(public_key, "Ed25519", stamp(now), None)
