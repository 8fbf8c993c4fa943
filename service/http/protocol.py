"""uvicorn's HTTP/1.1 protocol, mended where it would fail a client, and slimmed for a crowd."""

import asyncio
import logging
from contextvars import Context
from functools import cached_property
from typing import Any

import httptools
import msgspec
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from service.http.replies import Headers
from service.runtime import open_files
from service.runtime.errors import MEDIA_TYPE, Problem

CONNECTION = "triomphe.connection"  # its key in a request's `state`
MAX_HEAD_BYTES = 64 * 1024

_TOO_LONG = f"Keep the address and the headers to {MAX_HEAD_BYTES:,} bytes."
_NOT_HTTP = "That is not valid HTTP/1.1. Percent-encode the path and the query."

# A stream that is cut off is left unfinished on purpose, so that is no error.
logging.getLogger("uvicorn.error").addFilter(
    lambda record: "without completing response" not in str(record.msg)
)


class _Pipeline(list[Any]):
    """Nearly always empty, and an empty deque takes 760 bytes."""

    __slots__ = ()

    def appendleft(self, request: object) -> None:
        self.insert(0, request)


class _FlowControl(FlowControl):
    """Its Event, which holds a deque too, is made only once writing has to wait."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__(transport)
        del self._is_writable_event

    @cached_property
    def _is_writable_event(self) -> asyncio.Event:  # type: ignore[override]
        return asyncio.Event()


class Protocol(HttpToolsProtocol):
    # With more than 30 other attributes, each connection would need a dict of 1.5 kB.
    __slots__ = ("_head_bytes", "_may_be_too_long", "url")

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_bytes = 0
        self.flow, self.pipeline = _FlowControl(transport), _Pipeline()  # type: ignore[assignment]
        self.app_state = {**self.app_state, CONNECTION: self}
        open_files.note_opened(transport.get_extra_info("socket").fileno())

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.app_state = {}
        if self.scope:  # a cycle, which only a full collection would free
            self.scope["state"].pop(CONNECTION, None)

    def send_at_once(self, scope: object, status: int, headers: Headers, body: bytes) -> bool:
        """A whole reply in one write, where ASGI's two messages would take two system calls.

        It sends nothing, and says False, if anything about the connection is out of the ordinary.
        """
        cycle = self.cycle
        is_usual = cycle.scope is scope and cycle.keep_alive and cycle.scope["method"] != "HEAD"
        if not is_usual or cycle.disconnected or self.flow.write_paused:
            return False
        lines = b"\r\n".join(map(b": ".join, cycle.default_headers + headers))
        self.transport.write(b"%b%b\r\n\r\n%b" % (STATUS_LINE[status], lines, body))
        cycle.response_started = cycle.response_complete = True
        cycle.message_event.set()
        cycle.on_response()
        return True

    def data_received(self, data: bytes | memoryview) -> None:
        self._unset_keepalive_if_required()
        self._may_be_too_long = self._head_bytes + len(data) > MAX_HEAD_BYTES
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(_TOO_LONG if self._head_is_too_long() else _NOT_HTTP)
        else:
            is_in_head = self.cycle is None or self.cycle.scope is not self.scope
            self._head_bytes = self._head_bytes + len(data) if is_in_head else 0
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse(_TOO_LONG)

    def on_headers_complete(self) -> None:
        """For a head that ends in the same read that takes it past the limit."""
        if self._head_is_too_long():
            raise ValueError(_TOO_LONG)  # which the parser reports as an error of its own
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        """An idle connection keeps nothing of its last request, which would be 4 kB."""
        Context().run(super().on_response_complete)  # its timer would hold the request's context
        cycle = self.cycle
        if cycle.response_complete and not cycle.more_body and cycle.scope is self.scope:
            self.cycle = self.scope = self.headers = None  # type: ignore[assignment]

    def _head_is_too_long(self) -> bool:
        if not (self._may_be_too_long and self.scope):
            return False
        lines = sum(len(name) + len(value) + len(b": \r\n") for name, value in self.headers)
        return len(self.url) + lines > MAX_HEAD_BYTES

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave any request for an upgrade to `_decline_upgrade`."""
        return True

    def _decline_upgrade(self, rest: bytes | memoryview) -> None:
        """Parses the request again without its offer, for the parser has skipped its body.

        Java's standard client offers HTTP/2 in this way with every request.
        """
        kept = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        if len(kept) == len(self.headers):
            self._refuse("This server is not a proxy.")
            return
        request_line = b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([request_line, *kept, b"", rest]))

    def _refuse(self, detail: str) -> None:
        body = msgspec.json.encode(Problem("invalid_request", detail).details())
        head = (
            "HTTP/1.1 400 Bad Request\r\nconnection: close\r\n"
            f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
