"""A closed-loop HTTP load on loopback, cheap enough to share two cores with what it measures."""

import asyncio
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

from msgspec import json

_LENGTH = re.compile(rb"content-length: (\d+)\r\n(?:[^\r]+\r\n)*\r\n")

Lane = Sequence[bytes]
"""The requests of one connection. Each is sent once the last has been answered."""


@dataclass
class Run:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


def request(path: str, body: object = None, headers: Mapping[str, str] | None = None) -> bytes:
    """A POST if it has a body, and otherwise a GET."""
    content = b"" if body is None else json.encode(body)
    fields = {"host": "127.0.0.1", **(headers or {})}
    if content:
        fields |= {"content-type": "application/json", "content-length": str(len(content))}
    lines = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n".encode() + content


def reply_in(received: bytes) -> bool:
    head = _LENGTH.search(received)
    return head is not None and len(received) >= head.end() + int(head[1])


async def drive(port: int, lanes: Sequence[Lane]) -> Run:
    """Fails on any reply that is not a success, so that a refusal never counts as a play."""
    loop, run = asyncio.get_running_loop(), Run()
    connections = [_Connection(lane, run.latencies) for lane in lanes]
    for connection in connections:
        await loop.create_connection(connection.itself, "127.0.0.1", port)
    start = time.perf_counter()
    for connection in connections:
        connection.send_next()
    await asyncio.gather(*(connection.done for connection in connections))
    run.seconds = time.perf_counter() - start
    return run


class _Connection(asyncio.Protocol):
    def __init__(self, lane: Lane, latencies: list[float]) -> None:
        self.done = asyncio.get_running_loop().create_future()
        self._requests = iter(lane)
        self._latencies = latencies
        self._reply = b""
        self._sent_at = 0.0

    def itself(self) -> _Connection:
        return self

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, _: Exception | None) -> None:
        if not self.done.done():
            self.done.set_exception(ConnectionError(self._reply.decode()))

    def send_next(self) -> None:
        if (pending := next(self._requests, None)) is None:
            self.done.set_result(None)
            self._transport.close()
        else:
            self._reply, self._sent_at = b"", time.perf_counter()
            self._transport.write(pending)

    def data_received(self, data: bytes) -> None:
        self._reply = reply = self._reply + data
        if not reply_in(reply):
            return
        if reply.startswith(b"HTTP/1.1 2"):
            self._latencies.append(time.perf_counter() - self._sent_at)
            self.send_next()
        else:
            self._transport.close()
