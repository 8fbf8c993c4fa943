import asyncio

import msgspec

from domain.game.chain import LAST_SEQ
from projections.records.record import with_hash
from projections.standings.csv_file import standings_csv
from service.http import Call, Page, Reply, route
from service.http.paging import cursor_at
from service.tournaments import examples, store
from service.tournaments.requests import RoundQuery, StandingsQuery, TournamentEventQuery
from service.tournaments.runner import TournamentRunner
from service.tournaments.serving import PATH, latest, page_of
from service.tournaments.shapes import DuplicateDeal, Standings, TournamentEvent
from service.tournaments.tournaments import Tournaments


@route(
    "GET",
    f"{PATH}/standings",
    returns=Standings,
    produces={"text/csv": examples.CSV},
    example=Standings(final=False, items=[examples.STANDING], next=None),
)
async def get_standings(call: Call, tournament_id: str, query: StandingsQuery) -> Standings | Reply:
    """Get a tournament's standings.

    They are provisional until it finishes, and follow every ruling. A duplicate round counts once
    all of its tables are done. `format=csv` gives all of them as a file for a spreadsheet.
    """
    shown = await latest(call, tournament_id)
    if query.format == "csv":
        written = await asyncio.to_thread(standings_csv, shown.state, shown.names)
        return Reply(written, media_type="text/csv", filename=f"{shown.folded.name}.csv")
    lines = await call.use(Tournaments).standings(shown.folded)
    page = page_of(query, lines, lambda line: (line.rank, line.entrant.number))
    final = shown.state.status == "finished"
    return Standings(final, [shown.standing(line) for line in page.items], page.next)


@route("GET", f"{PATH}/deals", example=Page([examples.DEAL]))
async def list_duplicate_deals(
    call: Call, tournament_id: str, query: RoundQuery
) -> Page[DuplicateDeal]:
    """Compare the tables of a duplicate tournament.

    Gives each deal of the finished rounds, with every table's points and matchpoints side by side.
    The cards and the play are in each game's replay. Other formats have an empty list.
    """
    shown = await latest(call, tournament_id)
    deals = (
        (round_, number)
        for round_ in shown.state.rounds
        if round_.closed and query.round in (None, round_.number)
        for number in range(1, (shown.state.conditions.deals_per_round or 0) + 1)
    )
    page = page_of(query, deals, lambda deal: (deal[0].number, deal[1]))
    return Page(await asyncio.to_thread(lambda: [shown.deal(*d) for d in page.items]), page.next)


@route("GET", f"{PATH}/events", returns=Page[TournamentEvent], example=Page([examples.EVENT]))
async def list_tournament_events(
    call: Call, tournament_id: str, query: TournamentEventQuery
) -> Page[msgspec.Raw]:
    """Read a tournament's log.

    It is hash-chained as a game's is, and nothing in it is hidden.
    """
    await call.use(TournamentRunner).follow(tournament_id)
    after = min(max(query.position(int) or query.after, 0), LAST_SEQ)
    rows = await store.read_events(call.node.db, tournament_id, after, query.limit + 1)
    events = [msgspec.Raw(with_hash(row)) for row in rows[: query.limit]]
    return Page(events, cursor_at(after + query.limit) if len(rows) > query.limit else None)


ROUTES = (get_standings, list_duplicate_deals, list_tournament_events)
