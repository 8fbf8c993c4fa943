"""The routes that a load balancer and a monitor call."""

import asyncio
from typing import Annotated, Literal

from msgspec import Meta, Struct

from service.access.node import read_metrics
from service.http import ANYONE, Call, Reply, Rule, metrics, route
from service.runtime.caches import Caches
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable

DATABASE_SECONDS = 2.0


class Health(Struct):
    """A node that can serve."""

    status: Literal["ok"]
    database: Literal["sqlite", "postgres"]
    redis: Annotated[
        Literal["up", "down", "unused"], Meta(description="Play goes on while it is down.")
    ]


@route(
    "GET", "/health", access=ANYONE, errors=("unavailable",), example=Health("ok", "postgres", "up")
)
async def check_health(call: Call) -> Health:
    """Ask whether this node is ready to serve.

    It is not while its database cannot commit a write, or once it has been told to stop.
    """
    node = call.node
    if node.stopping.is_set():
        raise Problem("unavailable", "This node is stopping. Use another.")
    try:
        await asyncio.wait_for(node.db.confirm_writes(), DATABASE_SECONDS)
    except TimeoutError, StoreUnavailable:
        raise Problem("unavailable", "The database is not answering, or takes no writes.") from None
    if node.redis is None:
        return Health("ok", node.db.dialect, "unused")
    return Health("ok", node.db.dialect, "up" if node.redis.is_up else "down")


@route("GET", "/health/live", access=ANYONE, documented=False)
async def check_liveness(call: Call) -> None:
    """For a supervisor, since a restart does not mend a database."""


async def _read_metrics(call: Call) -> None:
    read_metrics(is_through_proxy=any(map(call.header, ("x-forwarded-for", "forwarded"))))


@route("GET", "/metrics", access=Rule(_read_metrics), documented=False)
async def get_metrics(call: Call) -> Reply:
    call.use(Caches).publish_metrics()
    return Reply(metrics.exposition(), media_type="text/plain; version=0.0.4")
