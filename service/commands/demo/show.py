"""Runs the demo, and says where to see what it made."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

import httpx
from rich.console import Console
from rich.progress import Progress

from service.commands.demo.client import ApiError, Client, at_random
from service.commands.demo.events import (
    DUPLICATE,
    SWISS,
    Careless,
    comment,
    run_event,
    settle_revoke,
)
from service.commands.demo.games import SAMPLES, sample_game
from service.features.accounts.players import NewPlayer

PLAYERS, SEATS = 16, 4
GAMES = len(SAMPLES) + (DUPLICATE["rounds"] + SWISS["rounds"]) * PLAYERS // SEATS


class DemoError(Exception):
    pass


async def run_demo(url: str, make_organizer: Callable[[], Awaitable[NewPlayer]]) -> None:
    async with httpx.AsyncClient(base_url=url, timeout=60) as http:
        try:
            await Client(http).get("/health")
            made = await make_organizer()
            organizer = await _if_known(Client(http, made.id, made.name, made.token))
            host = organizer or Client(http)
            players = [await host.register(f"Demo {number + 1}") for number in range(PLAYERS)]
            with Progress(transient=True, console=Console(soft_wrap=True)) as progress:
                show = _Show(url.rstrip("/"), players, progress)
                await show.games()
                if organizer is None:
                    raise DemoError(
                        "The tournaments need an organiser, and the server does not know the one "
                        "just made. Give the demo the same --data-dir or --database-url as the "
                        "server."
                    )
                await show.tournaments(organizer)
        except httpx.TransportError as error:
            raise DemoError(
                f"No server answers at {url} ({str(error) or 'timed out'}). Start one with "
                "`triomphe serve`, or give its address with --url."
            ) from None
        except ApiError as error:
            raise DemoError(str(error)) from None


async def _if_known(account: Client) -> Client | None:
    try:
        await account.get("/v1/me")
    except ApiError as error:
        if error.code != "unauthenticated":
            raise
        return None
    return account


class _Show:
    def __init__(self, site: str, players: list[Client], progress: Progress) -> None:
        self._site = site
        self._players = players
        self._console = progress.console
        self._game_over = partial(progress.advance, progress.add_task("Playing", total=GAMES))
        self._luck = Random()

    async def games(self) -> None:
        samples = (sample_game(self._players[:SEATS], ruleset, self._luck) for ruleset in SAMPLES)
        for game in await asyncio.gather(*samples):
            scores = ", ".join(map(str, game["result"]["scores"]))
            self._say(f"A game of {game['ruleset']}: {scores}", f"/games/{game['id']}")
            self._game_over()

    async def tournaments(self, organizer: Client) -> None:
        players, careless = self._players, Careless(self._luck)
        duplicate = await run_event(organizer, DUPLICATE, players, careless, self._game_over)
        revoke = careless.revoke
        reason = await settle_revoke(organizer, players, revoke)
        await self._say_winners(organizer, DUPLICATE["name"], duplicate)
        disputed = f"/games/{revoke['id']}?at={revoke['seq'] + 1}"
        self._say(f"A disputed hand, upheld. {reason}", disputed)
        await comment(organizer, duplicate)
        self._say("Its broadcast, with notes", f"/tournaments/{duplicate}?view=broadcast")

        swiss = await run_event(organizer, SWISS, players, at_random(self._luck), self._game_over)
        await self._say_winners(organizer, SWISS["name"], swiss)
        self._say("The API", "/docs")

    async def _say_winners(self, reader: Client, name: str, tournament: str) -> None:
        lines = (await reader.get(f"/v1/tournaments/{tournament}/standings"))["items"]
        winners = (line["players"] for line in lines if line["rank"] == 1)
        named = ", level with ".join(" and ".join(p["name"] for p in one) for one in winners)
        self._say(f"{name}: won by {named}", f"/tournaments/{tournament}")

    def _say(self, what: str, where: str) -> None:
        self._console.print(f"{what}\n  {self._site}{where}", markup=False, highlight=False)
