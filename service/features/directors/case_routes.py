"""Handing over a case."""

from functools import cache, partial
from importlib.metadata import version

from msgspec import json, to_builtins

from domain.game.chain import decode_event
from domain.view.redaction import Viewer
from projections.audit import Audit
from projections.cases.page import POLICY, Case, Text, case_page, related
from projections.records.checkpoint import Checkpoint
from projections.records.record import encode_record
from service.access import games as policy
from service.access.games import AtGame
from service.eventlog.rows import EventRow
from service.features.accounts.accounts import Accounts
from service.features.directors.auditor import Auditor
from service.features.directors.reading import DisputeReader
from service.features.games.access import Access, VisibleGame
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.history import from_rows
from service.features.games.routes.access import read_game
from service.features.games.routes.common import GameQuery
from service.features.records.keys import Keys
from service.http import Call, Reply, Rule, route
from service.runtime.errors import Problem

_release = cache(version)


async def _may_read_case(
    call: Call, game_id: str, seq: int, query: GameQuery
) -> tuple[AtGame, VisibleGame]:
    access, snapshot = call.use(Access), await read_game(call, game_id, query)
    if all(dispute.seq != seq for dispute in snapshot.game.disputes):
        raise Problem("not_found", f"This game has no dispute {seq}.")
    at = await access.with_all_facts(AtGame(snapshot.game, call.caller))
    cards = partial(policy.see_cards, all_hands=policy.rights(at).director)
    return at, await access.show(snapshot, call.caller, cards)


@route(
    "GET",
    "/v1/games/{game_id}/disputes/{seq}/case",
    access=Rule(_may_read_case),
    cost=10,
    errors=("not_released",),
    produces={"text/html": "<!doctype html>…"},
)
async def get_case(
    call: Call, game_id: str, seq: int, query: GameQuery, allowed: tuple[AtGame, VisibleGame]
) -> Reply:
    """Download a dispute's case file.

    It is one printable page with the position, the play, think times, the solver's verdict on
    claims, the statements and the rulings, appeals included. It shows what you may see; for a
    director before release that is a look. Once the game is released it holds the signed record,
    and `triomphe verify` checks it.
    """
    reader, (snapshot, viewer) = allowed
    game = snapshot.game
    audit = await call.use(Auditor).audit(snapshot) if viewer.all_hands else None
    signed = (await call.use(Keys).signer()).sign(game.id, game.seq, snapshot.hash)
    people = [seat.player for seat in (*game.seats_with_leavers, *game.replaced)]
    people += [ruling.director for ruling in game.rulings]
    case = Case(
        release=_release("triomphe"),
        dispute=seq,
        names=dict(await call.use(Accounts).names([one for one in people if one])),
        texts=await _texts(call, reader._replace(game=game), seq),
        claims=[],
        checkpoint=to_builtins(signed),
        guests=await call.use(Guests).names(game.id),
    )
    log, args = call.use(Games).log, (viewer, case, audit, signed if game.released else None)
    page = await from_rows(log, game.id, game.seq, _page, *args, head=snapshot.hash, is_slow=True)
    headers = {"content-security-policy": f"{POLICY}; frame-ancestors 'none'"}
    return Reply(
        page, media_type="text/html", headers=headers, filename=f"{game.id}-case-{seq}.html"
    )


async def _texts(call: Call, reader: AtGame, dispute: int) -> dict[int, Text]:
    shown = await call.use(DisputeReader).texts(reader, related(reader.game, dispute))
    return {seq: Text(one.text, one.salt) for seq, one in shown.items() if one.text and one.salt}


def _page(
    rows: list[EventRow], viewer: Viewer, case: Case, audit: bytes | None, signed: Checkpoint | None
) -> bytes:
    case.claims = json.decode(audit, type=Audit).claims if audit else []
    case.record = json.decode(encode_record(rows, signed)) if signed else None
    return case_page([decode_event(row.body) for row in rows], viewer, case).encode()
