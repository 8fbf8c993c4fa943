"""The `Retry-After` header, which the clients and the server's webhooks both obey."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx


def seconds_asked(reply: httpx.Response) -> float:
    """RFC 9110 allows seconds or a date. A header that is absent, past or malformed gives 0."""
    asked = reply.headers.get("Retry-After", "")
    if asked.isdecimal():
        return float(asked)
    try:
        date = parsedate_to_datetime(asked)
    except ValueError, OverflowError:
        return 0
    return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time())
