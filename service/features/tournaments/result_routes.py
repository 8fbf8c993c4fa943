from functools import partial

import msgspec

from domain.game.chain import LAST_SEQ
from projections.records.record import with_hash
from projections.standings.csv_file import standings_csv
from service.eventlog import sse
from service.features.games.routes.streams import LastEventId, stream_log
from service.features.tournaments import examples
from service.features.tournaments.access import TOURNAMENT_READERS
from service.features.tournaments.estimates import time_to_rank
from service.features.tournaments.requests import (
    DealQuery,
    StandingsQuery,
    TournamentEventQuery,
    TournamentStreamQuery,
)
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.serving import PATH, latest, page_of
from service.features.tournaments.shapes import (
    DuplicateDeal,
    StandingLine,
    Standings,
    TournamentEvent,
)
from service.features.tournaments.streams import TournamentStreams
from service.features.tournaments.tournaments import Tournaments
from service.features.tournaments.views import standing_lines
from service.http import Call, Page, Reply, Stream, cached, route
from service.http.paging import cursor_at
from service.runtime.caches import Caches
from service.runtime.costly import run_costly
from service.runtime.shares import sliced


@route(
    "GET",
    f"{PATH}/standings",
    access=TOURNAMENT_READERS,
    returns=Standings,
    produces={"text/csv": examples.CSV},
    example=Standings(final=False, items=[examples.STANDING], next=None),
)
async def get_standings(call: Call, tournament_id: str, query: StandingsQuery) -> Reply:
    """Get a tournament's standings.

    They are provisional until it finishes, and follow every ruling. A duplicate round counts once
    all of its tables are done. `format=csv` gives all of them as a file for a spreadsheet.
    """
    shown = await latest(call, tournament_id)
    state, head, size = shown.state, shown.loaded.head.hash, time_to_rank(shown.state)
    key = ("standings", head, shown.names_key)
    if query.format == "csv":
        write = partial(run_costly, standings_csv, state, shown.names, microseconds=size)
        return await cached(
            call, key, write, media_type="text/csv", filename=f"{shown.loaded.name}.csv"
        )

    async def one_page() -> bytes:
        rank = partial(run_costly, standing_lines, state, microseconds=size)
        encoded = await call.use(Caches).of_bytes("standings", megabytes=16).get_or_make(head, rank)
        lines = msgspec.msgpack.decode(encoded, type=list[StandingLine])
        page = page_of(query, lines, lambda line: (line.rank, line.entrant))
        items = [shown.named(line) async for line in sliced(page.items)]
        return msgspec.json.encode(Standings(state.status == "finished", items, page.next))

    return await cached(call, (*key, query.cursor, query.limit), one_page)


@route("GET", f"{PATH}/deals", access=TOURNAMENT_READERS, example=Page([examples.DEAL]))
async def list_duplicate_deals(
    call: Call, tournament_id: str, query: DealQuery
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
    return Page([shown.deal(*deal) async for deal in sliced(page.items)], page.next)


@route(
    "GET",
    f"{PATH}/events",
    access=TOURNAMENT_READERS,
    returns=Page[TournamentEvent],
    example=Page([examples.EVENT]),
)
async def list_tournament_events(
    call: Call, tournament_id: str, query: TournamentEventQuery
) -> Page[msgspec.Raw]:
    """Read a tournament's log.

    It is hash-chained as a game's is, and nothing in it is hidden.
    """
    await call.use(TournamentRunner).follow(tournament_id)
    after = min(max(query.position(int) or query.after, 0), LAST_SEQ)
    rows = await call.use(Tournaments).log.read(tournament_id, after, query.limit + 1)
    events = [msgspec.Raw(with_hash(row)) for row in rows[: query.limit]]
    return Page(events, cursor_at(after + query.limit) if len(rows) > query.limit else None)


@route(
    "GET",
    f"{PATH}/stream",
    access=TOURNAMENT_READERS,
    tickets=True,
    errors=("log_rewound",),
    headers={"Last-Event-ID": LastEventId},
    produces={sse.MEDIA_TYPE: sse.frame(examples.EVENT, 3).decode()},
    streams=TournamentEvent,
    may_be_empty="The tournament has ended, and there is nothing newer yet.",
)
async def stream_tournament(
    call: Call, tournament_id: str, query: TournamentStreamQuery
) -> Stream | Reply:
    """Follow a tournament's log.

    Each frame's `id` is the seq and its `data` the event, once each and in order. It closes once
    all of an ended tournament is sent. If it closes earlier, open it again with `Last-Event-ID`.
    If a failover or a restore has lost that event, the answer is 409 `log_rewound`.
    """
    loaded = await call.use(TournamentRunner).follow(tournament_id)
    return await stream_log(call, call.use(TournamentStreams), loaded, query)
