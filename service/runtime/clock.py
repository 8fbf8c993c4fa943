"""The present, in milliseconds since 1970. `domain.time` spells it for the log and the API.

Nodes on PostgreSQL keep the database's time. A node whose own clock is ahead would otherwise run
out everybody's turns early.
"""

import time
from collections.abc import Awaitable, Callable

ROUNDING_MS = 2

_ahead_of_monotonic: int | None = None


def now_ms() -> int:
    if _ahead_of_monotonic is None:
        return time.time_ns() // 1_000_000
    return _monotonic_ms() + _ahead_of_monotonic


async def set_by(ask_the_time: Callable[[], Awaitable[int]]) -> None:
    """Moves the clock only as far as the answer proves it wrong, so a slow answer does no harm."""
    global _ahead_of_monotonic
    asked_at = _monotonic_ms() - ROUNDING_MS
    answer = await ask_the_time()
    answered_at = _monotonic_ms() + ROUNDING_MS
    ours = now_ms() - _monotonic_ms() if _ahead_of_monotonic is None else _ahead_of_monotonic
    _ahead_of_monotonic = min(max(ours, answer - answered_at), answer - asked_at)


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
