from typing import Annotated

from msgspec import Meta

from domain.events.game import Visibility
from projections.bridge.reader import MAX_FILE_BYTES
from projections.bridge.report import BoardClaim, BoardFinding, BoardReport, ImportReport
from service.http import Body, Call, route
from service.imports.imports import Imports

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


class ImportQuery(Body):
    visibility: Annotated[Visibility, Meta(description="Who may see the stored games.")] = "public"


@route(
    "POST",
    "/v1/imports",
    status=201,
    scope="play",
    errors=("unreadable_record", "quota_exceeded"),
    accepts={"application/octet-stream": _FILE, "text/plain": _FILE},
    max_body=MAX_FILE_BYTES,
    cost=10,
    example=ImportReport([_BOARD], []),
)
async def import_boards(call: Call, query: ImportQuery, body: bytes) -> ImportReport:
    """Import a PBN or LIN file.

    The body is the file itself, up to 20 MB; its format and encoding are told from its content.
    Each board that can be replayed is stored as an unrated game of Trumps, marked as imported, in
    which you hold all four seats. One that stops early without a possible claim is stored as
    aborted. A bad board gets findings, and costs no other. A file that would take you past your
    quota of imported boards, 20,000 unless the operator sets another, is refused whole.
    """
    return await call.use(Imports).store(body, call.player.id, query.visibility, call.new_id)


ROUTES = (import_boards,)
