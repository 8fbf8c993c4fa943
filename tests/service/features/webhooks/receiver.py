"""A receiver of webhooks on loopback, which keeps what it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.harness import ok, wait_until

ALLOW_LOOPBACK = ("--webhooks-allow", "127.0.0.1/32")
SILENCE = 0


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def news(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Answers with `statuses` in turn, and goes on with the last."""

    request_queue_size = 512

    def __init__(self, *statuses, tls=None, retry_after=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.statuses = list(statuses or [204])
        self.retry_after = retry_after
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.calls = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def subscribe(self, player, *events, path="/hook", **more):
        body = {"url": self.url + path, "events": events, **more}
        return ok(player.post("/v1/me/webhooks", json=body))

    def heard(self, kind, path="/hook"):
        """The `data` of each call of that type."""
        news = [call.news for call in self.calls if call.path == path]
        return [one["data"] for one in news if one["type"] == kind]

    def wait_for(self, kind, path="/hook", seconds=10):
        wait_until(lambda: self.heard(kind, path), seconds)
        return self.heard(kind, path)[0]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = server.statuses.pop(0) if len(server.statuses) > 1 else server.statuses[0]
        server.calls.append(Received(self.path, dict(self.headers), body))
        if status == SILENCE:
            server.closing.wait()
            return
        server.may_answer.wait()
        self.send_response(status)
        if server.retry_after:
            self.send_header("Retry-After", server.retry_after)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
