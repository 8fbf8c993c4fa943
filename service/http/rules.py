"""How a route asks the policy in `service/access`. The endpoint does so before the handler runs."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from service.access.caller import Role
from service.http.call import Call


class Rule(NamedTuple):
    ask: Callable[..., Awaitable[object]] | None = None
    """Gets the handler's arguments, loads the facts, and raises the policy's refusal if it has one.

    What it returns goes to the handler, if that has a parameter named `allowed`.
    """
    role: Role = "player"


async def _is_signed_in(call: Call, **_: object) -> object:
    return call.player


ANYONE = Rule()
"""The reply is the same for all, or is a list that `service/access/lists.py` narrows."""
OWN_ACCOUNT = Rule(_is_signed_in)
"""The handler reads and writes nothing but what is the caller's own."""
ORGANIZERS = Rule(_is_signed_in, "organizer")
ADMINS = Rule(_is_signed_in, "admin")
