"""What a back end's key may do, and what the tokens of its players may not."""

from collections.abc import Iterable
from typing import Literal

from service.access.caller import Caller, Scope
from service.runtime.errors import Problem

KEY_SCOPES: tuple[Scope, ...] = ("read", "play", "organize")
PLAYER_SCOPES: tuple[Scope, ...] = ("read", "play")

ForBackends = Literal["refused", "too", "only"]
"""Whether a back end's key may call a route that needs more than the scope `read`."""


def admit(caller: Caller, scope: Scope, backends: ForBackends) -> None:
    """A key only reads, unless a route says otherwise. So a new route cannot seat it by mistake."""
    if caller.is_backend:
        if scope != "read" and backends == "refused":
            detail = "A back end's key cannot do this. To play, use a token of one of its players."
            raise Problem("forbidden", detail, reason="backend_key")
    elif backends == "only":
        detail = "This needs a back end's key, which `triomphe add-backend` gives."
        raise Problem("forbidden", detail)


def sit(caller: Caller) -> None:
    if caller.is_backend:
        detail = "A back end has no seat. Use `reserved` with the id of one of its players."
        raise Problem("forbidden", detail, reason="backend_key")


def act_for(caller: Caller, their_backends: Iterable[str | None]) -> None:
    """`their_backends` has the back end of each player concerned."""
    if caller.is_backend and any(backend != caller.id for backend in their_backends):
        detail = "A back end acts only for its own players. Name one of them."
        raise Problem("forbidden", detail, reason="not_its_player")


def create_webhook(caller: Caller) -> None:
    if caller.is_backend or caller.backend:
        detail = "A back end and its players have no webhooks. Follow /v1/feed instead."
        raise Problem("forbidden", detail)
