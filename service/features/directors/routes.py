from collections.abc import Iterable
from functools import partial
from typing import Annotated

from msgspec import Meta, json

from domain.game.appeals import appealed
from domain.rules.progression import MOST_DEALS
from domain.search.analysis import Analysis, PlayCost
from domain.state.game import Game
from domain.time import millis
from projections.audit import Audit
from service.access import games as policy
from service.access.games import AtGame, GameRights
from service.features.directors import examples, queue
from service.features.directors.auditor import Auditor
from service.features.directors.disputes import DisputeService
from service.features.directors.reading import DisputeReader
from service.features.directors.shapes import (
    Dispute,
    DisputeRequest,
    QueuedDispute,
    ReplyRequest,
    Ruling,
    RulingPreview,
    RulingRequest,
)
from service.features.games.routes.access import (
    AUDITORS,
    READERS,
    READERS_WITH_RIGHTS,
    read_with_rights,
)
from service.features.games.routes.common import GameQuery, Invite, retry_key
from service.features.games.snapshot import Snapshot
from service.http import OWN_ACCOUNT, Body, Call, Page, PageQuery, Reply, Rule, cached, route
from service.runtime.errors import Problem


class DocketQuery(PageQuery):
    invite: Invite = None


class AnalysisQuery(Body):
    deal: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_DEALS)] | None,
        Meta(description="Its `number`. Without it, the latest."),
    ] = None
    invite: Invite = None


class RulingQuery(Body):
    preview: Annotated[bool, Meta(description="Says what it would do, and stores nothing.")] = False


class _Reply(Body):
    """An Idempotency-Key must tell one dispute from another."""

    dispute: int
    statement: str


class _Withdrawal(Body):
    """Has no body on the wire, but an Idempotency-Key must tell one dispute from another."""

    dispute: int


@route(
    "GET",
    "/v1/games/{game_id}/audit",
    access=AUDITORS,
    cost=10,
    errors=("not_released",),
    returns=Audit,
    example=examples.AUDIT,
)
async def get_audit(call: Call, game_id: str, query: GameQuery, allowed: Snapshot) -> Reply:
    """Audit a game.

    Finds revokes that nobody claimed, leads out of turn, claims that differ from best play,
    timeouts, long thinks and rulings, and checks the chain and the deals. Until the game is
    released this is for its directors, and counts as a look at the hands, which is logged.
    """
    audit = partial(call.use(Auditor).audit, allowed)
    return await cached(call, ("audit", allowed.hash), audit)


@route(
    "GET",
    "/v1/games/{game_id}/analysis",
    access=AUDITORS,
    cost=10,
    errors=("not_released",),
    returns=Analysis,
    example=Analysis(1, "tricks", [PlayCost(6, 1, "KS", 1, ["4H", "2H"], 7)]),
)
async def get_analysis(call: Call, game_id: str, query: AnalysisQuery, allowed: Snapshot) -> Reply:
    """Find what each card of a deal cost.

    That is what it gave up against best play with all cards open, which nobody at the table had.
    It is for those who may read the audit, and counts as a look at the hands in the same way.
    """
    dealt = allowed.game.deal.dealt.number if allowed.game.deal else 0
    deal = query.deal or dealt
    if not 1 <= deal <= dealt:
        raise Problem("not_found", f"There is no such deal. This game has had {dealt}.")
    analysis = partial(call.use(Auditor).analysis, allowed, deal)
    return await cached(call, ("analysis", allowed.hash, deal), analysis)


@route(
    "GET",
    "/v1/games/{game_id}/rights",
    access=READERS_WITH_RIGHTS,
    errors=("not_released",),
    example=GameRights(True, True, True),
)
async def get_rights(call: Call, game_id: str, query: GameQuery, allowed: AtGame) -> GameRights:
    """Ask whether you direct a game.

    Admins do, and those whom an organiser appointed, with a token that has the scope `direct`.
    Nobody directs deals that they play or will play, at any table. Asking is not a look.
    """
    return policy.rights(allowed)


@route(
    "POST",
    "/v1/games/{game_id}/disputes",
    access=READERS,
    status=201,
    scope="play",
    keys="own",
    errors=("not_released", "illegal_action"),
    body_example=examples.DISPUTE_REQUEST,
    example=examples.DISPUTE,
)
async def open_dispute(
    call: Call, game_id: str, body: DisputeRequest, allowed: Snapshot
) -> Dispute:
    """Dispute an event of a game in which you have a seat.

    You may during the game or after it, ten times in all. Where a director is appointed, your
    first dispute stops the clock until it is closed, for ten minutes at most.
    """
    return await call.use(DisputeService).open_dispute(
        allowed.game, call.player, body, retry_key(call, body)
    )


@route(
    "GET",
    "/v1/games/{game_id}/disputes",
    access=READERS_WITH_RIGHTS,
    errors=("not_released",),
    example=Page([examples.DISPUTE]),
)
async def list_disputes(
    call: Call, game_id: str, query: DocketQuery, allowed: AtGame
) -> Page[Dispute]:
    """List a game's disputes, the oldest first.

    Another player's statement is sealed until the deal in which it was written is over, but the
    other sides read it at once if it is about a deal that is over. That of a private dispute stays
    sealed for all but the table and its directors.
    """
    seqs = _page_of(query, (d.seq for d in allowed.game.disputes))
    return Page(await call.use(DisputeReader).disputes(allowed, seqs.items), seqs.next)


@route(
    "POST",
    "/v1/games/{game_id}/disputes/{seq}/withdraw",
    access=READERS,
    scope="play",
    keys="own",
    errors=("not_released", "illegal_action"),
    example=examples.WITHDRAWN,
)
async def withdraw_dispute(call: Call, game_id: str, seq: int) -> Dispute:
    """Withdraw an open dispute of yours.

    If it had stopped the clock, the clock runs again.
    """
    retry = retry_key(call, _Withdrawal(seq))
    return await call.use(DisputeService).withdraw(game_id, call.player, seq, retry)


@route(
    "POST",
    "/v1/games/{game_id}/disputes/{seq}/replies",
    access=READERS,
    status=201,
    scope="play",
    keys="own",
    errors=("not_released", "illegal_action"),
    body_example={"statement": "I had no spade left."},
    example=examples.DISPUTE,
)
async def reply_to_dispute(call: Call, game_id: str, seq: int, body: ReplyRequest) -> Dispute:
    """Answer an open dispute of a game in which you have a seat.

    You may five times. The reply is the dispute, with all its `replies`.
    """
    retry = retry_key(call, _Reply(seq, body.statement))
    return await call.use(DisputeService).reply(game_id, call.player, seq, body.statement, retry)


@route(
    "GET",
    "/v1/disputes",
    access=OWN_ACCOUNT,
    scope="direct",
    cost=5,
    example=Page([examples.QUEUED]),
)
async def list_waiting_disputes(call: Call, query: PageQuery) -> Page[QueuedDispute]:
    """Read your queue as a director.

    It has the open disputes of all the games on which you may rule, the oldest first.
    """
    place = query.position(queue.Place) or queue.START
    found = await call.use(DisputeService).waiting_for(call.player, place, query.limit + 1)
    return query.page(found, lambda one: queue.Place(millis(one.at), one.game, one.seq))


async def _may_rule(call: Call, game_id: str, body: RulingRequest, **_: object) -> Game:
    at = await read_with_rights(call, game_id)
    policy.rule(at, appeal=appealed(at.game, body.dispute, body.supersedes) is not None)
    return at.game


@route(
    "POST",
    "/v1/games/{game_id}/rulings",
    access=Rule(_may_rule),
    status=201,
    scope="direct",
    keys="own",
    errors=("not_released", "game_over", "illegal_action"),
    body_example=examples.RULING_REQUEST,
    returns=Ruling,
    also={200: (RulingPreview, RulingPreview(None, [], (7, 4, 7, 4), None, []), "preview")},
    example=examples.RULING,
)
async def make_ruling(
    call: Call, game_id: str, query: RulingQuery, body: RulingRequest, allowed: Game
) -> Ruling | Reply:
    """Rule on a game that you direct.

    Uphold or dismiss a dispute, or rule without one. The view keeps the table's `result` beside
    the `official_result`, which leaderboards and standings follow. A ruling that `supersedes`
    another, or that closes a dispute about one, is an appeal: where a tournament names `appeals`,
    only they may make it.
    """
    if query.preview:
        preview = await call.use(DisputeService).preview(allowed, call.player, body)
        return Reply(json.encode(preview))
    return await call.use(DisputeService).rule(allowed, call.player, body, retry_key(call, body))


@route(
    "GET",
    "/v1/games/{game_id}/rulings",
    access=READERS_WITH_RIGHTS,
    errors=("not_released",),
    example=Page([examples.RULING]),
)
async def list_rulings(
    call: Call, game_id: str, query: DocketQuery, allowed: AtGame
) -> Page[Ruling]:
    """List a game's rulings, the oldest first, with those that were superseded.

    A reason is sealed until the deal in which it was given is over, since it may name cards.
    """
    seqs = _page_of(query, (r.seq for r in allowed.game.rulings))
    return Page(await call.use(DisputeReader).rulings(allowed, seqs.items), seqs.next)


def _page_of(query: PageQuery, seqs: Iterable[int]) -> Page[int]:
    after = query.position(int) or 0
    return query.page([seq for seq in seqs if seq > after], int)
