"""Replies that are more than a JSON body, and how they are sent."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from contextvars import Context
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from service.runtime.waiting import spread

JSON = "application/json"

CHECK_STREAM_SECONDS = 2.0
CHECKS_A_SLICE = 100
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
        self, chunks: AsyncGenerator[bytes], *, media_type: str, filename: str | None = None
    ) -> None:
        self._chunks = chunks
        self._headers = [
            *_encoded({"cache-control": "no-store", "x-accel-buffering": "no"}),
            *_describing(media_type, filename),
        ]
        self._sending_since: float | None = None

    async def send(
        self,
        send: Send,
        receive: Receive,
        may_go_on: Callable[[], Awaitable[bool]],
        surely_may_go_on: Callable[[], bool] = bool,
    ) -> None:
        """Ends early when the reader leaves or stalls, or `may_go_on` no longer holds.

        That is asked every few seconds, unless `surely_may_go_on` can tell with no waiting.
        """
        await send({"type": "http.response.start", "status": 200, "headers": self._headers})
        self._headers, self._may_go_on, self._surely_may_go_on = [], may_go_on, surely_may_go_on
        clock = asyncio.get_running_loop().time
        try:
            async with aclosing(self._chunks), asyncio.timeout(None) as self._cut_off:
                leaving = asyncio.create_task(self._end_when_left(receive))
                _open_streams().add(self)
                try:
                    async for chunk in self._chunks:
                        self._sending_since = clock()
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
                        self._sending_since, chunk = None, b""
                finally:
                    _open_streams().discard(self)
                    leaving.cancel()
        except TimeoutError:
            if not self._cut_off.expired():
                raise
            # Left without its last chunk, so that nobody takes part of an export for all of it.
        else:
            await send({"type": "http.response.body"})

    async def send_head(self, send: Send) -> None:
        await self._chunks.aclose()
        await send({"type": "http.response.start", "status": 200, "headers": self._headers})
        await send({"type": "http.response.body"})

    def needs_a_look(self, now: float) -> bool:
        return self._is_stalled(now) or not self._surely_may_go_on()

    async def look(self, now: float) -> None:
        if self._is_stalled(now) or not await self._may_go_on():
            self._end()

    def _is_stalled(self, now: float) -> bool:
        return self._sending_since is not None and now - self._sending_since > STALLED_SECONDS

    async def _end_when_left(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._end()

    def _end(self) -> None:
        if self in _open_streams() and not self._cut_off.expired():
            self._cut_off.reschedule(0)


class _OpenStreams(set[Stream]):
    """One timer checks them all, since a timer for each would cost more than their news."""

    def __init__(self) -> None:
        # With no context of its own it would keep that of the first request.
        self._checking = asyncio.create_task(self._check(), context=Context())

    async def _check(self) -> None:
        clock, looks = asyncio.get_running_loop().time, dict[Stream, asyncio.Task[None]]()
        while True:
            async for streams in spread(list(self), CHECK_STREAM_SECONDS, CHECKS_A_SLICE):
                now = clock()
                for stream in streams:
                    if stream in self and stream.needs_a_look(now) and stream not in looks:
                        looks[stream] = asyncio.create_task(stream.look(now))
            looks = {stream: look for stream, look in looks.items() if not look.done()}


def _open_streams() -> _OpenStreams:
    return _open_streams_of(asyncio.get_running_loop())


@lru_cache(maxsize=1)
def _open_streams_of(_: asyncio.AbstractEventLoop) -> _OpenStreams:
    return _OpenStreams()


def json_headers(content: bytes) -> Headers:
    return [*_DESCRIBING_JSON, (b"content-length", b"%d" % len(content))]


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
