"""Runs the demo, and says where to see what it made."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random

import httpx
from rich.console import Console
from rich.progress import Progress

from service.accounts.accounts import NewPlayer
from service.demo.client import ApiError, Client, at_random
from service.demo.events import DUPLICATE, SWISS, Careless, run_event, settle_revoke
from service.demo.games import SAMPLES, sample_game

PLAYERS, SEATS = 16, 4
GAMES = len(SAMPLES) + (DUPLICATE["rounds"] + SWISS["rounds"]) * PLAYERS // SEATS


class DemoError(Exception):
    pass


async def run_demo(url: str, make_organizer: Callable[[], Awaitable[NewPlayer]]) -> None:
    async with httpx.AsyncClient(base_url=url, timeout=60) as http:
        try:
            await Client(http).get("/health")
            made = await make_organizer()
            organizer = Client(http, made.id, made.name, made.token)
            await organizer.get("/v1/me")
            with Progress(transient=True, console=Console(soft_wrap=True)) as progress:
                await _play_everything(organizer, url.rstrip("/"), progress)
        except httpx.TransportError as error:
            raise DemoError(
                f"No server answers at {url} ({error!r}). Start one with `triomphe serve`, "
                "or give its address with --url."
            ) from None
        except ApiError as error:
            if error.code != "unauthenticated":
                raise DemoError(str(error)) from None
            raise DemoError(
                f"The server at {url} does not know the organiser that the demo made. "
                "Give the demo the same --data-dir or --database-url as the server."
            ) from None


async def _play_everything(organizer: Client, site: str, progress: Progress) -> None:
    task, luck = progress.add_task("Playing", total=GAMES), Random()

    def advance() -> None:
        progress.advance(task)

    def say(what: str, where: str) -> None:
        progress.console.print(f"{what}\n  {site}{where}", markup=False, highlight=False)

    async def say_winners(name: str, tournament: str) -> None:
        lines = (await organizer.get(f"/v1/tournaments/{tournament}/standings"))["items"]
        winners = [p["name"] for line in lines if line["rank"] == 1 for p in line["players"]]
        say(f"{name}: won by {' and '.join(winners)}", f"/tournaments/{tournament}")

    players = [await organizer.register(f"Demo {number}") for number in range(1, PLAYERS + 1)]
    samples = (sample_game(players[:SEATS], ruleset, luck) for ruleset in SAMPLES)
    for game in await asyncio.gather(*samples):
        scores = ", ".join(map(str, game["result"]["scores"]))
        say(f"A game of {game['ruleset']}: {scores}", f"/games/{game['id']}")
        advance()

    careless = Careless(luck)
    duplicate = await run_event(organizer, DUPLICATE, players, careless, advance)
    revoke = careless.revoke
    reason = await settle_revoke(organizer, players, revoke)
    await say_winners(DUPLICATE["name"], duplicate)
    say(f"A disputed hand, upheld. {reason}", f"/games/{revoke['id']}?at={revoke['seq'] + 1}")

    swiss = await run_event(organizer, SWISS, players, at_random(luck), advance)
    await say_winners(SWISS["name"], swiss)
    say("The Trix leaderboard", "/leaderboards/trix")
    say("The API", "/docs")
