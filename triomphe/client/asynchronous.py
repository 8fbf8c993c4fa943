"""The client for asyncio. `blocking.py` is its twin, so change them together."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from typing import Any, Self

import httpx

from triomphe.client import protocol
from triomphe.client.operations import Operations
from triomphe.client.paging import Fetch, Steps
from triomphe.client.protocol import FOR_EVER, TABLE_MOVED_ON, Request, Tries
from triomphe.errors import Refused
from triomphe.types import Json

type AnyBot = Callable[[Json], Json | Awaitable[Json]]
type Items = AsyncGenerator[Json]


class AsyncClient(Operations[Coroutine[Any, Any, Json], Items, Coroutine[Any, Any, bytes]]):
    """`Client`, with its methods awaited and its iterators asynchronous. A bot may be `async`."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self.token = token
        self._patience = patience
        self._http = httpx.AsyncClient(base_url=url, limits=httpx.Limits(max_connections=None))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def play(self, game: str, bot: AnyBot) -> Json:
        """Plays your seats until the game ends, and gives the last view.

        If matchmaking moves you to another table, it plays there, and the view is that game's.
        """
        view = await self._one(protocol.look(game))
        while "moved_to" in view or not protocol.has_ended(view):
            if "moved_to" in view:
                game = view["moved_to"]
                view = await self._one(protocol.look(game))
            elif view["legal"] or protocol.come_back_action(view):
                move = protocol.move(view, await _choice(bot, view))
                reply = await self._unless_late(move, self._patience)
                view = reply["view"] if reply else await self._one(protocol.look(game))
            else:
                view = await self._one(protocol.look(game, after=view["seq"]))
        return view

    async def run(
        self, bot: AnyBot, *, take_seats: bool = True, until: Callable[[Json], bool] | None = None
    ) -> None:
        """Plays all your games, a turn of each at a time, and takes the seats reserved for you.

        It goes on until it is cancelled, or until `until` holds for news of a game.
        """
        async for news in self.stream_my_games():
            if news["type"] == "seat_reserved" and take_seats:
                with suppress(Refused):
                    await self._send(protocol.sit(news["game"]), protocol.SITTING_SECONDS)
            view = news["view"] if news["type"] == "your_turn" else None
            if view and protocol.come_back_action(view):
                view = await self._back_at(news["game"])
            while view and protocol.is_same_turn(news["view"], view):
                move = protocol.move(view, await _choice(bot, view))
                view = (await self._unless_late(move, FOR_EVER)).get("view")
            if until and until(news):
                return

    async def _back_at(self, game: str) -> Json | None:
        """Each turn that was missed is still announced, so the seat may be back already."""
        view = await self._unless_late(protocol.look(game), FOR_EVER)
        if back := protocol.come_back_action(view):
            return (await self._unless_late(protocol.move(view, back), FOR_EVER)).get("view")
        return view

    async def _unless_late(self, request: Request, patience: float) -> Json:
        try:
            return protocol.json_of(await self._send(request, patience))
        except Refused as refusal:
            if refusal.code not in TABLE_MOVED_ON:
                raise
            return {}

    async def _one(self, request: Request) -> Json:
        return protocol.json_of(await self._send(request, self._patience))

    async def _registering(self, request: Request) -> Json:
        account = await self._one(request)
        self.token = self.token or account["token"]
        return account

    async def _signing_in(self, request: Request) -> Json:
        session = await self._one(request)
        self.token = session["token"]
        return session

    async def _file(self, request: Request, *, may_be_page: bool = False) -> bytes:
        return protocol.file_of(await self._send(request, self._patience), may_be_page=may_be_page)

    async def _items(self, steps: Steps) -> Items:
        for step in steps:
            if isinstance(step, Fetch):
                patience = FOR_EVER if step.for_ever else self._patience
                step.page = protocol.json_of(await self._send(step.request, patience))
            else:
                yield step

    async def _stream(self, request: Request) -> Items:
        patience, idle = self._patience, 0
        while not self._http.is_closed:
            async with aclosing(await self._send(request, patience, stream=True)) as reply:
                if reply.status_code == httpx.codes.NO_CONTENT:
                    return
                with suppress(httpx.TransportError):
                    async for frame in protocol.events_of(reply).aiter_sse():
                        if frame.data:
                            event, idle = frame.json(), 0
                            request = protocol.resuming(request, event) if frame.id else request
                            yield event
            await asyncio.sleep(protocol.backoff(idle))
            patience, idle = FOR_EVER, idle + 1

    async def _send(
        self, request: Request, patience: float, *, stream: bool = False
    ) -> httpx.Response:
        # A key belongs to a player, so a sign-in meanwhile must not change who tries again.
        tries, token = Tries(patience), self.token
        while True:
            try:
                reply = await self._http.send(request.build(self._http, token), stream=stream)
                if tries.succeeded(reply):
                    return reply
                await reply.aread()
                pause = tries.pause_after(reply)
            except httpx.TransportError as failure:
                pause = tries.pause_after(failure)
            await asyncio.sleep(pause)


async def _choice(bot: AnyBot, view: Json) -> Json:
    action = protocol.come_back_action(view) or bot(view)
    return await action if inspect.isawaitable(action) else action
