"""Bearer tokens, and the tickets that stand in for them in a URL. Only digests are stored."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.caller import SCOPES, Caller, Scope
from service.clock import now_ms
from service.errors import Problem
from service.ids import new_id
from service.storage.base import Database, Queries

PREFIX = "tri_"  # lets the log, and secret scanners, know one when they see it
MAX_TOKENS = 50
TICKET_SECONDS = 60

Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Token(Struct):
    """A token, without its secret."""

    id: str
    label: str
    scopes: list[Scope]
    created_at: Time


class IssuedToken(Token):
    """A new token."""

    token: Annotated[str, Meta(description="The secret. It is never shown again.")]


class Ticket(Struct):
    """Stands in for a token when a stream is opened."""

    ticket: str
    expires_at: Time


class Tokens:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def issue(self, player: str, label: str, scopes: Iterable[Scope]) -> IssuedToken:
        async with self._db.transaction() as tx:
            # Holding the player's row keeps out an erasure, and a rival for the last place.
            if not await tx.fetch_one(
                "SELECT 1 FROM players WHERE id = $1 AND erased_at IS NULL FOR UPDATE", player
            ):
                raise Problem("unauthenticated", "This account has been erased.")
            held = await tx.fetch_value("SELECT COUNT(*) FROM tokens WHERE player = $1", player)
            if held >= MAX_TOKENS:
                raise Problem("forbidden", f"A player may hold {MAX_TOKENS} tokens. Revoke one.")
            return await insert_token(tx, player, label, scopes)

    async def held_by(self, player: str) -> list[Token]:
        rows = await self._db.fetch(
            """SELECT id, label, scopes, created_at FROM tokens
               WHERE player = $1 ORDER BY created_at, id""",
            player,
        )
        return [
            Token(token_id, label, scopes.split(), stamp(created_at))
            for token_id, label, scopes, created_at in rows
        ]

    async def holder(self, token_digest: bytes) -> Caller | None:
        row = await self._db.fetch_one(
            """SELECT players.id, name, role, tokens.id, scopes
               FROM tokens JOIN players ON players.id = tokens.player WHERE digest = $1""",
            token_digest,
        )
        if row is None:
            return None
        player, name, role, token_id, scopes = row
        return Caller(player, name, role, token_id, token_digest, frozenset(scopes.split()))

    async def issue_ticket(self, caller: Caller) -> Ticket:
        ticket, now = _new_secret(), now_ms()
        expires_at = now + TICKET_SECONDS * 1000
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM tickets WHERE expires_at <= $1", now)
            await tx.execute(
                "INSERT INTO tickets (digest, token_digest, expires_at) VALUES ($1, $2, $3)",
                *(digest(ticket), caller.token_digest, expires_at),
            )
        return Ticket(ticket, stamp(expires_at))

    async def behind_ticket(self, ticket: str) -> bytes | None:
        """The digest of the token that the ticket stands for."""
        found: bytes | None = await self._db.fetch_value(
            "SELECT token_digest FROM tickets WHERE digest = $1 AND expires_at > $2",
            *(digest(ticket), now_ms()),
        )
        return found


async def insert_token(
    tx: Queries, player: str, label: str, scopes: Iterable[Scope]
) -> IssuedToken:
    wanted = {"read", *scopes}
    granted = [scope for scope in SCOPES if scope in wanted]
    token_id, secret, now = new_id(), _new_secret(), now_ms()
    await tx.execute(
        """INSERT INTO tokens (id, digest, player, label, scopes, created_at)
           VALUES ($1, $2, $3, $4, $5, $6)""",
        *(token_id, digest(secret), player, label, " ".join(granted), now),
    )
    return IssuedToken(token_id, label, granted, stamp(now), secret)


def digest(secret: str) -> bytes:
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def _new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)
