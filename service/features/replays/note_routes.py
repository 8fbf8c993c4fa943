"""Writing and reading commentary, and naming who may write it."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.game.chain import LAST_SEQ
from domain.state.game import Game
from projections.records.export_lines import Note
from service.access import texts as policy
from service.access.games import AtGame
from service.access.texts import NoteRights
from service.features.accounts.accounts import Accounts
from service.features.games.access import Access
from service.features.games.games import Games
from service.features.games.routes import examples
from service.features.games.routes.common import GameQuery, Invite
from service.features.replays.broadcasts import Broadcasts
from service.features.replays.notes import Notes
from service.features.tournaments.access import ITS_OFFICIALS, TOURNAMENT_READERS
from service.features.tournaments.examples import NORTH
from service.features.tournaments.requests import Id, InvitePageQuery
from service.features.tournaments.serving import PATH, require_players
from service.features.tournaments.shapes import Participant
from service.http import Body, Call, Page, PageQuery, Rule, route
from service.runtime.errors import Problem, invalid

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


async def _rights(call: Call, game: Game, invite: str | None) -> NoteRights:
    caller, tournament = call.caller, game.created.tournament
    named = await call.use(Notes).commentators(tournament) if caller and tournament else []
    on_air = None if game.released else await call.use(Broadcasts).table(game.id, caller, invite)
    return policy.read_notes(
        await call.use(Access).with_all_facts(AtGame(game, caller, invite)),
        is_commentator=call.player_id in named,
        on_air_upto=on_air.last.seq if on_air else None,
    )


async def _may_read(call: Call, game_id: str, query: NotesQuery) -> NoteRights:
    return await _rights(call, await call.use(Games).load(game_id), query.invite)


async def _may_write(call: Call, game_id: str, query: GameQuery, **_: object) -> Game:
    game = await call.use(Games).load(game_id)
    policy.write_note(await _rights(call, game, query.invite))
    return game


async def _may_delete(call: Call, game_id: str, note_id: str) -> None:
    if (author := await call.use(Notes).author_of(game_id, note_id)) is None:
        raise Problem("not_found", "There is no such note.")
    if author != call.player.id:
        policy.delete_anothers_note(await _rights(call, await call.use(Games).load(game_id), None))


@route(
    "POST",
    "/v1/games/{game_id}/notes",
    access=Rule(_may_write),
    status=201,
    scope="play",
    errors=("not_released", "quota_exceeded"),
    body_example=NewNote(9, _TEXT),
    example=NOTE,
)
async def write_note(
    call: Call, game_id: str, query: GameQuery, body: NewNote, allowed: Game
) -> Note:
    """Comment on an event of a game.

    For its directors, and its tournament's organiser and commentators, unless they play its deals.
    Once it is released, its own players may as well. A game takes 1,000 notes.
    """
    if body.at > allowed.seq:
        raise invalid("at", f"the game has only {allowed.seq} events")
    return await call.use(Notes).write(call.new_id(), game_id, body.at, call.player.id, body.text)


@route(
    "GET",
    "/v1/games/{game_id}/notes",
    access=Rule(_may_read),
    errors=("not_released",),
    example=NotePage([NOTE], None, may_write=False),
)
async def list_notes(call: Call, game_id: str, query: NotesQuery, allowed: NoteRights) -> NotePage:
    """List a game's notes, in the order of their events.

    Before the game is released, you get your own and those on deals that its broadcast has opened.
    Its directors get them all.
    """
    notes = await call.use(Notes).of(game_id, allowed.reads_upto, call.player_id)
    after = query.position(tuple[int, str, str]) or (0, "", "")
    page = query.page([note for note in notes if _place(note) > after], _place)
    return NotePage(page.items, page.next, allowed.writes)


def _place(note: Note) -> tuple[int, str, str]:
    return note.at, note.written_at, note.id


@route(
    "DELETE",
    "/v1/games/{game_id}/notes/{note_id}",
    access=Rule(_may_delete),
    status=204,
    scope="play",
    errors=("not_released",),
)
async def delete_note(call: Call, game_id: str, note_id: str) -> None:
    """Delete a note.

    For its author, the game's directors and its tournament's organiser.
    """
    await call.use(Notes).delete(note_id)


@route(
    "PUT",
    f"{PATH}/commentators",
    access=ITS_OFFICIALS,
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
    await require_players(call, commentators=body.commentators)
    await call.use(Notes).name_commentators(tournament_id, set(body.commentators))
    return Page(await _commentators(call, tournament_id))


@route("GET", f"{PATH}/commentators", access=TOURNAMENT_READERS, example=Page([NORTH]))
async def list_commentators(
    call: Call, tournament_id: str, query: InvitePageQuery
) -> Page[Participant]:
    """List a tournament's commentators.

    They may write notes on its games, as its organiser and its directors may.
    """
    after, named = query.position(str) or "", await _commentators(call, tournament_id)
    return query.page([one for one in named if one.player > after], lambda one: one.player)


async def _commentators(call: Call, tournament_id: str) -> list[Participant]:
    players = sorted(await call.use(Notes).commentators(tournament_id))
    names = await call.use(Accounts).names(players)
    return [Participant(player, names.get(player)) for player in players]
