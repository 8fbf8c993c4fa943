"""The ASGI app: every feature's routes, around one node."""

import asyncio
import multiprocessing
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from litestar import Litestar
from litestar.exceptions import NotFoundException
from litestar.types import ASGIApp

from service.features.games.routes.playing import take_action
from service.features.site.missing import answer_wrong_address
from service.http.bypass import RouterBypass
from service.http.cors import Cors
from service.http.endpoint import answer_with_problem, handlers_for
from service.http.observer import Observer
from service.http.openapi.routes import reference_for
from service.node import FEATURES, open_node
from service.runtime import logs
from service.runtime.collector import collect_garbage
from service.runtime.errors import Problem
from service.settings import Settings

ROUTES = [route for feature in FEATURES for route in feature.routes]


def create_app(settings: Settings) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with open_node(settings) as node:
            app.state.node = node
            _on_shutdown_signal(node.stopping.set)
            _stop_with_the_supervisor()
            collecting = asyncio.create_task(collect_garbage())
            yield
            collecting.cancel()
        logs.flush()

    logs.configure(settings.log_level)
    app = Litestar(
        route_handlers=handlers_for([*ROUTES, *reference_for(ROUTES)]),
        lifespan=[lifespan],
        exception_handlers={
            Exception: answer_with_problem,
            NotFoundException: answer_wrong_address,
            Problem: answer_wrong_address,
        },
        openapi_config=None,
        logging_config=None,
    )
    return Observer(RouterBypass(app, take_action), Cors(settings.cors_origins))


def _on_shutdown_signal(callback: Callable[[], None]) -> None:
    """uvicorn tells an app of a shutdown only once every stream has ended, which is too late."""
    loop = asyncio.get_running_loop()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(uvicorns := handlers[signal.Signals(number)]):
            uvicorns(number, frame)

    for number in handlers:
        signal.signal(number, handle)


def _stop_with_the_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next one."""
    if supervisor := multiprocessing.parent_process():
        loop = asyncio.get_running_loop()

        def stop() -> None:
            loop.remove_reader(supervisor.sentinel)
            signal.raise_signal(signal.SIGTERM)

        loop.add_reader(supervisor.sentinel, stop)
