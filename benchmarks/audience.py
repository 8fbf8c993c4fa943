"""What goes on around a crowd of players: a receiver of webhooks, and a broadcast with viewers.

It has a process of its own, so that it does not hold up the one that times the moves.
"""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from tests.harness import Client, Server, ok
from tests.service.features.tournaments.organising import DUPLICATE, Event
from tests.service.features.webhooks.receiver import Receiver

VIEWERS, PLAYERS, DEALS = 60, 8, 24
ASK_SECONDS = 3  # as the broadcast's page does
ASKS_A_DEAL = 5


@contextmanager
def audience(server: Server) -> Iterator[str]:
    """Gives the address for webhooks."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    club = _Club(server.url, server.add_player("organizer").account)
    process = spawning.Process(target=_attend, args=(club, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        yield ours.recv()
        assert process.is_alive(), "the audience failed"
    finally:
        process.kill()


class _Club:
    """As much of a `Server` as an `Event` needs."""

    def __init__(self, url: str, organizer: dict[str, Any]) -> None:
        self._url, self._organizer = url, organizer

    @property
    def api(self) -> Client:
        return Client.connect(self._url)

    def add_player(self, _: str) -> Client:
        return Client(self.api.http, self._organizer)


def _attend(club: _Club, parent: Connection) -> None:
    api = club.api
    players = [api.register() for _ in range(PLAYERS)]
    with Receiver() as receiver:
        parent.send(receiver.url)
        while True:
            conditions = {"deals_per_round": DEALS, "broadcast": True, "turn_seconds": None}
            event = Event(club, **DUPLICATE | conditions)
            for player in players:
                event.enter(player)
            _broadcast(event.start())


def _broadcast(event: Event) -> None:
    tables, seen = event.tables(), [0] * VIEWERS
    for _ in range(DEALS):
        for table in tables:
            event.take_all_tricks(table)
        for viewer in [*range(VIEWERS)] * ASKS_A_DEAL:
            time.sleep(ASK_SECONDS / VIEWERS)
            table = ok(event.api.get(f"{event.path}/broadcast"))["tables"][viewer % len(tables)]
            if table["seq"] > seen[viewer]:
                playback = f"/v1/games/{table['game']}/broadcast/playback"
                ok(event.api.get(playback, params={"after": seen[viewer]}))
                seen[viewer] = table["seq"]
