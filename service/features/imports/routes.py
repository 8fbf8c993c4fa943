from typing import Annotated

from msgspec import Meta

from domain.events.game import Visibility
from domain.time import millis, stamp
from projections.bridge.reader import MAX_FILE_BYTES
from projections.bridge.report import BoardClaim, BoardFinding, BoardReport, ImportReport
from service.features.games.routes.access import READERS
from service.features.games.routes.common import GameQuery
from service.features.imports.imports import Imports
from service.features.imports.reports import ImportSummary, Reports
from service.http import OWN_ACCOUNT, Body, Call, Page, PageQuery, Reply, route
from service.runtime.errors import Problem

_FILE = """\
[Board "7"]
[Deal "N:Q84.K73.AJ52.964 752.JT96.Q94.QJ3 AKJT9.A42.K63.82 63.Q85.T87.AKT75"]
[Declarer "S"]
[Contract "4S"]
[Result "10"]
[Play "W"]
CA C4 C3 C2
DT DA H6 D3
*
"""
_REVOKE = BoardFinding("revoke", "East plays 6H to trick 2, though able to follow TD.", 6, 1, "6H")
_BOARD = BoardReport(0, "7", None, 2, "S", [3, 0], [_REVOKE], BoardClaim(10, 9), "kq3x7m2pa5vd6tzc")
_REPORT = ImportReport([_BOARD], [], "vd6tzckq3x7m2pa5")
_SUMMARY = ImportSummary(
    "vd6tzckq3x7m2pa5", "final.pbn", "Club final", 1, "public", stamp(1_790_000_000_000)
)


class ImportQuery(Body):
    visibility: Annotated[
        Visibility, Meta(description="Who may see the stored games, and the file's names.")
    ] = "private"
    filename: Annotated[
        Annotated[str, Meta(max_length=255)] | None,
        Meta(description="What to call it in your list of imports."),
    ] = None


@route(
    "POST",
    "/v1/imports",
    access=OWN_ACCOUNT,
    status=201,
    scope="play",
    errors=("unreadable_record", "quota_exceeded"),
    accepts={"application/octet-stream": _FILE, "text/plain": _FILE},
    max_body=MAX_FILE_BYTES,
    cost=10,
    example=_REPORT,
)
async def import_boards(call: Call, query: ImportQuery, body: bytes) -> ImportReport:
    """Import a PBN or LIN file.

    The body is the file itself, up to 20 MB; its format and encoding are told from its content.
    Each board that can be replayed is stored as an unrated game of Trumps, marked as imported, in
    which you hold all four seats. One that stops early without a possible claim is stored as
    aborted. A bad board gets findings, and costs no other. A file that would take you past your
    quota of imported boards, 20,000 unless the operator sets another, is refused whole.
    """
    imports, player = call.use(Imports), call.player.id
    return await imports.store(body, player, query.visibility, call.new_id, query.filename)


@route("GET", "/v1/imports", access=OWN_ACCOUNT, scope="read", example=Page([_SUMMARY]))
async def list_imports(call: Call, query: PageQuery) -> Page[ImportSummary]:
    """List your imports.

    The newest come first.
    """
    before = query.position(tuple[int, str]) or (2**53, "")
    found = await call.use(Reports).listed(call.player.id, before, query.limit + 1)
    return query.page(found, lambda one: (millis(one.created_at), one.id))


@route(
    "GET",
    "/v1/imports/{import_id}",
    access=OWN_ACCOUNT,
    scope="read",
    cost=5,
    returns=ImportReport,
    example=_REPORT,
)
async def get_import(call: Call, import_id: str) -> Reply:
    """Read the report on one of your imports again.

    It is as the import answered, or has the boards that were stored before it broke off.
    """
    return Reply(await call.use(Reports).whole(import_id, call.player.id))


@route("DELETE", "/v1/imports/{import_id}", access=OWN_ACCOUNT, status=204, scope="play")
async def erase_import(call: Call, import_id: str) -> None:
    """Erase one of your imports.

    Its report goes, with the names of its event and its players. Its games stay, as any log does.
    """
    await call.use(Reports).delete(import_id, call.player.id)


@route("GET", "/v1/games/{game_id}/board", access=READERS, errors=("not_released",), example=_BOARD)
async def get_imported_board(call: Call, game_id: str, query: GameQuery) -> BoardReport:
    """Read what an imported game's file said of it.

    This is its line of the import's report. 404 if it was not imported, or the import is erased.
    The names in an import from before 1.2 are null for all but its owner.
    """
    if board := await call.use(Reports).board_of(game_id, call.player_id):
        return board
    raise Problem("not_found", "No report on this game is kept.")
