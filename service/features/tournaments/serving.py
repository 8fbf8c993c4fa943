"""What the tournament routes share."""

from collections.abc import Callable, Iterable
from itertools import islice

from domain.events.base import Actor
from domain.tournament.commands import Command
from domain.tournament.state import Tournament
from service.features.accounts.accounts import Accounts
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import CACHED_TOURNAMENTS, OwnRows, Tournaments
from service.features.tournaments.views import TournamentViews, people
from service.http import Call, Page, PageQuery
from service.runtime.caches import Cache, Caches
from service.runtime.errors import invalid

PATH = "/v1/tournaments/{tournament_id}"


def official(call: Call) -> Actor:
    return Actor("director", call.player.id)


def acting_for(call: Call, player: str) -> Actor:
    return Actor("player", player) if player == call.player.id else official(call)


async def submit(
    call: Call,
    tournament_id: str,
    command: Command | Callable[[Tournament], Command],
    by: Actor,
    own_rows: OwnRows | None = None,
) -> TournamentViews:
    """Once, however often the request is retried."""
    tournaments = call.use(Tournaments)
    loaded = await tournaments.submit(tournament_id, command, by, own_rows, request=call.retry_id)
    return await views(call, loaded)


async def views(call: Call, loaded: LoadedTournament) -> TournamentViews:
    """A whole field asks at once, so the names are gathered once for all of them."""
    accounts = call.use(Accounts)
    now = loaded.head.hash, loaded.name, accounts.names_as_of
    kept: Cache[str, tuple[object, TournamentViews]] = call.use(Caches).of_objects(
        "tournament_views", CACHED_TOURNAMENTS, bytes_each=10_000
    )
    as_of, shown = kept.get(loaded.state.id) or (None, None)
    if shown is None or as_of != now:
        shown = TournamentViews(loaded, await accounts.names(people(loaded.state)))
        kept[loaded.state.id] = now, shown
    return shown


async def latest(call: Call, tournament_id: str) -> TournamentViews:
    """The tournament with every result and ruling that had been acknowledged before the call."""
    return await views(call, await call.use(TournamentRunner).follow(tournament_id))


async def require_players(call: Call, **fields: str | Iterable[str] | None) -> None:
    for field, given in fields.items():
        players = [given] if isinstance(given, str) else list(given or ())
        known = await call.use(Accounts).players_among(players)
        if unknown := [player for player in players if player not in known]:
            raise invalid(field, f"no player has the id {unknown[0]}")


def page_of[T](
    query: PageQuery, items: Iterable[T], position: Callable[[T], tuple[int, int]]
) -> Page[T]:
    """`items` come in order of `position`."""
    after = query.position(tuple[int, int]) or (0, 0)
    later = (item for item in items if position(item) > after)
    return query.page(list(islice(later, query.limit + 1)), position)
