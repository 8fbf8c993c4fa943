"""A client that does as docs/clients.md says: it retries under one key, and resumes its streams."""

import time
import uuid
from contextlib import suppress

import httpx

from tests.faults.ledger import UNAVAILABLE
from tests.harness import Client
from tests.harness.client import read_frames

REPLY_SECONDS = 10
PATIENCE_SECONDS = 180
PAUSE_SECONDS = 0.05  # less than Retry-After asks, to be there at the moment of recovery


class Violation(Exception):
    """The service did what it promises not to."""


class Refused(Violation):
    """It is no violation if the database was made to forget what the request relied on."""

    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class Line:
    """For one thread. Every attempt goes to a node drawn at random."""

    def __init__(self, urls, dice, ledger):
        self._nodes = [Client.connect(url).http for url in urls]
        self._dice = dice
        self._ledger = ledger

    def call(self, player, method, path, *, may_conflict=False, **options):
        """The body of the reply, or None for a 409 that is allowed."""
        key = str(uuid.uuid4()) if method == "POST" else None
        attempts = self._attempts(path)
        while True:
            client = Client(next(attempts), player.account)
            try:
                reply = client.request(method, path, key=key, timeout=REPLY_SECONDS, **options)
            except httpx.TransportError:
                self._ledger.count("retries after a lost connection")
                continue
            if reply.status_code == 409 and may_conflict:
                return None
            if self._is_served(reply):
                return reply.json()

    def follow(self, reader, game, kind="games"):
        """Notes every event that the game's stream gives, until it says that there are no more."""
        path = f"/v1/{kind}/{game.id}/stream"
        while not game.given_up:
            for node in self._attempts(path):
                last = game.streamed[-1] if game.streamed else None
                resume = {"Last-Event-ID": str(last["seq"])} if last else {}
                query = {"after_hash": last["hash"]} if last else {}
                try:
                    with node.stream(
                        "GET", path, headers=reader.headers | resume, params=query
                    ) as reply:
                        if reply.status_code == 204:
                            return
                        if self._ledger.losses and reply.status_code in (404, 409):
                            self._ledger.count("streams told of a loss")
                            game.streamed.clear()
                            if reply.status_code != 409:
                                return
                            break
                        if self._is_served(reply):
                            self._ledger.count("streams resumed", bool(resume))
                            self._read(reply, game)
                            break
                except httpx.TransportError:
                    continue

    def close(self):
        for node in self._nodes:
            node.close()

    def _read(self, reply, game):
        with suppress(httpx.TransportError):
            for frame in read_frames(reply.iter_lines(), pings=True):
                if game.given_up:
                    return
                if frame.data:
                    game.streamed.append(frame.data)

    def _attempts(self, path):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            yield self._dice.choice(self._nodes)
            time.sleep(PAUSE_SECONDS)
        raise Violation(f"no service: {path} went unanswered for {PATIENCE_SECONDS} s")

    def _is_served(self, reply):
        if reply.status_code == 503:
            self._ledger.count(UNAVAILABLE)
        elif not reply.is_success:
            request = f"{reply.request.method} {reply.url.path}"
            raise Refused(
                reply.status_code, f"wrong refusal: {request} got {reply.read().decode()}"
            )
        return reply.is_success
