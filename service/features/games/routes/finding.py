"""Finding opponents: strangers by matchmaking, and the same ones again by a rematch."""

import secrets
from typing import Annotated

from msgspec import Meta, field

from domain.events.base import Actor
from domain.events.game import OptionValues
from domain.game.commands import CreateGame
from domain.view.game_view import View
from service.access import games as policy
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.lobby import Lobby
from service.features.games.matchmaking.matchmaker import Matchmaker
from service.features.games.rematches import Rematches
from service.features.games.routes import examples
from service.features.games.routes.access import readers_who_may
from service.features.games.routes.seating import PlayerId, RulesetKey, TurnSeconds, WhenOneLeaves
from service.features.games.snapshot import Snapshot
from service.features.games.views import Views
from service.http import OWN_ACCOUNT, Body, Call, route
from service.runtime.clock import now_ms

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
    partner: Annotated[
        PlayerId | None,
        Meta(description="A player's id. Two who name each other sit as one side."),
    ] = None
    mixed: Annotated[
        bool, Meta(description="Programs and people are matched apart, unless both send true.")
    ] = False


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

    You get a seat among those who asked for the same ruleset, options, clock and `on_leave`, and
    whose ratings are near yours, or at a new table. The range widens as you wait, and you may be
    moved to another table: your view of this one then names it in `moved_to`. With `partner`, you
    wait alone until they ask too. Asking again while you wait gives your present table.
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
        matched=True,
    )
    snapshot = await call.use(Matchmaker).seat(wanted, body.partner, mixed=body.mixed)
    return await call.use(Views).of(snapshot, me)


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
    reserved for them. The finished game's view names it in `rematch`. If that game was called off,
    or has no seat left for you, another takes its place.
    """
    rematches = Rematches(call.use(Games), call.use(Guests), call.use(Lobby))
    snapshot = await rematches.seat(allowed.game, call.player.id)
    return await call.use(Views).of(snapshot, call.player.id)
