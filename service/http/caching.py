"""Replies that are costly to make: made once, and not sent again to a client that has them."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable

from service.http.call import Call
from service.http.replies import JSON, Reply
from service.runtime.caches import Caches
from service.runtime.shares import charge

BYTES_A_SECOND = 10_000_000
"""What sending a kept reply is charged at."""


async def cached(
    call: Call,
    key: Hashable,
    make: Callable[[], Awaitable[bytes]],
    *,
    media_type: str = JSON,
    filename: str | None = None,
) -> Reply:
    """Check the caller's rights first. `key` names the route, the head's hash and the viewer."""

    async def with_etag() -> tuple[bytes, str]:
        body = await make()
        return body, f'"{hashlib.sha256(body).hexdigest()[:32]}"'

    replies = call.use(Caches).of_bytes("replies", 64, lambda kept: len(kept[0]))
    body, etag = await replies.get_or_make(key, with_etag)
    headers = {"etag": etag, "cache-control": "private, no-cache"}
    if etag in (call.header("if-none-match") or ""):
        return Reply(status=304, headers=headers)
    charge(len(body) / BYTES_A_SECOND)
    return Reply(body, media_type=media_type, headers=headers, filename=filename)
