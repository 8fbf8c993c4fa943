"""The floor for streams: bare Litestar sends what is posted to every reader. Nothing is stored."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from litestar import Litestar, Request, get, post
from litestar.response import Stream

PING_SECONDS = 15  # as the service does by default

readers: set[asyncio.Queue[bytes]] = set()


async def frames() -> AsyncIterator[bytes]:
    readers.add(queue := asyncio.Queue[bytes]())
    try:
        yield b": ping\n\n"
        while True:
            yield await queue.get()
    finally:
        readers.remove(queue)


@get("/stream")
async def stream() -> Stream:
    return Stream(frames(), media_type="text/event-stream")


@post("/frames")
async def publish(request: Request[Any, Any, Any]) -> str:
    frame = b"data: %s\n\n" % await request.body()
    for queue in readers:
        queue.put_nowait(frame)
    return "sent"


async def ping() -> None:
    while True:
        await asyncio.sleep(PING_SECONDS)
        for queue in readers:
            queue.put_nowait(b": ping\n\n")


async def start_pinging(app: Litestar) -> None:
    app.state.pinging = asyncio.create_task(ping())


app = Litestar([stream, publish], on_startup=[start_pinging])
