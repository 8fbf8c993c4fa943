"""A failover or a restore can take the database back to before what a node has read from it."""

import logging
from collections.abc import Sequence

from prometheus_client import Counter

_REWINDS = Counter(
    "triomphe_rewinds", "Times the database lacked what this node had read from it.", ["kind"]
)

log = logging.getLogger(__name__)


class BrokenChain(Exception):
    """Raised at the end of a rebuild, with each place at which a log does not join on."""

    def __init__(self, places: Sequence[str]) -> None:
        super().__init__(f"The hash chain is broken in {', '.join(places)}.")
        self.places = places


def note_rewind(kind: str, which: str = "") -> None:
    """The database is right: call this, drop what was cached, and read it again.

    `kind` is a metric's label, such as "game". `which` is an opaque id, for the log.
    """
    _REWINDS.labels(kind).inc()
    what = f"{kind} {which}".rstrip()
    log.warning("The database has gone back in time. Dropped what was cached of: %s", what)
