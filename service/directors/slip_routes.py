"""The slips of a table with real cards, from its players or from a director."""

from typing import Annotated

from msgspec import Meta

from domain.events.base import Actor
from domain.events.slips import Slip
from domain.game.commands import ConfirmSlip, WriteSlip
from domain.state.game import Game
from service.clock import now_ms
from service.directors.rights import DirectorRights
from service.errors import Problem
from service.games.access import Access, usual_viewer
from service.games.games import Games
from service.games.routes import examples
from service.games.routes.common import Seq, retry_key
from service.games.routes.playing import ActionResult
from service.games.views import Views, seen_by
from service.http import Body, Call, route

_ERRORS = ("not_released", "game_over", "illegal_action", "impossible_slip")
_EXAMPLE = ActionResult(examples.NEW_EVENTS, examples.VIEW_AFTER)


class Confirmation(Body):
    """Which slip the caller agrees to."""

    seq: Annotated[
        Seq | None,
        Meta(description="The view's `slip.seq`. If another has replaced it, nothing is done."),
    ] = None


@route(
    "POST",
    "/v1/games/{game_id}/slips",
    scope="play",
    keys="own",
    errors=_ERRORS,
    body_example={"deal": 1, "declarer": 2, "contract": "diamonds", "counts": [1, 4, 8, 0]},
    example=_EXAMPLE,
)
async def write_slip(call: Call, game_id: str, body: Slip) -> ActionResult:
    """Write the slip of a deal that was played with real cards, or correct one.

    The view's `pad` says what the next slip gives. A director's slip counts at once, as does one
    at a table where no other side has an account. A player's waits in the view's `slip`, in place
    of any before it, until it is confirmed. A director's token needs `direct` as well. Only a
    director changes a director's slip, or any slip once its tournament has finished.
    """
    game = (await call.use(Access).open(game_id, call.player)).game
    directs = await call.use(DirectorRights).may_hear(call.player, game, appeal=False)
    by = Actor("director" if directs else "player", call.player.id)
    return await _run(call, game, WriteSlip(now_ms(), by, body), body)


@route(
    "POST",
    "/v1/games/{game_id}/slips/confirm",
    scope="play",
    keys="own",
    errors=(*_ERRORS, "stale_decision"),
    body_example={"seq": 4},
    example=_EXAMPLE,
)
async def confirm_slip(call: Call, game_id: str, body: Confirmation) -> ActionResult:
    """Confirm the slip that a player of another side has written.

    If it is wrong, write the right one instead, or open a dispute.
    """
    game = (await call.use(Access).open(game_id, call.player)).game
    by = Actor("player", call.player.id)
    return await _run(call, game, ConfirmSlip(now_ms(), by, body.seq), body)


async def _run(
    call: Call, game: Game, command: WriteSlip | ConfirmSlip, body: Body | Slip
) -> ActionResult:
    me, tournament = call.player.id, game.created.tournament
    is_final = tournament and await call.use(DirectorRights).tournaments.has_finished(tournament)

    def unless_final(_: Game) -> WriteSlip | ConfirmSlip:
        """Asked inside `run`, so that a retry of the slip that ended it all gets its reply."""
        if is_final and command.by.type != "director":
            raise Problem("forbidden", "The tournament has finished. Ask a director to correct it.")
        return command

    outcome = await call.use(Games).run(game.id, unless_final, retry=retry_key(call, body))
    view = await call.use(Views).of(outcome.snapshot, me)
    return ActionResult(seen_by(usual_viewer(outcome.game, me), outcome.events), view)


ROUTES = (write_slip, confirm_slip)
