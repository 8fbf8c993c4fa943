"""On whose behalf the running task works."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(slots=True)
class Payer:
    """One for each request, or each piece of background work."""

    name: str
    """An account's id or an address: those with the same name share a queue."""
    charge: Callable[[float], None] | None = None
    """Takes seconds of work off the rate limit. Without it, no queue is too long to join."""
    joined: set[object] = field(default_factory=set)
    """The queues that have let this request in, and so never refuse it halfway."""
    is_streaming: bool = False
    """Its reply has begun, so it is too late for any queue to refuse it."""


paying: ContextVar[Payer | None] = ContextVar("paying", default=None)


def charge(seconds: float) -> None:
    payer = paying.get()
    if payer and payer.charge:
        payer.charge(seconds)
