"""Two tournaments, and a revoke that only comes to light after the first has finished."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from service.commands.demo.client import Choice, Client, Json, at_random, play

DUPLICATE: Json = {
    "name": "Demo duplicate pairs",
    "ruleset": "trumps",
    "options": {"enforcement": "table"},
    "format": "duplicate",
    "rounds": 2,
    "deals_per_round": 2,
    "broadcast": True,
}
SWISS: Json = {
    "name": "Demo Trix Swiss",
    "ruleset": "trix",
    "options": {"kingdoms": 1},
    "format": "swiss",
    "rounds": 2,
}
REVOKE_TRICKS = 2


@dataclass
class Careless:
    """Plays at random, but fails to follow suit once. At a real table nothing stops that."""

    luck: Random
    revoke: Json = field(default_factory=dict)

    def __call__(self, view: Json) -> Json:
        wrong: list[Json] = [action for action in view["may"] if action["type"] == "play"]
        if wrong and view["deal"]["trick"] and not self.revoke:
            self.revoke = view
            return self.luck.choice(wrong)
        return at_random(self.luck)(view)


async def run_event(
    organizer: Client,
    conditions: Json,
    players: Sequence[Client],
    choose: Choice,
    on_table: Callable[[], object],
) -> str:
    """From entries to final standings. Returns the tournament's id."""
    event = await organizer.post("/v1/tournaments", **conditions, rated=False, auto_advance=False)
    path = f"/v1/tournaments/{event['id']}"
    for number, player in enumerate(players):
        partner = players[number ^ 1].id if event["partnerships"] else None
        await player.post(f"{path}/entries", partner=partner)

    async def play_table(table: Json) -> None:
        seated = {seat["player"] for seat in table["seats"]}
        await play(table["game"], [player for player in players if player.id in seated], choose)
        on_table()

    for number in range(1, event["rounds"] + 1):
        await organizer.post(f"{path}/start" if number == 1 else f"{path}/rounds")
        tables = await organizer.get(f"{path}/tables?round={number}")
        await asyncio.gather(*map(play_table, tables["items"]))
    await organizer.post(f"{path}/finish")
    return str(event["id"])


async def settle_revoke(director: Client, players: Sequence[Client], revoke: Json) -> str:
    """An opponent disputes the card, and the director moves two tricks. Returns the reason."""
    path, number = f"/v1/games/{revoke['id']}", revoke["deal"]["number"]
    offender, seats = revoke["you"], revoke["seats"]
    opponent = next(p for p in players if p.id == seats[(offender + 1) % len(seats)]["player"])
    dispute = await opponent.post(
        f"{path}/disputes",
        event=revoke["seq"] + 1,
        statement="They did not follow suit here, and played that suit later.",
        private=False,
    )
    points = (await director.get(f"{path}/replay"))["deals"][number - 1]["points"]
    moved = min(REVOKE_TRICKS, points[offender])
    reason = f"The log shows a revoke. Tricks passed to the other side: {moved}."
    adjusted = [
        scored - moved if seat["side"] == seats[offender]["side"] else scored + moved
        for scored, seat in zip(points, seats, strict=True)
    ]
    await director.post(
        f"{path}/rulings",
        dispute=dispute["seq"],
        verdict="upheld",
        reason=reason,
        remedy={"type": "adjust_score", "deal": number, "points": adjusted},
    )
    return reason


async def comment(commentator: Client, tournament: str) -> None:
    """A note on the opening lead of each deal at the last round's first two tables."""
    broadcast = await commentator.get(f"/v1/tournaments/{tournament}/broadcast")
    for table in broadcast["tables"][:2]:
        path = f"/v1/games/{table['game']}"
        for deal in (await commentator.get(f"{path}/broadcast"))["deals"]:
            first = deal["tricks"][0]
            lead = first["plays"][0]
            fate = "wins the trick" if first["winner"] == lead["seat"] else "loses the trick"
            text = f"The opening lead {fate}. See whether the other tables chose the same card."
            await commentator.post(f"{path}/notes", at=lead["seq"], text=text)
