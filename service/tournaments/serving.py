"""What the tournament routes share."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from domain.events.base import Actor
from domain.tournament.commands import Command
from service.http import Call, Page, PageQuery
from service.http.problems import invalid
from service.tournaments.store import Folded
from service.tournaments.tournaments import Beside
from service.tournaments.views import Views, people

T = TypeVar("T")

PATH = "/v1/tournaments/{tournament_id}"


def official(call: Call) -> Actor:
    return Actor("director", call.player.id)


def acting_for(call: Call, player: str) -> Actor:
    return Actor("player", player) if player == call.player.id else official(call)


async def submit(
    call: Call, tournament_id: str, command: Command, by: Actor, beside: Beside | None = None
) -> Views:
    """Once, however often the request is retried."""
    tournaments = call.node.tournaments
    folded = await tournaments.submit(tournament_id, command, by, beside, request=call.retry_id)
    return await views(call, folded)


async def views(call: Call, folded: Folded) -> Views:
    return Views(folded, await call.node.accounts.names(people(folded.state)))


async def latest(call: Call, tournament_id: str) -> Views:
    """The tournament with every result and ruling that had been acknowledged before the call."""
    return await views(call, await call.node.progress.follow(tournament_id))


async def require_players(call: Call, **fields: str | Iterable[str] | None) -> None:
    for field, given in fields.items():
        players = [given] if isinstance(given, str) else list(given or ())
        known = await call.node.accounts.names(players)
        if unknown := [player for player in players if player not in known]:
            raise invalid(field, f"no player has the id {unknown[0]}")


def page_of(
    query: PageQuery, items: Iterable[T], position: Callable[[T], tuple[int, int]]
) -> Page[T]:
    """`items` come in order of `position`."""
    after = query.position(tuple[int, int]) or (0, 0)
    later = (item for item in items if position(item) > after)
    return query.page(list(islice(later, query.limit + 1)), position)
