"""The client that blocks. `asynchronous.py` is its twin, so change them together."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Self

import httpx

from triomphe.client import protocol
from triomphe.client.operations import Operations
from triomphe.client.paging import Fetch, Steps
from triomphe.client.protocol import FOR_EVER, TABLE_MOVED_ON, Request, Tries
from triomphe.errors import Refused
from triomphe.types import Bot, Json


class Client(Operations[Json, Iterator[Json], bytes]):
    """Acts as the holder of `token`, or as a visitor. Threads may share it.

    A request that gets no answer, a 429 or a 5xx is tried again for `patience` seconds. Then, as
    for any refusal, it raises `Refused`. A stream, once open, is reopened for as long as it takes.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self.token = token
        self._patience = patience
        self._http = httpx.Client(base_url=url, limits=httpx.Limits(max_connections=None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """A stream or a `run` in another thread ends when it next hears from the server."""
        self._http.close()

    def play(self, game: str, bot: Bot) -> Json:
        """Plays your seats until the game ends, and gives the last view.

        If matchmaking moves you to another table, it plays there, and the view is that game's.
        """
        view = self._one(protocol.look(game))
        while "moved_to" in view or not protocol.has_ended(view):
            if "moved_to" in view:
                game = view["moved_to"]
                view = self._one(protocol.look(game))
            elif view["legal"] or protocol.come_back_action(view):
                move = protocol.move(view, protocol.come_back_action(view) or bot(view))
                reply = self._unless_late(move, self._patience)
                view = reply["view"] if reply else self._one(protocol.look(game))
            else:
                view = self._one(protocol.look(game, after=view["seq"]))
        return view

    def run(
        self, bot: Bot, *, take_seats: bool = True, until: Callable[[Json], bool] | None = None
    ) -> None:
        """Plays all your games, a turn of each at a time, and takes the seats reserved for you.

        It goes on until it is interrupted, or until `until` holds for news of a game.
        """
        for news in self.stream_my_games():
            if news["type"] == "seat_reserved" and take_seats:
                with suppress(Refused):
                    self._send(protocol.sit(news["game"]), protocol.SITTING_SECONDS)
            view = news["view"] if news["type"] == "your_turn" else None
            if view and protocol.come_back_action(view):
                view = self._back_at(news["game"])
            while view and protocol.is_same_turn(news["view"], view):
                view = self._unless_late(protocol.move(view, bot(view)), FOR_EVER).get("view")
            if until and until(news):
                return

    def _back_at(self, game: str) -> Json | None:
        """Each turn that was missed is still announced, so the seat may be back already."""
        view = self._unless_late(protocol.look(game), FOR_EVER)
        if back := protocol.come_back_action(view):
            return self._unless_late(protocol.move(view, back), FOR_EVER).get("view")
        return view

    def _unless_late(self, request: Request, patience: float) -> Json:
        try:
            return protocol.json_of(self._send(request, patience))
        except Refused as refusal:
            if refusal.code not in TABLE_MOVED_ON:
                raise
            return {}

    def _one(self, request: Request) -> Json:
        return protocol.json_of(self._send(request, self._patience))

    def _registering(self, request: Request) -> Json:
        account = self._one(request)
        self.token = self.token or account["token"]
        return account

    def _signing_in(self, request: Request) -> Json:
        session = self._one(request)
        self.token = session["token"]
        return session

    def _file(self, request: Request, *, may_be_page: bool = False) -> bytes:
        return protocol.file_of(self._send(request, self._patience), may_be_page=may_be_page)

    def _items(self, steps: Steps) -> Iterator[Json]:
        for step in steps:
            if isinstance(step, Fetch):
                patience = FOR_EVER if step.for_ever else self._patience
                step.page = protocol.json_of(self._send(step.request, patience))
            else:
                yield step

    def _stream(self, request: Request) -> Iterator[Json]:
        patience, idle = self._patience, 0
        while not self._http.is_closed:
            with closing(self._send(request, patience, stream=True)) as reply:
                if reply.status_code == httpx.codes.NO_CONTENT:
                    return
                with suppress(httpx.TransportError):
                    for frame in protocol.events_of(reply).iter_sse():
                        if frame.data:
                            event, idle = frame.json(), 0
                            request = protocol.resuming(request, event) if frame.id else request
                            yield event
            time.sleep(protocol.backoff(idle))
            patience, idle = FOR_EVER, idle + 1

    def _send(self, request: Request, patience: float, *, stream: bool = False) -> httpx.Response:
        # A key belongs to a player, so a sign-in meanwhile must not change who tries again.
        tries, token = Tries(patience), self.token
        while True:
            try:
                reply = self._http.send(request.build(self._http, token), stream=stream)
                if tries.succeeded(reply):
                    return reply
                reply.read()
                pause = tries.pause_after(reply)
            except httpx.TransportError as failure:
                pause = tries.pause_after(failure)
            time.sleep(pause)
