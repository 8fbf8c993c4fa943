from typing import Annotated

from msgspec import Meta, structs

from service.access import backends
from service.features.tournaments.access import read_tournament
from service.features.webhooks import addresses
from service.features.webhooks.hooks import (
    DeliveryAttempt,
    EventType,
    NewWebhook,
    Webhook,
    Webhooks,
)
from service.http import OWN_ACCOUNT, Body, Call, Page, PageQuery, Rule, route
from service.runtime.errors import invalid


class WebhookRequest(Body):
    """Where to call, and about what."""

    url: Annotated[str, Meta(max_length=2000, description="A public https address.")]
    events: Annotated[list[EventType], Meta(min_length=1, max_length=20)]
    tournament: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        Meta(description="Follow this tournament and its tables, in place of your own games."),
    ] = None


_AT = "2026-03-14T19:30:00.000Z"
_WEBHOOK = Webhook("o5swe2dpn5vxgzlk", "https://bot.example/hook", ["your_turn"], None, _AT, None)
_ATTEMPT = DeliveryAttempt(1, "msg_EXAMPLE", "your_turn", _AT, True, 204, None, None)


async def _may_follow(call: Call, body: WebhookRequest) -> None:
    backends.create_webhook(call.player)
    if body.tournament is not None:
        await read_tournament(call, body.tournament)


@route(
    "POST",
    "/v1/me/webhooks",
    access=Rule(_may_follow),
    status=201,
    scope="read",
    keys="once",
    cost=5,
    errors=("forbidden", "not_found"),
    body_example=WebhookRequest(_WEBHOOK.url, _WEBHOOK.events),
    example=NewWebhook(**structs.asdict(_WEBHOOK), secret="whsec_EXAMPLE"),
)
async def create_webhook(call: Call, body: WebhookRequest) -> NewWebhook:
    """Be called when something happens.

    Calls follow the Standard Webhooks specification. A body has a `type`, a `timestamp`, and in
    `data` only ids and a `seq`. A hook made by a token without the scope `account` goes when that
    token does.
    """
    try:
        addresses.check(body.url, addresses.networks(call.node.settings.webhooks_allow))
    except addresses.BarredAddress as barred:
        raise invalid("url", str(barred)) from None
    return await call.use(Webhooks).create(call.player, body.url, body.events, body.tournament)


@route("GET", "/v1/me/webhooks", access=OWN_ACCOUNT, scope="read", example=Page([_WEBHOOK]))
async def list_webhooks(call: Call, query: PageQuery) -> Page[Webhook]:
    """List your webhooks.

    Oldest first. A token without the scope `account` sees only those that it made.
    """

    def position(hook: Webhook) -> tuple[str, str]:
        return hook.created_at, hook.id

    after = query.position(tuple[str, str]) or ("", "")
    hooks = sorted(await call.use(Webhooks).of(call.player), key=position)
    return query.page([hook for hook in hooks if position(hook) > after], position)


@route("DELETE", "/v1/me/webhooks/{webhook_id}", access=OWN_ACCOUNT, status=204, scope="read")
async def delete_webhook(call: Call, webhook_id: str) -> None:
    """Delete a webhook.

    What it has not yet been sent is dropped.
    """
    await call.use(Webhooks).delete(call.player, webhook_id)


@route(
    "GET",
    "/v1/me/webhooks/{webhook_id}/deliveries",
    access=OWN_ACCOUNT,
    scope="read",
    example=Page([_ATTEMPT]),
)
async def list_deliveries(call: Call, webhook_id: str, query: PageQuery) -> Page[DeliveryAttempt]:
    """List a webhook's last 100 tries.

    Newest first, each with its outcome.
    """
    before = query.position(int)
    attempts = await call.use(Webhooks).attempts(call.player, webhook_id)
    older = [attempt for attempt in attempts if before is None or attempt.number < before]
    return query.page(older, lambda attempt: attempt.number)


@route(
    "POST",
    "/v1/me/webhooks/{webhook_id}/test",
    access=OWN_ACCOUNT,
    status=204,
    scope="read",
    cost=50,
)
async def ping_webhook(call: Call, webhook_id: str) -> None:
    """Send a webhook a `ping`.

    It is tried once, and its outcome appears among the deliveries. If it succeeds, a hook that was
    switched off is on again.
    """
    await call.use(Webhooks).ping(call.player, webhook_id)
