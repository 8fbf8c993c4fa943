"""A failover or a restore can take the database back to before what a node has read from it."""

import logging
from collections.abc import Sequence
from typing import Any

from prometheus_client import Counter

from domain.game.chain import GENESIS, Sealed, link
from service.eventlog.aggregate import Aggregate
from service.eventlog.rows import StoredEvent
from service.storage.base import StoreUnavailable

_REWINDS = Counter(
    "triomphe_rewinds", "Times the database lacked what this node had read from it.", ["kind"]
)

log = logging.getLogger(__name__)


class BrokenChain(Exception):
    """Raised at the end of a rebuild, with each place at which a log does not join on."""

    def __init__(self, places: Sequence[str]) -> None:
        super().__init__(f"The hash chain is broken in {', '.join(places)}.")
        self.places = places


def has_gone_back(
    known: bytes | None, found: Sequence[StoredEvent | Sealed[Any] | Aggregate]
) -> bool:
    """Whether a log has lost an event that was read from it before.

    `known` is the hash that the event had, or None if any will do. `found` is what the log holds
    now, from that event's seq on.
    """
    return not found or known not in (None, found[0].hash)


def went_back_while_read(log_id: str) -> StoreUnavailable:
    return StoreUnavailable(f"The database went back while the log of {log_id} was read")


def first_break(rows: Sequence[StoredEvent]) -> int | None:
    """The seq of a whole log's first event that does not follow from the one before it."""
    previous = GENESIS
    for seq, row in enumerate(rows, 1):
        if (row.seq, row.hash) != (seq, link(previous, row.body)):
            return row.seq
        previous = row.hash
    return None


def note_rewind(kind: str, which: str = "") -> None:
    """The database is right: call this, drop what was cached, and read it again.

    `kind` is a metric's label, such as "game". `which` is an opaque id, for the log.
    """
    _REWINDS.labels(kind).inc()
    what = f"{kind} {which}".rstrip()
    log.warning("The database has gone back in time. Dropped what was cached of: %s", what)
