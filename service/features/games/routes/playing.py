"""Making a move."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.actions import Action, SeatNumber
from domain.events.base import Actor
from domain.game.commands import Act
from domain.view.game_view import View
from domain.view.redaction import SeenEvent
from service.access.games import usual_viewer
from service.features.games.routes import examples
from service.features.games.routes.access import PLAYERS, Commands
from service.features.games.routes.common import ExplainQuery, Seq, retry_key
from service.features.games.views import Views, seen_by
from service.http import Body, Call, route
from service.runtime.clock import now_ms


class ActionRequest(Body):
    """One of the view's `legal` or `may` actions."""

    action: Action
    decision: Annotated[
        Seq | None,
        Meta(description="The view's `decision`. If the table has moved on, nothing is done."),
    ] = None
    seat: Annotated[
        SeatNumber | None,
        Meta(description="Which of your seats acts. Without it, the first of them in `to_act`."),
    ] = None


class ActionResult(Struct, gc=False):
    """All that followed from an action, house bots' turns included, and the game after it."""

    events: list[SeenEvent]
    view: View


@route(
    "POST",
    "/v1/games/{game_id}/actions",
    access=PLAYERS,
    scope="play",
    backends="too",  # to `abort` a game that it made
    keys="own",
    errors=(
        "not_released",
        "game_over",
        "stale_decision",
        "not_your_turn",
        "card_not_held",
        "must_follow_suit",
        "must_trump",
        "must_beat",
        "illegal_action",
    ),
    body_example=ActionRequest(examples.ACTION, examples.VIEW.decision),
    example=ActionResult(examples.NEW_EVENTS, examples.VIEW_AFTER),
)
async def take_action(
    call: Call, game_id: str, query: ExplainQuery, body: ActionRequest, allowed: Commands
) -> ActionResult:
    """Play a card, or take any other action.

    The reply comes once the action is durable. Send `decision` and an Idempotency-Key, and a
    request can be repeated safely: on any node, and after a restart.
    """
    me = call.player.id
    command = Act(now_ms(), Actor("player", me), body.action, body.seat, body.decision)
    outcome = await allowed.run(command, retry_key(call, body))
    viewer = usual_viewer(outcome.game, me)
    seat = body.seat if body.seat in viewer.seats or outcome.game.released else None
    view = await call.use(Views).of(outcome.snapshot, me, viewer, seat, query.explain_in)
    return ActionResult(seen_by(viewer, outcome.events), view)
