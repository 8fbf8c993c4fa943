from functools import partial

import msgspec
from anyio import BrokenWorkerProcess

from domain.cards.shuffle import entropy_digest
from domain.tournament import commands
from domain.tournament.entering import MAX_PLAYERS
from domain.tournament.events import PlayerEntered
from domain.tournament.state import Tournament
from projections.bridge.board import UnreadableRecord
from projections.entry_lists.reader import read_entry_list
from service.access import backends
from service.access import tournaments as policy
from service.access.accounts import register_others
from service.access.caller import Caller
from service.access.tournaments import AtTournament
from service.features.accounts.accounts import Accounts
from service.features.tournaments import examples
from service.features.tournaments.access import ITS_OFFICIALS, TOURNAMENT_READERS, read_tournament
from service.features.tournaments.entries import EntryList
from service.features.tournaments.requests import (
    EntryListQuery,
    EntryRequest,
    InvitePageQuery,
    InviteQuery,
    WithdrawalQuery,
)
from service.features.tournaments.serving import (
    PATH,
    acting_for,
    official,
    require_players,
    submit,
    views,
)
from service.features.tournaments.shapes import (
    EntryListPreview,
    EntryListReport,
    OwnTable,
    OwnTournament,
    Participant,
    PreviewRow,
    TournamentEntry,
)
from service.features.tournaments.tournaments import Tournaments, decided
from service.http import OWN_ACCOUNT, Call, Page, PageQuery, Reply, Rule, route
from service.runtime.costly import run_costly
from service.runtime.errors import Problem

MOST_OWN_TOURNAMENTS = 20

_PREVIEW = EntryListPreview([PreviewRow(2, "North", "South", True, False, False, [])], [])
_OWN = OwnTournament(
    *(examples.ID, "Spring pairs", "playing", "online", 20, True, []), OwnTable(1, 1, examples.GAME)
)


@route("GET", f"{PATH}/entries", access=TOURNAMENT_READERS, example=Page([examples.ENTRY]))
async def list_entries(
    call: Call, tournament_id: str, query: InvitePageQuery
) -> Page[TournamentEntry]:
    """List a tournament's entries.

    There is one for each player, in order of their ids.
    """
    entries = (await views(call, await call.use(Tournaments).snapshot(tournament_id))).entries()
    after = query.position(str) or ""
    later = sorted((entry for entry in entries if entry.player > after), key=lambda e: e.player)
    return query.page(later, lambda entry: entry.player)


async def _act_for(call: Call, *players: str | None) -> None:
    named = [player for player in players if player]
    backends.act_for(call.player, await call.use(Accounts).backends_of(named))


async def _may_enter(
    call: Call, tournament_id: str, query: InviteQuery, body: EntryRequest
) -> AtTournament:
    policy.enter(at := await read_tournament(call, tournament_id, query, body), body.player)
    await _act_for(call, body.player or call.player.id, body.partner)
    return at


@route(
    "POST",
    f"{PATH}/entries",
    access=Rule(_may_enter),
    status=201,
    scope="play",
    backends="too",
    errors=("game_over", "seat_taken", "illegal_action"),
    body_example=EntryRequest(partner=examples.SOUTH.player),
    example=examples.ENTRY,
)
async def enter_tournament(
    call: Call, tournament_id: str, body: EntryRequest, query: InviteQuery, allowed: AtTournament
) -> TournamentEntry:
    """Enter a tournament, alone or as a pair.

    A pair is two players who each enter and name the other. Where partnerships are fixed, those
    who are still alone at the start are given partners. The organiser may enter another `player`,
    and their `partner` with them, with a token that also has the scope `organize`. A back end
    enters only its own players, in its own tournaments.

    After the start the organiser and directors can still enter a player or a pair, who are seated
    from the next round. A player alone takes a house bot's place as a partner, if there is one.
    """
    player = body.player or call.player.id
    entropy = entropy_digest(body.entropy) if body.entropy else None
    entries = [PlayerEntered(player, body.partner, entropy)]
    if player != call.player.id:
        entries += [PlayerEntered(body.partner, player, None)] if body.partner else []
    await require_players(call, player=player, partner=body.partner)
    enter = commands.Enter(tuple(entries), late=policy.is_official(allowed.state, call.player))
    return (await submit(call, tournament_id, enter, acting_for(call, player))).entry(player)


async def _may_enter_list(
    call: Call, tournament_id: str, query: EntryListQuery, **_: object
) -> Tournament:
    policy.enter_others(at := await read_tournament(call, tournament_id))
    if query.register:
        register_others(call.player)
    return at.state


@route(
    "POST",
    f"{PATH}/entry-list",
    access=Rule(_may_enter_list),
    status=201,
    scope="organize",
    keys="once",
    cost=10,
    max_body=2**20,
    errors=("game_over", "seat_taken", "name_taken", "illegal_action", "unreadable_record"),
    accepts={"text/csv": "player,partner\nNorth,South\nEast,\n"},
    returns=EntryListReport,
    also={200: (EntryListPreview, _PREVIEW, "preview")},
    example=EntryListReport([examples.ENTRY], []),
)
async def upload_entry_list(
    call: Call, tournament_id: str, query: EntryListQuery, body: bytes, allowed: Tournament
) -> EntryListReport | Reply:
    """Enter everyone on a list.

    For the organiser. The body is an xlsx, ods or CSV file, with names in a column headed
    `player` and perhaps one headed `partner`. All are entered, or none. The tokens of accounts
    made with `register` are in the reply, and are never shown again. An organiser who plays in
    an online event gets a sign-in `link` for each instead. Look at the `preview` first.
    """
    try:
        listed, warnings = await run_costly(_read, body, query, call.player)
    except BrokenWorkerProcess:
        detail = "The workbook is too large to read. Copy the names to a new one."
        raise Problem("unreadable_record", detail) from None
    await listed.look_up(call.use(Accounts))
    await listed.find_strangers(call.node.db, [call.player.id, allowed.organizer])
    if query.preview:
        await decided(allowed, listed.command())
        return Reply(msgspec.json.encode(EntryListPreview(listed.preview(), warnings)))
    if not query.register:
        listed.require_known()
    if not query.existing:
        listed.require_no_strangers()
    enter = listed.command()
    plays = policy.will_play_online(allowed, call.player.id, [one.player for one in enter.entries])
    register = partial(listed.register, links_at=call.origin if plays else None)
    shown = await submit(call, tournament_id, enter, official(call), own_rows=register)
    entries = shown.entries_of(entry.player for entry in enter.entries)
    return EntryListReport(entries, listed.registered, warnings)


async def _may_withdraw(call: Call, tournament_id: str, player_id: str, **_: object) -> None:
    policy.withdraw(await read_tournament(call, tournament_id), player_id)
    await _act_for(call, player_id)


@route(
    "DELETE",
    f"{PATH}/entries/{{player_id}}",
    access=Rule(_may_withdraw),
    status=204,
    scope="play",
    backends="too",
    errors=("game_over",),
)
async def withdraw_entry(
    call: Call, tournament_id: str, player_id: str, query: WithdrawalQuery
) -> None:
    """Withdraw from a tournament.

    After the start a fixed partner leaves too, unless it is `alone`. Results so far stand. A game
    in progress must still be finished or resigned, unless all of its players have withdrawn. The
    organiser and directors may withdraw anyone, with a token that also has the scope `direct`.
    """
    withdraw = commands.Withdraw(player_id, query.alone)
    await call.use(Tournaments).submit(tournament_id, withdraw, acting_for(call, player_id))


@route(
    "POST",
    f"{PATH}/entries/{{player_id}}/reinstate",
    access=ITS_OFFICIALS,
    scope="direct",
    errors=("game_over", "seat_taken"),
    example=examples.ENTRY,
)
async def reinstate_entry(call: Call, tournament_id: str, player_id: str) -> TournamentEntry:
    """Undo a withdrawal.

    For the organiser and directors. The player comes back with their partner and their points, and
    is seated from the next round.
    """
    shown = await submit(call, tournament_id, commands.Reinstate(player_id), official(call))
    return shown.entry(player_id)


@route("GET", "/v1/me/tournaments", access=OWN_ACCOUNT, scope="read", example=Page([_OWN]))
async def list_my_tournaments(call: Call, query: PageQuery) -> Page[OwnTournament]:
    """List your tournaments that are open or in play.

    The newest come first, at most 20 a page. Each has your `table` if it is waiting for you, and
    those who have asked you to be their partner.
    """
    before = query.position(tuple[int, str]) or (2**53, "")
    query.limit = min(query.limit, MOST_OWN_TOURNAMENTS)
    rows = await call.node.db.fetch(
        """SELECT created_at, id FROM tournament_members JOIN tournaments ON id = tournament
           WHERE player = $1 AND status IN ('waiting', 'playing') AND (created_at, id) < ($2, $3)
           ORDER BY created_at DESC, id DESC LIMIT $4""",
        *(call.player.id, *before, query.limit + 1),
    )
    page = query.page(rows, tuple)
    return Page([await _own(call, row["id"]) for row in page.items], page.next)


async def _own(call: Call, tournament_id: str) -> OwnTournament:
    loaded = await call.use(Tournaments).snapshot(tournament_id)
    state, me = loaded.state, call.player.id
    asking, table = [], None
    if state.status == "waiting" and state.entrant_size > 1:
        chosen = state.entries[me].partner if me in state.entries else None
        asking = [p for p, entry in state.entries.items() if entry.partner == me and p != chosen]
    if (live := state.open_round) and (number := live.sat_at.get(me)):
        game, seats = live.tables[number - 1].game, live.tables[number - 1].seats
        ended = await call.node.db.fetch_value("SELECT ended_at FROM games WHERE id = $1", game)
        if not ended and any(seat.player == me for seat in seats):
            table = OwnTable(live.number, number, game)
    names = await call.use(Accounts).names(asking)
    return OwnTournament(
        *(state.id, loaded.name, state.status, state.conditions.venue, loaded.head.seq),
        entered=state.is_playing(me) if state.entrants else me in state.entries,
        invited_by=[Participant(player, name) for player, name in names.items()],
        table=table,
    )


def _read(file: bytes, query: EntryListQuery, organizer: Caller) -> tuple[EntryList, list[str]]:
    try:
        rows, warnings = read_entry_list(
            file, need_heading=query.register, encoding=query.encoding, is_preview=query.preview
        )
        if len(rows) > MAX_PLAYERS:
            raise UnreadableRecord(rows[MAX_PLAYERS].line, f"at most {MAX_PLAYERS} can enter")
        return EntryList(rows, organizer), warnings
    except UnreadableRecord as error:
        raise Problem("unreadable_record", str(error)) from None
