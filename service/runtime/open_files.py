"""The limit on open files, which every connection counts against."""

import logging
import math
import resource
import time
from contextlib import suppress

MOST_WANTED = 2**20
NEARLY_ALL = 0.9
WARN_EVERY_SECONDS = 60

log = logging.getLogger(__name__)

_warned_at = -math.inf


def raise_limit() -> None:
    """To the hard limit. The usual soft one, 1,024, is less than a tournament's streams."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_WANTED if hard == resource.RLIM_INFINITY else min(hard, MOST_WANTED)
    with suppress(ValueError):  # macOS has a lower ceiling than it reports
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def note_opened(descriptor: int) -> None:
    """Warns before the limit, at which the event loop drops new connections without a word."""
    global _warned_at
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    # A new descriptor is the lowest that is free, so all below it are in use.
    if descriptor >= NEARLY_ALL * limit > 0 and time.monotonic() > _warned_at + WARN_EVERY_SECONDS:
        _warned_at = time.monotonic()
        log.warning(
            "%d of %d open files are in use, and connections past that are dropped. "
            "Raise the hard limit: `ulimit -Hn`, or LimitNOFILE under systemd.",
            descriptor,
            limit,
        )
