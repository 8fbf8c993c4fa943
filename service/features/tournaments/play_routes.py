from functools import partial

from msgspec import json

from domain.game.commands import Forfeit, MoveForfeit
from domain.state.results import Official, is_void
from domain.tournament import commands, keys
from domain.tournament.state import Tournament
from service.access import tournaments as policy
from service.access.tournaments import AtTournament
from service.features.games.games import Games
from service.features.games.routes.common import retry_key
from service.features.tournaments import examples
from service.features.tournaments.access import (
    ITS_ORGANIZER,
    TABLE_OFFICIALS,
    TOURNAMENT_READERS,
    read_tournament,
)
from service.features.tournaments.requests import (
    ForfeitRequest,
    InvitePageQuery,
    Substitution,
    TableQuery,
)
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.serving import (
    PATH,
    latest,
    official,
    page_of,
    require_players,
    submit,
)
from service.features.tournaments.shapes import TournamentRound, TournamentTable, TournamentView
from service.http import Call, Page, Rule, route
from service.runtime.clock import now_ms
from service.runtime.errors import invalid
from service.runtime.shares import sliced

_NOT_NOW = ("game_over", "illegal_action")


@route(
    "POST",
    f"{PATH}/start",
    access=ITS_ORGANIZER,
    scope="organize",
    backends="too",
    errors=_NOT_NOW,
    example=examples.TOURNAMENT,
)
async def start_tournament(call: Call, tournament_id: str, allowed: AtTournament) -> TournamentView:
    """Start a tournament.

    For its organiser. Closes entries, makes the draw and opens round 1. Players are seated at
    once, and hear of it on their account streams.
    """
    start = commands.Start(keys.round_key(allowed.secret, 0))
    return (await submit(call, tournament_id, start, official(call))).tournament()


@route(
    "POST",
    f"{PATH}/rounds",
    access=ITS_ORGANIZER,
    status=201,
    scope="organize",
    backends="too",
    errors=_NOT_NOW,
    example=examples.ROUND,
)
async def open_round(call: Call, tournament_id: str) -> TournamentRound:
    """Open the next round.

    For the organiser, once every table has finished. Its tables are made together or not at all.
    With `auto_advance` this only cuts the break short.
    """
    await call.use(TournamentRunner).follow(tournament_id)
    shown = await submit(call, tournament_id, commands.OpenRound(), official(call))
    return shown.round(shown.state.rounds[-1])


@route("GET", f"{PATH}/rounds", access=TOURNAMENT_READERS, example=Page([examples.ROUND]))
async def list_rounds(
    call: Call, tournament_id: str, query: InvitePageQuery
) -> Page[TournamentRound]:
    """List a tournament's rounds.

    Gives those opened so far, with their byes.
    """
    shown = await latest(call, tournament_id)
    return page_of(query, map(shown.round, shown.state.rounds), lambda round_: (round_.number, 0))


@route("GET", f"{PATH}/tables", access=TOURNAMENT_READERS, example=Page([examples.TABLE]))
async def list_tables(call: Call, tournament_id: str, query: TableQuery) -> Page[TournamentTable]:
    """List a tournament's tables.

    Each is an ordinary game. In duplicate, no table has a `result` until its whole round is done.
    """
    shown = await latest(call, tournament_id)
    tables = (
        (round_, table)
        for round_ in shown.state.rounds
        if query.round in (None, round_.number)
        for table in round_.tables
        if query.player is None or round_.sat_at.get(query.player) == table.number
    )
    places = page_of(query, tables, lambda place: (place[0].number, place[1].number))
    page = Page([shown.table(*place) async for place in sliced(places.items)], places.next)
    games = {table.game: table for table in page.items}
    sql = "SELECT id, status, official FROM games WHERE id = ANY($1)"
    for game, status, ruled in await call.node.db.fetch(sql, list(games)):
        games[game].status = status
        if ruled and games[game].result:
            games[game].ending = json.decode(ruled, type=Official).ending
    officials = {shown.state.organizer, *shown.state.directors}
    is_official = call.caller and policy.is_official(shown.state, call.caller)
    async for table in sliced(page.items):
        result, read = table.result, partial(call.use(Games).load, table.game)
        is_held_back = table.status != "playing" and not result
        # Only an official's slip counts unconfirmed, so the other tables need not be read.
        if result and any(seat.player in officials for seat in table.seats):
            table.unconfirmed = sorted({seat for _, seat in (await read()).unconfirmed})
        if is_held_back:
            table.void = is_void(await read())
        if is_official:
            ended = (await read()).ended if is_held_back or (result and result.defaulted) else None
            table.forfeited = ended is not None and ended.reason == "forfeited"
    return page


async def _may_substitute(call: Call, tournament_id: str, body: Substitution) -> Tournament:
    at = await read_tournament(call, tournament_id)
    live = at.state.open_round
    table = live.sat_at.get(body.player) if live else None
    policy.officiate_at(at, (live.number, table) if live and table else None)
    return at.state


@route(
    "POST",
    f"{PATH}/substitutions",
    access=Rule(_may_substitute),
    status=204,
    scope="direct",
    errors=("game_over", "seat_taken", "illegal_action"),
    body_example=Substitution(examples.NORTH.player, examples.SOUTH.player),
)
async def substitute_player(
    call: Call, tournament_id: str, body: Substitution, allowed: Tournament
) -> None:
    """Substitute a player.

    For the organiser and directors, unless they play the same deals. The substitute takes over the
    seat at once, and the line in the standings. Nobody who could have seen the round's deals can
    come in: its players, its directors, an admin, or whoever uploaded them. For a player who has
    withdrawn it is refused, unless it says `take_over_points`. Nobody who has a line in the
    standings can be a substitute.
    """
    await require_players(call, substitute=body.substitute)
    await call.use(TournamentRunner).substitute(
        allowed, body.player, body.substitute, call.player.id, call.retry_id, body.take_over_points
    )


@route(
    "POST",
    f"{PATH}/forfeits",
    access=TABLE_OFFICIALS,
    status=204,
    scope="direct",
    errors=_NOT_NOW,
    body_example=ForfeitRequest(examples.GAME, seat=1),
)
async def forfeit_table(call: Call, tournament_id: str, body: ForfeitRequest) -> None:
    """Forfeit a table.

    For the organiser and directors, unless they play the same deals. The game ends with that
    seat's side placed last. Name the `seats` of every side that is absent: each of them earns
    nothing. In duplicate, deals already scored stand. With `move`, a forfeit that was given to the
    wrong side goes to these instead, at any time.
    """
    if (body.seat is None) == (body.seats is None):
        raise invalid("seat", "give either this or `seats`")
    seats = tuple(body.seats or ()) if body.seat is None else (body.seat,)
    forfeit = (MoveForfeit if body.move else Forfeit)(now_ms(), official(call), seats)
    await call.use(Games).submit(body.game, forfeit, retry=retry_key(call, body))


@route(
    "DELETE",
    f"{PATH}/forfeits/{{game_id}}",
    access=TABLE_OFFICIALS,
    status=204,
    scope="direct",
    errors=(*_NOT_NOW, "already_begun"),
)
async def undo_forfeit(call: Call, tournament_id: str, game_id: str) -> None:
    """Undo a forfeit.

    For the organiser and directors, unless they play the same deals. The table is open again with
    its scored deals, and so are its round and the tournament. A next round that has not begun is
    taken back. Online, cards that were released are dealt afresh. Where that cannot be done, the
    forfeit can still be moved.
    """
    await call.use(TournamentRunner).undo_forfeit(tournament_id, game_id, call.player.id)


@route(
    "POST",
    f"{PATH}/finish",
    access=ITS_ORGANIZER,
    scope="organize",
    backends="too",
    errors=_NOT_NOW,
    example=examples.TOURNAMENT,
)
async def finish_tournament(call: Call, tournament_id: str) -> TournamentView:
    """Finish a tournament.

    For its organiser, after any round. The standings become final, though a later ruling still
    changes them. A tournament that has not started is aborted.
    """
    await call.use(TournamentRunner).follow(tournament_id)
    return (await submit(call, tournament_id, commands.Finish(), official(call))).tournament()
