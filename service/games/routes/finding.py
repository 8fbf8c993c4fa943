"""Finding opponents: strangers by matchmaking, and the same ones again by a rematch."""

import secrets
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.game import OptionValues
from domain.game.commands import CreateGame, OfferRematch, TakeSeat
from domain.game.seating import check_rematch
from domain.refusal import RefusedError
from domain.state.game import Game
from domain.view.game_view import View
from service.access import games as policy
from service.access.games import AtGame
from service.clock import now_ms
from service.errors import Problem
from service.games.games import Games
from service.games.guests import Guests
from service.games.lobby import Lobby
from service.games.matchmaking import Matchmaker
from service.games.routes import examples
from service.games.routes.access import readers_who_may
from service.games.routes.seating import RulesetKey, TurnSeconds, WhenOneLeaves
from service.games.snapshot import Snapshot
from service.games.views import Views
from service.http import OWN_ACCOUNT, Body, Call, route
from service.ids import derived_id

LONGEST_WAIT_SECONDS = 3600


class MatchRequest(Body):
    """The game that the caller wants to play."""

    ruleset: RulesetKey
    options: OptionValues = field(default_factory=dict)
    turn_seconds: TurnSeconds = None
    fill_after: Annotated[
        Annotated[int, Meta(ge=0, le=LONGEST_WAIT_SECONDS)] | None,
        Meta(description="Seconds after which house bots take the empty seats."),
    ] = None
    on_leave: WhenOneLeaves = "end"


@route(
    "POST",
    "/v1/matchmaking",
    access=OWN_ACCOUNT,
    scope="play",
    body_example={"ruleset": "trix", "turn_seconds": 30, "fill_after": 60},
    example=examples.VIEW,
)
async def find_match(call: Call, body: MatchRequest) -> View:
    """Find a game with strangers.

    You get a seat at the oldest table that matchmaking has set with the same ruleset, options,
    clock and `on_leave`, or at a new one. With `fill_after`, only at a table that waits no longer
    than that. Asking again while you wait gives the same table.
    """
    me, game_id = call.player.id, call.new_id()
    await call.use(Lobby).check_room_for(me, game_id)
    wanted = CreateGame(
        now_ms(),
        Actor("player", me),
        id=game_id,
        ruleset=body.ruleset,
        secret=secrets.token_hex(32),
        options=body.options,
        turn_seconds=body.turn_seconds,
        fill_after=body.fill_after,
        on_leave=body.on_leave,
    )
    return await call.use(Views).of(await call.use(Matchmaker).seat(wanted), me)


@route(
    "POST",
    "/v1/games/{game_id}/rematch",
    access=readers_who_may(policy.play),
    scope="play",
    errors=("not_released", "illegal_action"),
    example=examples.VIEW,
)
async def rematch(call: Call, game_id: str, allowed: Snapshot) -> View:
    """Play again with the same table.

    There is one new game, whoever asks. You sit down at it, and the other players' seats are
    reserved for them. The finished game's view names it in `rematch`.
    """
    me, games, guests = call.player.id, call.use(Games), call.use(Guests)
    by, old = Actor("player", me), allowed.game
    try:
        check_rematch(old, by)
    except RefusedError as refused:
        raise Problem(refused.refusal.code, refused.refusal.detail) from None
    new_id = derived_id(f"rematch {old.id} {old.created.secret}".encode(), 0)
    await call.use(Lobby).check_room_for(me, new_id)
    if old.rematch is None:
        await guests.keep(new_id, old.creator or me, await guests.names(old.id))
        await games.create(_again(old, new_id, by))
        await games.submit(old.id, OfferRematch(now_ms(), by, new_id))

    def sit(game: Game) -> TakeSeat | None:
        expected = not game.ended and any(seat.reserved == me for seat in game.seats)
        return TakeSeat(now_ms(), by) if expected else None

    while (outcome := await games.run(new_id, sit)).events:
        pass  # a player may hold several seats
    policy.play(AtGame(outcome.game, call.caller))
    return await call.use(Views).of(outcome.snapshot, me)


def _again(old: Game, game_id: str, by: Actor) -> CreateGame:
    created = old.created
    return CreateGame(
        now_ms(),
        by,
        id=game_id,
        ruleset=created.ruleset,
        secret=secrets.token_hex(32),
        options=created.options,
        seats=tuple(
            seat if seat.player == by.id else replace(seat, player=None, reserved=seat.player)
            for seat in old.seats
        ),
        visibility=created.visibility,
        rated=created.rated,
        turn_seconds=created.turn_seconds,
        directors=created.directors,
        venue=created.venue,
        on_leave=created.on_leave,
    )


ROUTES = (find_match, rematch)
