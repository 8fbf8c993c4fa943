"""Who is calling, whether they are within their allowance, and whether they may do this."""

import math
from functools import partial

from service.access import backends
from service.access.accounts import require, signed_in
from service.http.call import Call
from service.http.operation import Operation
from service.runtime.errors import Problem
from service.runtime.shares import Requester, current_requester
from service.storage.base import StoreUnavailable


async def admit(call: Call, operation: Operation, ticket: str | None) -> None:
    node = call.node
    authorization = call.header("authorization")
    if authorization is not None:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() == "bearer":
            call.caller = await node.accounts.authenticate(token.strip())
    elif ticket is not None:
        call.caller = await node.accounts.redeem(ticket)
    caller = call.caller

    account, bucket = (caller.id, caller.token_id) if caller else (call.address,) * 2
    current_requester.set(
        Requester(account, partial(node.rate_limit.charge, bucket) if node.rate_limit else None)
    )
    factor = node.settings.backend_factor if caller and caller.is_backend else 1
    if node.rate_limit and (wait := await node.rate_limit.take(bucket, operation.cost, factor)):
        seconds = math.ceil(wait)
        detail = f"Too many requests. Wait {seconds} s, and go more slowly."
        raise Problem("rate_limited", detail, retry_after=seconds)

    # A bad token is refused even where none is needed: a player must not pass for a spectator.
    if caller is None and authorization is not None:
        raise Problem(
            "unauthenticated",
            "That token is unknown or revoked. Send `Authorization: Bearer TOKEN`.",
        )
    if caller is None and ticket is not None:
        raise Problem(
            "unauthenticated",
            "That ticket is unknown or has expired. POST /v1/me/tickets gives a new one.",
        )
    if operation.scope is not None:
        backends.admit(signed_in(caller), operation.scope, operation.backends)
        require(caller, operation.scope, operation.role)


async def is_still_admitted(call: Call) -> bool:
    """Whether the token that opened a stream stands. An outage ends no stream."""
    try:
        return call.caller is None or await call.node.accounts.is_current(call.caller)
    except StoreUnavailable:
        return True


def is_surely_admitted(call: Call) -> bool:
    return call.caller is None or call.node.accounts.is_known_to_stand(call.caller)
