"""Sends what the appends left in `deliveries`, at least once, from any node."""

import asyncio
import hashlib
from functools import partial
from http import HTTPStatus

from msgspec import json

from domain.time import millis, stamp
from service.access.caller import Caller
from service.features.games.access import Access
from service.features.tournaments.tournaments import Tournaments
from service.features.webhooks import addresses, hooks, tournament_news
from service.features.webhooks.calling import ANSWER_SECONDS, Answer, Courier
from service.features.webhooks.hooks import DeliveryAttempt
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.settings import Settings
from service.storage.base import Database, Queries, Row
from service.storage.workers import Queue

POLL_SECONDS = 0.2
CLAIM_MS = (ANSWER_SECONDS + 5) * 1000  # after which another node may try
CALLS_TO_A_HOOK = 4
CALLS_AT_ONCE = 2000  # past half of these, each hook gets one
CLAIMED_AT_ONCE = 25  # so that starting them holds the event loop only briefly

DAY_MS = 24 * 3600 * 1000
WAITS_SECONDS = (2, 8, 30, 120, 600, 1800, 3600, 7200)  # the last repeats
RETRIED_FOR_MS = DAY_MS
SWITCHED_OFF_AFTER_MS = 3 * DAY_MS
# A receiver that was not called for this long may have been working all that time.
FAILURES_FORGOTTEN_AFTER_MS = DAY_MS

_DUE = """
SELECT id, webhook FROM (
    SELECT id, webhook, at, ROW_NUMBER() OVER (PARTITION BY webhook ORDER BY due_at, at) AS place
    FROM deliveries WHERE due_at <= $1 AND NOT (webhook = ANY($2))
) due WHERE place <= $3 ORDER BY place, at LIMIT $4"""
_HOOKS = """
SELECT webhooks.*, name, role FROM webhooks
JOIN players ON players.id = webhooks.player LEFT JOIN tokens ON tokens.id = token_id
WHERE webhooks.id = ANY($1) AND (expires_at IS NULL OR expires_at > $2)"""


class WebhookSender:
    def __init__(
        self, db: Database, settings: Settings, access: Access, tournaments: Tournaments
    ) -> None:
        self._db = db
        self._is_on = not settings.no_webhooks
        self._courier = Courier(addresses.networks(settings.webhooks_allow))
        self._access = access
        self._tournaments = tournaments
        tournaments.append_steps.append(tournament_news.publish)
        self._queue = Queue(POLL_SECONDS)
        self._storing = asyncio.Semaphore(2)  # the database's other connections are for moves

    async def run(self) -> None:
        if self._is_on:
            await self._queue.run(self._sweep)

    async def _sweep(self) -> None:
        for delivery, hook in await self._claim():
            self._queue.start(delivery["webhook"], partial(self._settle, delivery, hook))
            self._queue.wake()

    async def _claim(self) -> list[tuple[Row, Row | None]]:
        now, under_way = now_ms(), self._queue.running.total()
        each = CALLS_TO_A_HOOK if under_way < CALLS_AT_ONCE / 2 else 1
        full = [hook for hook, calls in self._queue.running.items() if calls >= each]
        room = min(CLAIMED_AT_ONCE, CALLS_AT_ONCE - under_way)
        wanted, calling = [], self._queue.running.copy()
        for delivery, hook in await self._db.fetch(_DUE, now, full, each, room):
            calling[hook] += 1
            if calling[hook] <= each:
                wanted.append(delivery)
        if not wanted:
            return []
        claimed = await self._db.fetch(
            """UPDATE deliveries SET due_at = $3, tries = tries + 1
               WHERE id = ANY($1) AND due_at <= $2 RETURNING *""",
            *(wanted, now, now + CLAIM_MS),
        )
        found = await self._db.fetch(_HOOKS, [row["webhook"] for row in claimed], now)
        by_id = {hook["id"]: hook for hook in found}
        claimed.sort(key=lambda row: (row["at"], row["seq"]))
        return [(row, by_id.get(row["webhook"])) for row in claimed]

    async def _settle(self, delivery: Row, hook: Row | None) -> None:
        """Whatever fails here, the claim lapses and the delivery is tried again."""
        if hook and await self._may_hear(hook, delivery):
            signed = hook["secret"], _message_id(delivery), _body(delivery)
            answer = await self._courier.call(hook["url"], *signed)
            async with self._storing:
                await self._record(delivery, answer)
        else:
            async with self._storing:
                await self._db.execute("DELETE FROM deliveries WHERE id = $1", delivery["id"])

    async def _may_hear(self, hook: Row, delivery: Row) -> bool:
        if delivery["type"] == "ping":
            return True
        if hook["disabled_at"]:
            return False
        scopes = frozenset(hook["scopes"].split())
        owner = Caller(hook["player"], hook["name"], hook["role"], "", b"", scopes)
        try:
            if not delivery["game_id"]:
                return await self._tournaments.may_read(delivery["tournament"], owner)
            await self._access.open(delivery["game_id"], owner)
        except Problem as refusal:
            if refusal.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                raise
            return False
        return True

    async def _record(self, delivery: Row, answer: Answer) -> None:
        now = now_ms()
        async with self._db.transaction() as tx:
            sql = "SELECT * FROM webhooks WHERE id = $1 FOR UPDATE"
            hook = await tx.fetch_one(sql, delivery["webhook"])
            if hook is None:
                return
            is_ping, is_gone = delivery["type"] == "ping", answer.status == HTTPStatus.GONE
            since = None if answer.accepted else await _failing_since(tx, hook, now, is_ping)
            if since != hook["failing_since"]:
                sql = "UPDATE webhooks SET failing_since = $2 WHERE id = $1"
                await tx.execute(sql, hook["id"], since)
            retry_at, is_dead = None, is_gone
            if not (answer.accepted or is_gone or is_ping):
                asked = answer.retry_after_seconds
                retry_at = next_try(delivery["at"], delivery["tries"], now, asked)
                # Only an event that has had all of its retries can switch a hook off.
                is_dead = not retry_at and now - (since or now) >= SWITCHED_OFF_AFTER_MS
            if retry_at:
                sql = "UPDATE deliveries SET due_at = $2 WHERE id = $1"
                await tx.execute(sql, delivery["id"], retry_at)
            else:
                await tx.execute("DELETE FROM deliveries WHERE id = $1", delivery["id"])
            if is_dead and not hook["disabled_at"]:
                await hooks.switch_off(tx, hook["id"])
            elif hook["disabled_at"] and answer.accepted and is_ping:
                await hooks.switch_on(tx, hook)
            attempt = DeliveryAttempt(
                number=0,
                id=_message_id(delivery),
                type=delivery["type"],
                at=stamp(now),
                delivered=answer.accepted,
                status=answer.status,
                error=answer.error,
                retry_at=stamp(retry_at) if retry_at else None,
            )
            await hooks.note_attempt(tx, hook["id"], attempt)


async def _failing_since(tx: Queries, hook: Row, now: int, is_ping: bool) -> int | None:
    """When the run of failures began that this one belongs to. A test never begins one."""
    since: int | None = hook["failing_since"]
    sql = "SELECT attempt FROM delivery_attempts WHERE webhook = $1 ORDER BY number DESC LIMIT 1"
    if since and (last := await tx.fetch_value(sql, hook["id"])):
        silent_for = now - millis(json.decode(last, type=DeliveryAttempt).at)
        if silent_for < FAILURES_FORGOTTEN_AFTER_MS:
            return since
    return None if is_ping else now


def next_try(happened_at: int, tries: int, now: int, asked_seconds: float = 0) -> int | None:
    """A receiver may ask for a longer wait than the usual one, up to the longest of those."""
    if now - happened_at >= RETRIED_FOR_MS:
        return None
    usual = WAITS_SECONDS[min(tries, len(WAITS_SECONDS)) - 1]
    return now + round(1000 * max(usual, min(asked_seconds, WAITS_SECONDS[-1])))


def _message_id(delivery: Row) -> str:
    # With its time, since after a restore the same seq may come to mean another event.
    return "msg_" + hashlib.sha256(f"{delivery['id']} {delivery['at']}".encode()).hexdigest()[:32]


def _body(delivery: Row) -> str:
    about = {"game": delivery["game_id"], "tournament": delivery["tournament"]}
    data = {name: value for name, value in about.items() if value} | {"seq": delivery["seq"]}
    message = {"type": delivery["type"], "timestamp": stamp(delivery["at"]), "data": data}
    return json.encode(message).decode()
