"""Bearer tokens, and the tickets that stand in for them in a URL. Only digests are stored."""

import hashlib
import secrets
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from domain.time import stamp
from service.access.caller import SCOPES, Caller, Scope
from service.features.accounts import lineage
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.storage.base import Database, Queries, Row, Transaction

PREFIX = "tri_"  # lets the log, and secret scanners, know one when they see it
MAX_TOKENS = 50  # of each kind
TICKET_SECONDS = 60

_UNEXPIRED = "(expires_at IS NULL OR expires_at > $2)"

Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
Label = Annotated[str, Meta(max_length=100, description="A reminder of where it is used.")]
TokenKind = Literal["personal", "device", "app"]


class Maker(Struct):
    """Somebody other than its owner who had a way into an account."""

    id: str
    name: Annotated[str | None, Meta(description="Null once they are erased.")]


class _TokenDetails(Struct, kw_only=True):
    kind: Annotated[
        TokenKind, Meta(description="A `device` has signed in, and an `app` came by OAuth.")
    ] = "personal"
    expires_at: Time | None = None
    last_used_at: Annotated[Time | None, Meta(description="To within a minute.")] = None
    client: Annotated[str | None, Meta(description="What the app calls itself.")] = None
    origin: Annotated[str | None, Meta(description="The site that the app really is.")] = None
    made_by: Annotated[
        Maker | None,
        Meta(description="Who else was given it, or had the link or password that it came by."),
    ] = None
    ends_with: Annotated[
        list[str], Meta(description="If the calling token revokes one of these, this ends too.")
    ] = field(default_factory=list)
    ends_with_password: Annotated[
        bool, Meta(description="It ends if the calling token sets a password.")
    ] = False


class Token(_TokenDetails):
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
        self._used: set[str] = set()

    async def issue(
        self, by: Caller, label: str, scopes: Iterable[Scope], expires_in: int | None = None
    ) -> IssuedToken:
        expires_at = None if expires_in is None else now_ms() + expires_in * 1000
        async with self._db.transaction() as tx:
            made_with = await lineage.of_caller(tx, by)
            await make_room(tx, by.id, "personal")
            return await insert_token(
                tx, by.id, label, scopes, expires_at=expires_at, made_with=made_with
            )

    async def issue_for_operator(self, player: str) -> IssuedToken:
        async with self._db.transaction() as tx:
            await make_room(tx, player, "personal")
            return await insert_token(tx, player, "from the operator", SCOPES)

    async def held_by(self, caller: Caller) -> list[Token]:
        await self.save_uses()
        rows = await self._db.fetch(
            f"""SELECT held.*, players.name AS maker_name FROM (
                    SELECT *, COALESCE(
                        (SELECT made_by FROM players WHERE id = $1 AND made_by <> $1
                         AND ({lineage.FROM_MAKER} OR lineage LIKE '{lineage.LENT}%')),
                        (SELECT made_by FROM sign_in_links
                         WHERE player = $1 AND token_id = tokens.id AND made_by <> $1)) AS maker
                    FROM tokens WHERE player = $1 AND {_UNEXPIRED}
                ) AS held LEFT JOIN players ON players.id = maker""",
            *(caller.id, now_ms()),
        )
        kept = await lineage.kept_by_new_password(self._db, caller)
        held = {row["id"] for row in rows}
        return [
            structs.replace(
                _token(row),
                made_by=row["maker"] and Maker(row["maker"], row["maker_name"]),
                ends_with=[
                    one
                    for one in lineage.ends_with(row["lineage"].split(), caller.token_id)
                    if one in held and one != row["id"]
                ],
                ends_with_password=kept is not None and row["id"] not in kept,
            )
            for row in rows
        ]

    async def holder(self, token_digest: bytes) -> Caller | None:
        row = await self._db.fetch_one(
            f"""SELECT players.id, name, role, tokens.id, scopes, tokens.created_at, expires_at,
                       backend, (SELECT all_games FROM backends WHERE backends.id = players.id)
                FROM tokens JOIN players ON players.id = tokens.player
                WHERE digest = $1 AND {_UNEXPIRED} AND (backend_key IS NULL
                    OR (SELECT 1 FROM tokens AS keys WHERE keys.id = tokens.backend_key) = 1)""",
            *(token_digest, now_ms()),
        )
        if row is None:
            return None
        player, name, role, token_id, scopes, issued_at, expires_at, backend, all_games = row
        self._used.add(token_id)
        return Caller(
            *(player, name, role, token_id, token_digest, _scopes_in(scopes)),
            *(issued_at, expires_at, backend),
            is_backend=all_games is not None,
            reads_all_games=bool(all_games),
        )

    async def save_uses(self) -> None:
        """Notes when tokens were last used, many at a time, so that no request waits for it."""
        if not (used := list(self._used)):
            return
        sql = "UPDATE tokens SET last_used_at = $2 WHERE id = ANY($1) RETURNING player"
        players = [player for (player,) in await self._db.fetch(sql, used, now_ms())]
        await self._db.execute(
            "UPDATE players SET join_key = NULL WHERE id = ANY($1) AND join_key IS NOT NULL",
            players,
        )
        self._used.difference_update(used)  # only now, or a second caller would not wait for this

    async def issue_ticket(self, caller: Caller) -> Ticket:
        ticket, now = new_secret(), now_ms()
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


async def make_room(tx: Transaction, player: str, kind: TokenKind) -> None:
    """For one more token. Signing in is never refused: the idlest device or app gives way."""
    # Holding the player's row keeps out an erasure, and a rival for the last place.
    if not await tx.fetch_one(
        "SELECT 1 FROM players WHERE id = $1 AND erased_at IS NULL FOR UPDATE", player
    ):
        raise Problem("unauthenticated", "This account has been erased.")
    await tx.execute("DELETE FROM tokens WHERE player = $1 AND expires_at <= $2", player, now_ms())
    held = await tx.fetch(
        """SELECT id FROM tokens WHERE player = $1 AND kind = $2
           ORDER BY COALESCE(last_used_at, created_at)""",
        *(player, kind),
    )
    if len(held) >= MAX_TOKENS:
        if kind == "personal":
            raise Problem("forbidden", f"A player may hold {MAX_TOKENS} tokens. Revoke one.")
        await tx.execute("DELETE FROM tokens WHERE id = $1", held[0]["id"])


async def insert_token(
    tx: Queries,
    player: str,
    label: str,
    scopes: Iterable[Scope],
    *,
    kind: TokenKind = "personal",
    expires_at: int | None = None,
    origin: str | None = None,
    made_with: str = "",
    secret: str | None = None,
    backend_key: str | None = None,
) -> IssuedToken:
    """An app's `label` is its client id. `made_with` is the lineage of what asked for it."""
    wanted = {"read", *scopes}
    granted = " ".join(scope for scope in SCOPES if scope in wanted)
    token_id, secret, client = new_id(), secret or new_secret(), label if kind == "app" else None
    (row,) = await tx.fetch(
        """INSERT INTO tokens
               (id, digest, player, label, scopes, created_at, kind, expires_at, client, origin,
                lineage, backend_key)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING *""",
        *(token_id, digest(secret), player, label, granted, now_ms()),
        *(kind, expires_at, client, origin, f"{made_with} {token_id}".lstrip(), backend_key),
    )
    return IssuedToken(**structs.asdict(_token(row)), token=secret)


@cache  # there are few, and each connected player would keep a copy
def _scopes_in(text: str) -> frozenset[Scope]:
    return frozenset(scope for scope in SCOPES if scope in text.split())


def _token(row: Row) -> Token:
    return Token(
        row["id"],
        row["label"],
        row["scopes"].split(),
        stamp(row["created_at"]),
        kind=row["kind"],
        expires_at=row["expires_at"] and stamp(row["expires_at"]),
        last_used_at=row["last_used_at"] and stamp(row["last_used_at"]),
        client=row["client"],
        origin=row["origin"],
    )


def digest(secret: str) -> bytes:
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)
