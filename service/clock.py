"""The present, in milliseconds since 1970. `domain.time` spells it for the log and the API."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
