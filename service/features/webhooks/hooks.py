"""Each player's webhooks, what they listen for, and their recent tries."""

import base64
import secrets
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, json, structs

from domain.time import stamp
from service.access.accounts import only_token_of_webhooks
from service.access.caller import Caller
from service.features.accounts import lineage
from service.features.accounts.tokens import Time
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.runtime.parts import Part
from service.storage.base import Database, Queries, Row

MAX_WEBHOOKS = 10
KEPT_ATTEMPTS = 100

EventType = Literal[
    "seat_reserved",
    "game_started",
    "your_turn",
    "game_ended",
    "dispute_opened",
    "ruling_made",
    "round_opened",
    "standings_changed",
    "tournament_ended",
]
_ONLY_FOR_THE_PLAYER = ("seat_reserved", "your_turn")

_VISIBLE = "player = $1 AND (CAST($2 AS TEXT) IS NULL OR token_id = $2)"


class Webhook(Struct):
    """An address that is called when something happens."""

    id: str
    url: str
    events: list[EventType]
    tournament: str | None
    created_at: Time
    disabled_at: Annotated[
        Time | None, Meta(description="When it was switched off. A test that succeeds undoes that.")
    ]


class NewWebhook(Webhook):
    """A new webhook."""

    secret: Annotated[str, Meta(description="Verifies each call. It is never shown again.")]


class DeliveryAttempt(Struct):
    """One try at calling a webhook."""

    number: Annotated[int, Meta(description="Counts all of this webhook's tries.")]
    id: Annotated[str, Meta(description="The `webhook-id`, which is the same on each try.")]
    type: str
    at: Time
    delivered: bool
    status: Annotated[int | None, Meta(description="What the receiver answered.")]
    error: Annotated[str | None, Meta(description="Why there was no answer.")]
    retry_at: Time | None


class Webhooks(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def create(
        self, caller: Caller, url: str, events: Sequence[EventType], tournament: str | None
    ) -> NewWebhook:
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()
        async with self._db.transaction() as tx:
            made_with = await lineage.of_caller(tx, caller)
            sql = "SELECT COUNT(*) FROM webhooks WHERE player = $1"
            if await tx.fetch_value(sql, caller.id) >= MAX_WEBHOOKS:
                detail = f"A player may have {MAX_WEBHOOKS} webhooks. Delete one."
                raise Problem("forbidden", detail)
            (hook,) = await tx.fetch(
                """INSERT INTO webhooks
                       (id, player, token_id, scopes, url, secret, events, tournament, created_at,
                        lineage)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING *""",
                *(new_id(), *_owner(caller), " ".join(caller.scopes), url, secret),
                *(" ".join(dict.fromkeys(events)), tournament, now_ms(), made_with),
            )
            await switch_on(tx, hook)
        return NewWebhook(**structs.asdict(_webhook(hook)), secret=secret)

    async def of(self, caller: Caller) -> list[Webhook]:
        sql = f"SELECT * FROM webhooks WHERE {_VISIBLE} ORDER BY created_at, id"
        return [_webhook(row) for row in await self._db.fetch(sql, *_owner(caller))]

    async def delete(self, caller: Caller, hook: str) -> None:
        await self._require(caller, hook)
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM webhooks WHERE id = $1", hook)
            await tx.execute("DELETE FROM deliveries WHERE webhook = $1", hook)

    async def attempts(self, caller: Caller, hook: str) -> list[DeliveryAttempt]:
        await self._require(caller, hook)
        sql = "SELECT attempt FROM delivery_attempts WHERE webhook = $1 ORDER BY number DESC"
        return [
            json.decode(row[0], type=DeliveryAttempt) for row in await self._db.fetch(sql, hook)
        ]

    async def ping(self, caller: Caller, hook: str) -> None:
        """A ping that still waits stands for this one too."""
        await self._require(caller, hook)
        await self._db.execute(
            """INSERT INTO deliveries (id, webhook, type, game_id, tournament, seq, at)
               SELECT $1, $2, 'ping', '', '', 0, $3 WHERE NOT EXISTS (
                   SELECT 1 FROM deliveries WHERE webhook = $2 AND type = 'ping' AND tries = 0)""",
            *(new_id(), hook, now_ms()),
        )

    async def _require(self, caller: Caller, hook: str) -> None:
        sql = f"SELECT 1 FROM webhooks WHERE {_VISIBLE} AND id = $3"
        if not await self._db.fetch_one(sql, *_owner(caller), hook):
            raise Problem("not_found", "You have no webhook with that id.")


async def erase(tx: Queries, player: str) -> None:
    await tx.execute("DELETE FROM webhooks WHERE player = $1", player)


async def switch_on(tx: Queries, hook: Row) -> None:
    player, tournament = hook["player"], hook["tournament"] or ""
    await tx.execute("UPDATE webhooks SET disabled_at = NULL WHERE id = $1", hook["id"])
    await tx.execute_many(
        "INSERT INTO subscriptions VALUES ($1, $2, $3, $4)",
        [
            (
                player if kind in _ONLY_FOR_THE_PLAYER else tournament or player,
                kind,
                hook["id"],
                tournament,
            )
            for kind in hook["events"].split()
        ],
    )


async def switch_off(tx: Queries, hook: str) -> None:
    await tx.execute("UPDATE webhooks SET disabled_at = $2 WHERE id = $1", hook, now_ms())
    for table in ("subscriptions", "deliveries"):
        await tx.execute(f"DELETE FROM {table} WHERE webhook = $1", hook)


async def note_attempt(tx: Queries, hook: str, attempt: DeliveryAttempt) -> None:
    """Numbers it. The caller holds the hook's row."""
    sql = "SELECT MAX(number) FROM delivery_attempts WHERE webhook = $1"
    number = (await tx.fetch_value(sql, hook) or 0) + 1
    text = json.encode(structs.replace(attempt, number=number)).decode()
    await tx.execute("INSERT INTO delivery_attempts VALUES ($1, $2, $3)", hook, number, text)
    sql = "DELETE FROM delivery_attempts WHERE webhook = $1 AND number <= $2"
    await tx.execute(sql, hook, number - KEPT_ATTEMPTS)


def _owner(caller: Caller) -> tuple[str, str | None]:
    return caller.id, only_token_of_webhooks(caller)


def _webhook(row: Row) -> Webhook:
    return Webhook(
        row["id"],
        row["url"],
        row["events"].split(),
        row["tournament"],
        stamp(row["created_at"]),
        row["disabled_at"] and stamp(row["disabled_at"]),
    )
