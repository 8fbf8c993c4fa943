import msgspec

from domain.events.game import SetDeal
from domain.time import stamp
from domain.tournament import commands
from domain.tournament.conditions import Proposal, amended, settle
from domain.tournament.state import Tournament
from projections.bridge.board import UnreadableRecord
from projections.bridge.reader import read_deals
from service.access import lists
from service.features.accounts import names
from service.features.tournaments import examples
from service.features.tournaments.access import ITS_ORGANIZER, TOURNAMENT_READERS
from service.features.tournaments.requests import (
    DirectorList,
    InviteQuery,
    NewTournament,
    TournamentChanges,
    TournamentQuery,
)
from service.features.tournaments.serving import (
    PATH,
    latest,
    official,
    require_players,
    submit,
    views,
)
from service.features.tournaments.shapes import DealUploadReport, TournamentSummary, TournamentView
from service.features.tournaments.tournaments import Tournaments
from service.http import ANYONE, ORGANIZERS, Call, Page, route
from service.runtime.costly import run_costly
from service.runtime.errors import Problem, refusals_as_problems
from service.storage.base import Transaction


@route(
    "POST",
    "/v1/tournaments",
    access=ORGANIZERS,
    status=201,
    scope="organize",
    backends="too",
    body_example=NewTournament("Spring pairs", "trumps", "duplicate", rounds=3, deals_per_round=4),
    example=examples.TOURNAMENT,
)
async def create_tournament(call: Call, body: NewTournament) -> TournamentView:
    """Create a tournament.

    It takes entries at once, and commits to the secret behind its draw and its deals. Duplicate
    fixes the dealers and the number of deals, so options that prevent that are refused.
    """
    usual_directors = [] if call.player.is_backend else [call.player.id]
    directors = usual_directors if body.directors is None else body.directors
    await require_players(call, directors=directors, appeals=body.appeals)
    with refusals_as_problems():
        conditions = settle(msgspec.convert(body, Proposal, from_attributes=True))
    loaded = await call.use(Tournaments).create(
        call.new_id(),
        names.normalised(body.name),
        call.player.id,
        conditions,
        directors,
        body.appeals,
    )
    return (await views(call, loaded)).tournament()


@route("GET", "/v1/tournaments", access=ANYONE, example=Page([examples.SUMMARY]))
async def list_tournaments(call: Call, query: TournamentQuery) -> Page[TournamentSummary]:
    """List tournaments.

    The newest come first. A private one is listed only to its officials and its players.
    """
    before = query.position(tuple[int, str]) or (2**53, "")
    rows = await call.node.db.fetch(
        f"""SELECT id, name, status, ruleset, format, created_at FROM tournaments
           WHERE (created_at, id) < ($1, $2)
               AND status = COALESCE($3, status) AND ruleset = COALESCE($4, ruleset)
               AND {lists.tournaments(call.caller).format("$6")}
           ORDER BY created_at DESC, id DESC LIMIT $5""",
        *(*before, query.status, query.ruleset, query.limit + 1, call.player_id),
    )
    page = query.page(rows, lambda row: (row["created_at"], row["id"]))
    items = [
        TournamentSummary(key, name, status, ruleset, form, stamp(created_at))
        for key, name, status, ruleset, form, created_at in page.items
    ]
    return Page(items, page.next)


@route("GET", PATH, access=TOURNAMENT_READERS, example=examples.TOURNAMENT)
async def get_tournament(call: Call, tournament_id: str, query: InviteQuery) -> TournamentView:
    """Get a tournament.

    Gives its conditions of play, its officials and the round that it has reached.
    """
    return (await latest(call, tournament_id)).tournament()


@route(
    "PATCH",
    PATH,
    access=ITS_ORGANIZER,
    scope="organize",
    backends="too",
    errors=("illegal_action", "seat_taken"),
    body_example=TournamentChanges(name="Summer pairs"),
    example=examples.TOURNAMENT,
)
async def change_tournament(
    call: Call, tournament_id: str, body: TournamentChanges
) -> TournamentView:
    """Rename a tournament, or change its conditions.

    For its organiser. The `name` and `appeals` can change at any time, and the rest until the
    start. Entries stay. One that is made private leaves every season.
    """
    loaded = await call.use(Tournaments).snapshot(tournament_id)
    changes = {k: v for k, v in msgspec.structs.asdict(body).items() if v is not msgspec.UNSET}
    name = names.normalised(changes.pop("name", loaded.name))
    new_name = None if name == loaded.name else name
    appeals = changes.pop("appeals", None)
    await require_players(call, appeals=appeals)

    def amend(state: Tournament) -> commands.Amend:
        with refusals_as_problems():
            conditions = amended(state.conditions, changes) if changes else None
        return commands.Amend(conditions, renamed=new_name is not None)

    async def change_rows(tx: Transaction) -> None:
        if changes.get("visibility") == "private" != loaded.state.conditions.visibility:
            # A season shows names to everyone, which a private event must ask for.
            await tx.execute("DELETE FROM season_tournaments WHERE tournament = $1", tournament_id)

    await call.use(Tournaments).submit(
        tournament_id, amend, official(call), change_rows, request=call.retry_id, new_name=new_name
    )
    if appeals is not None:
        panel = tuple(dict.fromkeys(appeals))
        await submit(
            call, tournament_id, lambda now: commands.Appoint(now.directors, panel), official(call)
        )
    return (await latest(call, tournament_id)).tournament()


@route(
    "PUT",
    f"{PATH}/directors",
    access=ITS_ORGANIZER,
    scope="organize",
    backends="too",
    body_example=DirectorList([examples.NORTH.player]),
    example=examples.TOURNAMENT,
)
async def appoint_directors(call: Call, tournament_id: str, body: DirectorList) -> TournamentView:
    """Appoint a tournament's directors.

    For its organiser, at any time. The list replaces the one before, at every table. A director
    may also play, and then has no rights over the deals that they play, at any table.
    """
    await require_players(call, directors=body.directors)
    appoint = commands.Appoint(tuple(dict.fromkeys(body.directors)))
    loaded = await call.use(Tournaments).submit(tournament_id, appoint, official(call))
    return (await views(call, loaded)).tournament()


@route(
    "PUT",
    f"{PATH}/deals",
    access=ITS_ORGANIZER,
    scope="organize",
    cost=10,
    max_body=4 * 2**20,
    errors=("game_over", "illegal_action", "unreadable_record"),
    accepts={"text/plain": examples.PBN},
    example=DealUploadReport(used=12, unused=0),
)
async def upload_deals(call: Call, tournament_id: str, body: bytes) -> DealUploadReport:
    """Upload a duplicate tournament's deals.

    For its organiser, before the start. The body is a PBN file, whose deals are used in order,
    round by round. They replace the shuffles and any earlier upload, and are marked as unverified.
    Whoever uploads them cannot play in the tournament.
    """
    deals = await run_costly(_deals_in, body)
    used = await call.use(Tournaments).upload_deals(tournament_id, deals, call.player.id)
    return DealUploadReport(used, len(deals) - used)


def _deals_in(file: bytes) -> list[SetDeal]:
    try:
        return [msgspec.convert(deal, SetDeal, from_attributes=True) for deal in read_deals(file)]
    except UnreadableRecord as error:
        raise Problem("unreadable_record", str(error)) from None
