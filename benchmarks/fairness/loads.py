"""The ways in which one account loads a server. Each is under way for the length of its block."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from benchmarks.fairness.connection import Connection
from benchmarks.fairness.world import World
from benchmarks.load import request
from benchmarks.servers import patiently
from tests.harness import BOT, ME, Client

PAUSE_WHEN_REFUSED = 0.05
STREAMS = 100


class Endpoint(NamedTuple):
    """As the OpenAPI file has it."""

    method: str
    path: str
    is_paged: bool


@dataclass
class Stage:
    world: World
    endpoint: Endpoint
    begin: Callable[[], object]
    """Starts the measuring, once the preparations are over."""
    waits: dict[str, float] = field(default_factory=dict)
    """Seconds that another account waited for something, besides its moves."""


Load = Callable[[Stage], AbstractAsyncContextManager[None]]


@dataclass(frozen=True)
class Flood:
    """Connections that ask again as soon as they are answered.

    The ids in the path are the world's largest, and a page is the longest there is.
    """

    query: str = ""
    """`{at}` is any event of the long game, `{deal}` any of its deals, and `{seat}` any seat."""
    connections: int = 8
    body: object = None
    by: str | None = None
    """One of the world's accounts, in place of a new one."""
    game: str = "long_game"

    def __str__(self) -> str:
        return f"{self.connections} x ?{self.query}" if self.query else f"{self.connections} x"

    @asynccontextmanager
    async def __call__(self, stage: Stage) -> AsyncIterator[None]:
        world, (method, path, is_paged) = stage.world, stage.endpoint
        target = f"{path}?{'&'.join(filter(None, ['limit=1000' * is_paged, self.query]))}"
        ids = await asyncio.to_thread(_largest, world, target, self.game)
        sender = await asyncio.to_thread(
            lambda: getattr(world, self.by) if self.by else world.newcomer()
        )
        dice, statuses, events = Random(0), Counter[int](), world.long_game["seq"]
        deals = world.long_game["deal"]["number"]

        async def ask_on() -> None:
            async with Connection(world.server.port) as connection:
                while True:
                    filled = target.format(
                        **ids,
                        at=dice.randint(1, events),
                        seat=dice.randrange(4),
                        deal=dice.randint(1, deals),
                    )
                    _, _, rest = request(filled, self.body, sender.headers).partition(b" ")
                    try:
                        status = await connection.ask(b"%s %s" % (method.encode(), rest))
                    except asyncio.CancelledError:
                        statuses[200] += connection.bytes_read > 0 and not statuses  # a stream
                        raise
                    statuses[status] += 1
                    if status == 429:
                        await asyncio.sleep(PAUSE_WHEN_REFUSED)

        stage.begin()
        async with _running(*[ask_on] * self.connections):
            yield
        assert set(statuses) <= {200, 201, 401, 409, 429}, statuses


def _largest(world: World, target: str, game: str) -> dict[str, str]:
    makers: dict[str, Callable[[], str]] = {
        "game_id": lambda: getattr(world, game)["id"],
        "tournament_id": lambda: world.tournament.rpartition("/")[2],
        "player_id": lambda: world.importer.id,
        "seq": lambda: world.disputed_game["dispute"],
        "other_id": lambda: world.holder.id,
        "ruleset": lambda: "trumps-individual",
    }
    return {name: make() for name, make in makers.items() if f"{{{name}}}" in target}


@asynccontextmanager
async def _running(*works: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    tasks = [asyncio.ensure_future(work()) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


def _asking(world: World, asker: Client, *paths: str) -> AbstractAsyncContextManager[None]:
    def asker_of(path: str) -> Callable[[], Awaitable[None]]:
        async def ask() -> None:
            async with Connection(world.server.port) as connection:
                assert await connection.ask(request(path, headers=asker.headers)) == 200

        return ask

    return _running(*map(asker_of, paths))


async def _seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    began = time.perf_counter()
    await asyncio.to_thread(work, *arguments, **options)
    return time.perf_counter() - began


@asynccontextmanager
async def streams_on_499_games(stage: Stage) -> AsyncIterator[None]:
    holder = await asyncio.to_thread(lambda: stage.world.holder)
    stage.begin()
    async with _asking(stage.world, holder, *["/v1/me/stream"] * STREAMS):
        yield


@asynccontextmanager
async def a_megabyte_beside_streams(stage: Stage) -> AsyncIterator[None]:
    world = stage.world
    world.importer = importer = await asyncio.to_thread(world.newcomer)
    stage.begin()
    async with _asking(world, importer, *["/v1/me/stream"] * STREAMS):
        await asyncio.to_thread(world.import_a_megabyte, importer)
        yield


@asynccontextmanager
async def a_full_field_is_entered(stage: Stage) -> AsyncIterator[None]:
    tournament = await asyncio.to_thread(stage.world.new_tournament)
    stage.begin()
    await asyncio.to_thread(stage.world.enter_a_field, tournament)
    yield


@asynccontextmanager
async def a_full_field_plays_a_round(stage: Stage) -> AsyncIterator[None]:
    world = stage.world
    world.tournament = tournament = await asyncio.to_thread(world.new_tournament)
    await asyncio.to_thread(world.enter_a_field, tournament)
    stage.begin()
    start = f"{tournament}/start"
    await asyncio.to_thread(patiently, world.organizer.post, start, json={}, timeout=120)
    await asyncio.to_thread(world.end_the_round, tournament)
    yield


@asynccontextmanager
async def a_field_of_1024_reads(stage: Stage) -> AsyncIterator[None]:
    """Each sends one request, over two seconds, with a token of one of 32 accounts."""
    world = stage.world
    path = await asyncio.to_thread(lambda: f"{world.tournament}/standings")
    readers = [await asyncio.to_thread(world.newcomer) for _ in range(32)]

    async def read(number: int) -> None:
        await asyncio.sleep(number / 512)
        async with Connection(world.server.port) as connection:
            assert await connection.ask(request(path, headers=readers[number % 32].headers)) == 200

    stage.begin()
    await asyncio.gather(*map(read, range(1024)))
    yield


@asynccontextmanager
async def previews_of_a_late_claim(stage: Stage) -> AsyncIterator[None]:
    claim = await asyncio.to_thread(lambda: stage.world.disputed_game["claim"])
    remedy = {"type": "settle_claim", "claim": claim, "tricks": 13}
    body = {"verdict": "upheld", "reason": "The claim was false.", "remedy": remedy}
    async with Flood("preview=true", body=body, by="admin", game="disputed_game")(stage):
        yield


@asynccontextmanager
async def three_full_of_claims(stage: Stage) -> AsyncIterator[None]:
    world = stage.world
    claimer, other = world.newcomer(), world.newcomer()
    games = [await asyncio.to_thread(world.game_of_claims, claimer, 10) for _ in range(3)]
    small = other.create("trumps", seats=[ME] * 4)["id"]
    other.act(small, {"type": "resign"})
    stage.begin()
    async with _asking(world, claimer, *(f"/v1/games/{game}/audit" for game in games)):
        yield
        path = f"/v1/games/{small}/audit"
        stage.waits["another's small audit"] = await _seconds(
            patiently, other.get, path, timeout=99
        )


@asynccontextmanager
async def five_hundred_bot_games(stage: Stage) -> AsyncIterator[None]:
    maker, other = stage.world.newcomer(), stage.world.newcomer()

    def start_all() -> None:
        for _ in range(500):
            patiently(maker.try_create, "trumps", options={"hands": 2}, seats=[BOT] * 4)

    def watch_one() -> None:
        game = other.create("trumps", options={"hands": 1}, seats=[BOT] * 4)["id"]
        other.get(f"/v1/games/{game}/stream", timeout=99)

    stage.begin()
    await asyncio.to_thread(start_all)
    stage.waits["another's bot game, to its end"] = await _seconds(watch_one)
    yield
