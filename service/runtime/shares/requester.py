"""On whose behalf the running task works: an account, an address or a background job."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(slots=True)
class Requester:
    """One for each request, or each piece of background work."""

    name: str
    """An account's id or an address: those with the same name share a queue."""
    charge: Callable[[float], None] | None = None
    """Takes seconds of work off the rate limit. Without it, no queue is too long to join."""
    joined: set[object] = field(default_factory=set)
    """The queues that have let this request in, and so never refuse it halfway."""
    is_streaming: bool = False
    """The reply has begun, so it is too late for any queue to refuse it."""


current_requester: ContextVar[Requester | None] = ContextVar("current_requester", default=None)


def charge(seconds: float) -> None:
    requester = current_requester.get()
    if requester and requester.charge:
        requester.charge(seconds)
