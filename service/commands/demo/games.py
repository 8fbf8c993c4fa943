"""One game each of three very different rulesets."""

from collections.abc import Sequence
from random import Random

from service.commands.demo.client import Client, Json, at_random, play

SAMPLES: dict[str, Json] = {"trumps": {}, "trix": {"kingdoms": 1}, "triomphe": {}}


async def sample_game(players: Sequence[Client], ruleset: str, luck: Random) -> Json:
    host, *guests = players
    game = await host.post("/v1/games", ruleset=ruleset, options=SAMPLES[ruleset], rated=False)
    for guest in guests:
        await guest.post(f"/v1/games/{game['id']}/seats")
    return await play(game["id"], players, at_random(luck))
