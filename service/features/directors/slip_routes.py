"""The slips of a table with real cards, from its players or from a director."""

from typing import Annotated

from msgspec import Meta

from domain.events.base import Actor
from domain.events.slips import Slip
from domain.game.commands import ConfirmSlip, WriteSlip
from domain.state.game import Game
from service.access import games as policy
from service.access.games import AtGame, usual_viewer
from service.features.games.games import Games
from service.features.games.routes import examples
from service.features.games.routes.access import READERS_WITH_RIGHTS
from service.features.games.routes.common import Seq, retry_key
from service.features.games.routes.playing import ActionResult
from service.features.games.views import Views, seen_by
from service.http import Body, Call, route
from service.runtime.clock import now_ms

_ERRORS = ("not_released", "game_over", "illegal_action", "impossible_slip")
_EXAMPLE = ActionResult(examples.NEW_EVENTS, examples.VIEW_AFTER)


class SlipQuery(Body):
    ask_first: Annotated[
        bool, Meta(description="Refuse a slip that looks like a mistake, with `doubtful_slip`.")
    ] = False


class Confirmation(Body):
    """Which slip the caller agrees to."""

    seq: Annotated[
        Seq | None,
        Meta(description="The view's `slip.seq`. It is needed if that slip has replaced another."),
    ] = None


@route(
    "POST",
    "/v1/games/{game_id}/slips",
    access=READERS_WITH_RIGHTS,
    scope="play",
    keys="own",
    errors=(*_ERRORS, "doubtful_slip"),
    body_example={"deal": 1, "declarer": 2, "contract": "diamonds", "counts": [1, 4, 8, 0]},
    example=_EXAMPLE,
)
async def write_slip(
    call: Call, game_id: str, query: SlipQuery, body: Slip, allowed: AtGame
) -> ActionResult:
    """Write the slip of a deal that was played with real cards, or correct one.

    The view's `pad` says what the next slip gives. A director's slip counts at once, as does one
    at a table where no other side has an account. A player's waits in the view's `slip`, in place
    of any before it, until it is confirmed. A director's token needs `direct` as well. Only a
    director changes a director's slip, or any slip once its tournament has finished. The slip of
    a player who runs the tournament counts at once, unless an opponent has spoken for that deal.
    """
    directs = policy.may_hear(allowed, appeal=False)
    by = Actor("director" if directs else "player", call.player.id)
    is_official = policy.runs_its_tournament(allowed)
    command = WriteSlip(now_ms(), by, body, is_official=is_official, ask_first=query.ask_first)
    return await _run(call, allowed, command, body)


@route(
    "POST",
    "/v1/games/{game_id}/slips/confirm",
    access=READERS_WITH_RIGHTS,
    scope="play",
    keys="own",
    errors=(*_ERRORS, "stale_decision"),
    body_example={"seq": 4},
    example=_EXAMPLE,
)
async def confirm_slip(
    call: Call, game_id: str, body: Confirmation, allowed: AtGame
) -> ActionResult:
    """Confirm the slip that a player of another side has written.

    If it is wrong, write the right one instead, or open a dispute.
    """
    by = Actor("player", call.player.id)
    return await _run(call, allowed, ConfirmSlip(now_ms(), by, body.seq), body)


async def _run(
    call: Call, at: AtGame, command: WriteSlip | ConfirmSlip, body: Body | Slip
) -> ActionResult:
    me = call.player.id

    def unless_final(_: Game) -> WriteSlip | ConfirmSlip:
        """Asked inside `run`, so that a retry of the slip that ended it all gets its reply."""
        if command.by.type != "director":
            policy.write_slip_as_player(at)
        return command

    outcome = await call.use(Games).run(at.game.id, unless_final, retry=retry_key(call, body))
    view = await call.use(Views).of(outcome.snapshot, me)
    return ActionResult(seen_by(usual_viewer(outcome.game, me), outcome.events), view)
