"""The short-lived tokens with which a back end's players read and play."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.access.backends import PLAYER_SCOPES
from service.access.caller import Caller
from service.features.accounts.tokens import Time, insert_token
from service.features.backends.players import no_such_external_id
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database

MAX_UNEXPIRED = 1000  # for each player, which only a faulty loop would reach
SWEEP_SECONDS = 60
SWEPT_AT_ONCE = 500


class PlayerToken(Struct):
    """A token for one of a back end's players, with the scopes `read` and `play`."""

    token: Annotated[str, Meta(description="The secret. It is never shown again.")]
    expires_at: Time


class PlayerTokens(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def issue(self, backend: Caller, external_id: str, seconds: int) -> PlayerToken:
        expires_at = now_ms() + seconds * 1000
        async with self._db.transaction() as tx:
            # Holding the player's row keeps out an erasure, and a rival for the last place.
            player = await tx.fetch_value(
                "SELECT id FROM players WHERE backend = $1 AND external_id = $2 FOR UPDATE",
                *(backend.id, external_id),
            )
            if player is None:
                raise no_such_external_id()
            held = await tx.fetch_value(
                """SELECT count(*) FROM tokens
                   WHERE player = $1 AND backend_key = $2 AND expires_at > $3""",
                *(player, backend.token_id, now_ms()),
            )
            if held >= MAX_UNEXPIRED:
                detail = f"This player has {held} unexpired tokens. Use each until it expires."
                raise Problem("rate_limited", detail, retry_after=60)
            issued = await insert_token(
                tx, player, "", PLAYER_SCOPES, expires_at=expires_at, backend_key=backend.token_id
            )
        return PlayerToken(issued.token, stamp(expires_at))

    async def sweep(self) -> None:
        while True:
            await self.delete_expired()
            await asyncio.sleep(SWEEP_SECONDS)

    async def delete_expired(self) -> None:
        deleted = SWEPT_AT_ONCE
        while deleted == SWEPT_AT_ONCE:
            deleted = await self._db.execute(
                """DELETE FROM tokens WHERE id IN (
                       SELECT id FROM tokens
                       WHERE backend_key IS NOT NULL AND expires_at <= $1 LIMIT $2)""",
                *(now_ms(), SWEPT_AT_ONCE),
            )
