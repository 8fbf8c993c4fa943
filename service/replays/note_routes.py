"""Writing and reading commentary, and naming who may write it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from domain.game.chain import LAST_SEQ
from domain.state.game import Game
from projections.records.export_lines import Note
from service.accounts.accounts import Accounts
from service.directors.rights import DirectorRights
from service.errors import Problem, invalid
from service.games.access import Access
from service.games.games import Games
from service.games.routes import examples
from service.games.routes.common import GameQuery, Invite
from service.http import Body, Call, Page, PageQuery, route
from service.replays.broadcasts import Broadcasts
from service.replays.notes import Notes
from service.tournaments.examples import NORTH
from service.tournaments.requests import Id, InvitePageQuery
from service.tournaments.rights import is_official, require_official
from service.tournaments.serving import PATH, require_players, require_reader
from service.tournaments.shapes import Participant
from service.tournaments.tournaments import Tournaments

_TEXT = "The only lead that beats it."
NOTE = Note("m2pa5vd6tzckq3x7", 9, _TEXT, NORTH.player, NORTH.name, examples.EVENTS[-1].at)


class NewNote(Body):
    """A comment on one event."""

    at: Annotated[int, Meta(ge=1, le=LAST_SEQ, description="The event's seq.")]
    text: Annotated[str, Meta(min_length=1, max_length=2000, pattern=r"^\s*[^\s\x00][^\x00]*$")]


class NotesQuery(PageQuery):
    invite: Invite = None


class NotePage(Struct):
    """One page of a game's notes."""

    items: list[Note]
    next: str | None
    may_write: Annotated[bool, Meta(description="Whether you may add one.")]


class CommentatorList(Body):
    """Everyone who may write notes from now on, besides the organiser and the directors."""

    commentators: Annotated[list[Id], Meta(max_length=50)]


class _Rights(NamedTuple):
    reads_upto: int
    writes: bool
    moderates: bool


async def _rights(call: Call, game: Game, invite: str | None) -> _Rights:
    """A note can name any card, so it waits until all the hands at its event are open."""
    caller, tournaments = call.caller, call.use(Tournaments)
    directs = caller is not None and await call.use(DirectorRights).may_direct(caller, game)
    moderates = comments = directs
    if caller and (tournament := game.created.tournament):
        impartial = game.released or await tournaments.role_at(game, caller.id) != "player"
        moderates |= impartial and is_official(
            (await tournaments.current(tournament)).state, caller
        )
        named = impartial and caller.id in await call.use(Notes).commentators(tournament)
        comments = moderates or named
    if game.released or directs:
        upto = LAST_SEQ
    else:
        on_air = await call.use(Broadcasts).table(game.id, caller, invite)
        upto = on_air.last.seq if on_air else -1
    if not comments and (game.released or upto < 0):
        await call.use(Access).admit(game, caller, invite)
    played = caller is not None and game.released and game.has_played(caller.id)
    return _Rights(upto, comments or played, moderates)


@route(
    "POST",
    "/v1/games/{game_id}/notes",
    status=201,
    scope="play",
    errors=("not_released", "quota_exceeded"),
    body_example=NewNote(9, _TEXT),
    example=NOTE,
)
async def write_note(call: Call, game_id: str, query: GameQuery, body: NewNote) -> Note:
    """Comment on an event of a game.

    For its directors, and its tournament's organiser and commentators, unless they play its deals.
    Once it is released, its own players may as well. A game takes 1,000 notes.
    """
    game = await call.use(Games).load(game_id)
    if not (await _rights(call, game, query.invite)).writes:
        detail = "Notes are for officials and commentators, and after release for the players."
        raise Problem("forbidden", detail)
    if body.at > game.seq:
        raise invalid("at", f"the game has only {game.seq} events")
    return await call.use(Notes).write(call.new_id(), game_id, body.at, call.player.id, body.text)


@route(
    "GET",
    "/v1/games/{game_id}/notes",
    errors=("not_released",),
    example=NotePage([NOTE], None, may_write=False),
)
async def list_notes(call: Call, game_id: str, query: NotesQuery) -> NotePage:
    """List a game's notes, in the order of their events.

    Before the game is released, you get your own and those on deals that its broadcast has opened.
    Its directors get them all.
    """
    rights = await _rights(call, await call.use(Games).load(game_id), query.invite)
    notes = await call.use(Notes).of(game_id, rights.reads_upto, call.player_id)
    after = query.position(tuple[int, str, str]) or (0, "", "")
    page = query.page([note for note in notes if _place(note) > after], _place)
    return NotePage(page.items, page.next, rights.writes)


def _place(note: Note) -> tuple[int, str, str]:
    return note.at, note.written_at, note.id


@route(
    "DELETE",
    "/v1/games/{game_id}/notes/{note_id}",
    status=204,
    scope="play",
    errors=("not_released",),
)
async def delete_note(call: Call, game_id: str, note_id: str) -> None:
    """Delete a note.

    For its author, the game's directors and its tournament's organiser.
    """
    notes = call.use(Notes)
    if (author := await notes.author_of(game_id, note_id)) is None:
        raise Problem("not_found", "There is no such note.")
    game = await call.use(Games).load(game_id)
    if author != call.player.id and not (await _rights(call, game, None)).moderates:
        raise Problem("forbidden", "Only its author or an official may delete a note.")
    await notes.delete(note_id)


@route(
    "PUT",
    f"{PATH}/commentators",
    scope="organize",
    body_example=CommentatorList([NORTH.player]),
    example=Page([NORTH]),
)
async def name_commentators(
    call: Call, tournament_id: str, body: CommentatorList
) -> Page[Participant]:
    """Name a tournament's commentators.

    For its organiser and directors. The list replaces the one before. A commentator sees no more
    cards than anyone else.
    """
    require_official((await call.use(Tournaments).current(tournament_id)).state, call.player)
    await require_players(call, commentators=body.commentators)
    await call.use(Notes).name_commentators(tournament_id, set(body.commentators))
    return Page(await _commentators(call, tournament_id))


@route("GET", f"{PATH}/commentators", example=Page([NORTH]))
async def list_commentators(
    call: Call, tournament_id: str, query: InvitePageQuery
) -> Page[Participant]:
    """List a tournament's commentators.

    They may write notes on its games, as its organiser and its directors may.
    """
    await require_reader(call, tournament_id, query.invite)
    after, named = query.position(str) or "", await _commentators(call, tournament_id)
    return query.page([one for one in named if one.player > after], lambda one: one.player)


async def _commentators(call: Call, tournament_id: str) -> list[Participant]:
    players = sorted(await call.use(Notes).commentators(tournament_id))
    names = await call.use(Accounts).names(players)
    return [Participant(player, names.get(player)) for player in players]


ROUTES = (write_note, list_notes, delete_note, name_commentators, list_commentators)
