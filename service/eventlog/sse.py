"""The framing of server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from msgspec import Meta, json

MEDIA_TYPE = "text/event-stream"
PING = b": ping\n\n"
PING_EVENT = b"event: ping\ndata: {}\n\n"

type Pings = Annotated[
    bool, Meta(description="Ping with an event named `ping`, as a browser sees no comments.")
]
type AfterHash = Annotated[
    Annotated[str, Meta(pattern="^[0-9a-f]{64}$")] | None,
    Meta(description="The `hash` of the event that you go on from, to be told if it is lost."),
]

# JSON may hold these raw, but some line readers split on them.
_LINE_BREAKS = {char.encode(): b"\\u%04x" % ord(char) for char in "\x85\u2028\u2029"}

_encode = json.Encoder().encode


def frame(data: object, event_id: int | str | None = None) -> bytes:
    line = _encode(data)
    if not line.isascii():
        for raw, escaped in _LINE_BREAKS.items():
            line = line.replace(raw, escaped)
    if event_id is None:
        return b"data: %s\n\n" % line
    return b"id: %s\ndata: %s\n\n" % (str(event_id).encode(), line)


def data_of(framed: bytes) -> bytes:
    return framed.partition(b"data: ")[2][:-2]


async def with_ping_events(frames: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    async with aclosing(frames):
        async for chunk in frames:
            yield PING_EVENT if chunk == PING else chunk
