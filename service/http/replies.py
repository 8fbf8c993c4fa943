"""Replies that are more than a JSON body, and how they are sent."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from typing import Any
from urllib.parse import quote

JSON = "application/json"

CHECK_STREAM_SECONDS = 2.0
STALLED_SECONDS = 10.0

Headers = list[tuple[bytes, bytes]]
Send = Callable[[Any], Awaitable[None]]
Receive = Callable[[], Awaitable[Any]]

_DESCRIBING_JSON = ((b"content-type", JSON.encode()), (b"x-content-type-options", b"nosniff"))


class Reply:
    def __init__(
        self,
        content: bytes = b"",
        *,
        media_type: str = JSON,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
        filename: str | None = None,
    ) -> None:
        self.content = content
        self.status = status
        self.headers = _encoded(headers or {})
        if status not in (204, 304):
            self.headers += _describing(media_type, filename)
            self.headers.append((b"content-length", b"%d" % len(content)))

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.content})


class Stream:
    """A body sent as it is made. The generator is closed however the stream ends."""

    def __init__(
        self,
        chunks: AsyncGenerator[bytes, None],
        *,
        media_type: str,
        headers: Mapping[str, str] | None = None,
        filename: str | None = None,
    ) -> None:
        self._chunks = chunks
        self._headers = [
            *_encoded({"cache-control": "no-store", "x-accel-buffering": "no", **(headers or {})}),
            *_describing(media_type, filename),
        ]
        self._sending_since: float | None = None

    async def send(
        self, send: Send, receive: Receive, may_go_on: Callable[[], Awaitable[bool]]
    ) -> None:
        """Ends early when the reader leaves or stalls, or `may_go_on` no longer holds."""
        await send({"type": "http.response.start", "status": 200, "headers": self._headers})
        try:
            async with aclosing(self._chunks), asyncio.timeout(None) as cut_off:
                watcher = asyncio.create_task(self._watch(receive, may_go_on, cut_off))
                try:
                    await self._send_chunks(send)
                finally:
                    watcher.cancel()
        except TimeoutError:
            if not cut_off.expired():
                raise
            # Left without its last chunk, so that nobody takes part of an export for all of it.
        else:
            await send({"type": "http.response.body"})

    async def send_head(self, send: Send) -> None:
        await self._chunks.aclose()
        await send({"type": "http.response.start", "status": 200, "headers": self._headers})
        await send({"type": "http.response.body"})

    async def _send_chunks(self, send: Send) -> None:
        clock = asyncio.get_running_loop().time
        async for chunk in self._chunks:
            self._sending_since = clock()
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
            self._sending_since = None

    async def _watch(
        self, receive: Receive, may_go_on: Callable[[], Awaitable[bool]], cut_off: asyncio.Timeout
    ) -> None:
        while not await _has_left(receive) and not self._is_stalled() and await may_go_on():
            pass
        cut_off.reschedule(0)

    def _is_stalled(self) -> bool:
        since = self._sending_since
        return since is not None and asyncio.get_running_loop().time() - since > STALLED_SECONDS


def json_headers(content: bytes) -> Headers:
    return [*_DESCRIBING_JSON, (b"content-length", b"%d" % len(content))]


async def _has_left(receive: Receive) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(CHECK_STREAM_SECONDS):
            while (await receive())["type"] != "http.disconnect":
                pass
            return True
    return False


def _describing(media_type: str, filename: str | None) -> Headers:
    if media_type.startswith("text/") and "charset" not in media_type:
        media_type += "; charset=utf-8"
    headers = {"content-type": media_type, "x-content-type-options": "nosniff"}
    if filename:
        # RFC 6266: the name intact, and a plain one for clients that cannot read that.
        intact = quote(re.sub(r"[/\\\x00-\x1f]", "_", filename), safe="")
        plain = re.sub(r"[^A-Za-z0-9._-]", "_", filename)
        disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{intact}"
        headers["content-disposition"] = disposition
    return _encoded(headers)


def _encoded(headers: Mapping[str, str]) -> Headers:
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers.items()]
