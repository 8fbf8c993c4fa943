"""The one middleware: gives each request an id and its CORS headers, then logs and counts it."""

import itertools
import logging
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from service.http import metrics
from service.http.cors import PREFLIGHT, Cors
from service.http.protocol import CONNECTION
from service.http.replies import Receive, Send, json_headers
from service.runtime import logs

EXCHANGE = "triomphe.exchange"

_USABLE_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}").fullmatch


class Exchange:
    """What is known of a request so far. The endpoint finds it in the scope, and adds to it."""

    __slots__ = (
        "added",
        "answered_at",
        "headers",
        "operation",
        "player",
        "send_on",
        "status",
        "stream",
    )

    def __init__(self, headers: dict[bytes, bytes], send: Send) -> None:
        self.headers = headers
        self.send_on = send
        self.added: list[tuple[bytes, bytes]] = []
        self.operation = "unmatched"
        self.player: str | None = None
        self.status = 500
        self.answered_at = 0.0
        self.stream: Callable[[Send, Receive], Awaitable[None]] | None = None
        """Sent once the app has returned, so that its layers take no memory for all that time."""

    def send(self, message: dict[str, Any]) -> Any:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            self.answered_at = time.perf_counter()
            message["headers"] = [*message["headers"], *self.added]
        return self.send_on(message)

    def send_json_at_once(self, scope: Any, status: int, content: bytes) -> bool:
        """False if it has to go the usual way."""
        connection = scope["state"].get(CONNECTION)
        headers = json_headers(content) + self.added
        if connection is None or not connection.send_at_once(scope, status, headers, content):
            return False
        self.status = status
        return True


class _RequestLine(Struct):
    at: datetime
    level: str
    message: str
    request_id: str
    method: str
    path: str  # never the query string, where a ticket or an invite may be
    operation: str
    status: int
    ms: float
    player: str | None


class Observer:
    def __init__(self, app: Any, cors: Cors) -> None:
        self._app = app
        self._cors = cors
        self._logs_requests = logging.getLogger().isEnabledFor(logging.INFO)
        process = secrets.token_hex(4).encode()
        self._new_ids = (b"%s-%x" % (process, number) for number in itertools.count(1))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        began = time.perf_counter()
        headers = dict(scope["headers"])
        exchange = scope[EXCHANGE] = Exchange(headers, send)
        given = headers.get(b"x-request-id")
        request_id = given if given and _USABLE_ID(given) else next(self._new_ids)
        exchange.added.append((b"x-request-id", request_id))
        logs.request_id.set(request_id.decode())
        if origin := headers.get(b"origin"):
            exchange.added += self._cors.headers_for(origin)
        if b"%" in scope["raw_path"]:
            scope["path"] = _decoded_by_segment(scope["raw_path"])
        try:
            if scope["method"] == "OPTIONS" and b"access-control-request-method" in headers:
                exchange.operation = "preflight"
                await PREFLIGHT.send(exchange.send)
            else:
                await self._app(scope, receive, exchange.send)
                if exchange.stream:
                    scope["state"].clear()
                    await exchange.stream(exchange.send, receive)
        finally:
            # Or each request would be a cycle, and the collector would hold up moves to free them.
            del scope[EXCHANGE]
            # To the first byte of the reply, so that a stream does not count as a slow request.
            seconds = (exchange.answered_at or time.perf_counter()) - began
            metrics.request_seconds(exchange.operation, exchange.status).observe(seconds)
            if self._logs_requests:
                _log(scope, exchange, request_id.decode(), seconds)


def _decoded_by_segment(raw_path: bytes) -> str:
    """An encoded slash becomes U+FFFD. As a slash, it would make `a%2F` the address of `a`."""
    return "/".join(unquote(one).replace("/", "\ufffd") for one in raw_path.split(b"/"))


def _log(scope: Any, exchange: Exchange, request_id: str, seconds: float) -> None:
    line = _RequestLine(
        at=datetime.now(UTC),
        level="info",
        message="request",
        request_id=request_id,
        method=scope["method"],
        path=scope["path"][:200],
        operation=exchange.operation,
        status=exchange.status,
        ms=int(seconds * 100_000) / 100,
        player=exchange.player,
    )
    logs.write(line)
