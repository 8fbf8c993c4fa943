import asyncio

from domain.cards.shuffle import entropy_digest
from domain.tournament import commands
from domain.tournament.decide import MAX_PLAYERS
from domain.tournament.events import PlayerEntered
from projections.bridge.board import UnreadableRecord
from service.accounts.accounts import Accounts
from service.errors import Problem
from service.http import Call, Page, PageQuery, route
from service.tournaments import examples
from service.tournaments.entries import EntryList
from service.tournaments.entry_list import read_entry_list
from service.tournaments.requests import EntryListQuery, EntryRequest
from service.tournaments.rights import require_official, require_organizer
from service.tournaments.serving import PATH, acting_for, official, require_players, submit, views
from service.tournaments.shapes import EntryListReport, TournamentEntry
from service.tournaments.tournaments import Tournaments


@route("GET", f"{PATH}/entries", example=Page([examples.ENTRY]))
async def list_entries(call: Call, tournament_id: str, query: PageQuery) -> Page[TournamentEntry]:
    """List a tournament's entries.

    There is one for each player, in order of their ids.
    """
    entries = (await views(call, await call.use(Tournaments).current(tournament_id))).entries()
    after = query.position(str) or ""
    later = sorted((entry for entry in entries if entry.player > after), key=lambda e: e.player)
    return query.page(later, lambda entry: entry.player)


@route(
    "POST",
    f"{PATH}/entries",
    status=201,
    scope="play",
    errors=("game_over", "seat_taken", "illegal_action"),
    body_example=EntryRequest(partner=examples.SOUTH.player),
    example=examples.ENTRY,
)
async def enter_tournament(call: Call, tournament_id: str, body: EntryRequest) -> TournamentEntry:
    """Enter a tournament, alone or as a pair.

    A pair is two players who each enter and name the other. Where partnerships are fixed, those
    who are still alone at the start are given partners. The organiser may enter another `player`,
    and their `partner` with them, with a token that also has the scope `organize`.
    """
    state = (await call.use(Tournaments).current(tournament_id)).state
    player = body.player or call.player.id
    entropy = entropy_digest(body.entropy) if body.entropy else None
    entries = [PlayerEntered(player, body.partner, entropy)]
    if player != call.player.id:
        call.require("organize")
        require_organizer(state, call.player)
        entries += [PlayerEntered(body.partner, player, None)] if body.partner else []
    await require_players(call, player=player, partner=body.partner)
    enter = commands.Enter(tuple(entries))
    return (await submit(call, tournament_id, enter, acting_for(call, player))).entry(player)


@route(
    "POST",
    f"{PATH}/entry-list",
    status=201,
    scope="organize",
    keys="once",
    cost=10,
    max_body=2**20,
    errors=("game_over", "seat_taken", "name_taken", "illegal_action", "unreadable_record"),
    accepts={"text/csv": "player,partner\nNorth,South\nEast,\n"},
    example=EntryListReport([examples.ENTRY], []),
)
async def upload_entry_list(
    call: Call, tournament_id: str, query: EntryListQuery, body: bytes
) -> EntryListReport:
    """Enter everyone on a list.

    For the organiser. The body is CSV as a spreadsheet saves it, with names in a column headed
    `player` and perhaps one headed `partner`. All are entered, or none. The tokens of accounts
    made with `register` are in the reply, and are never shown again.
    """
    state = (await call.use(Tournaments).current(tournament_id)).state
    require_organizer(state, call.player)
    if query.register:
        call.require("organize", "organizer")
    try:
        rows = await asyncio.to_thread(read_entry_list, body, need_heading=query.register)
        if len(rows) > MAX_PLAYERS:
            raise UnreadableRecord(rows[MAX_PLAYERS].line, f"at most {MAX_PLAYERS} can enter")
        listed = EntryList(rows)
    except UnreadableRecord as error:
        raise Problem("unreadable_record", str(error)) from None
    await listed.look_up(call.use(Accounts))
    if not query.register:
        listed.require_known()
    enter = listed.command()
    shown = await submit(call, tournament_id, enter, official(call), beside=listed.register)
    entries = [shown.entry(entry.player) for entry in enter.entries]
    return EntryListReport(entries, listed.registered)


@route("DELETE", f"{PATH}/entries/{{player_id}}", status=204, scope="play", errors=("game_over",))
async def withdraw_entry(call: Call, tournament_id: str, player_id: str) -> None:
    """Withdraw from a tournament.

    After the start a fixed partner leaves too, results so far stand, and a game in progress must
    still be finished or resigned. The organiser and directors may withdraw anyone, with a token
    that also has the scope `direct`.
    """
    if player_id != call.player.id:
        call.require("direct")
        require_official((await call.use(Tournaments).current(tournament_id)).state, call.player)
    withdraw = commands.Withdraw(player_id)
    await call.use(Tournaments).submit(tournament_id, withdraw, acting_for(call, player_id))


ROUTES = (list_entries, enter_tournament, upload_entry_list, withdraw_entry)
