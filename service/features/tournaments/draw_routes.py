"""What a correction does to the rounds that were drawn before it."""

from domain.events.base import Actor
from domain.game.aggregate import decide_and_evolve
from domain.game.commands import Command, Forfeit, MoveForfeit, WriteSlip
from domain.tournament import commands
from service.features.games.games import Games
from service.features.tournaments import examples
from service.features.tournaments.access import (
    CORRECTING_OFFICIALS,
    REDRAWING_ORGANIZER,
    TOURNAMENT_READERS,
)
from service.features.tournaments.requests import Correction, InviteQuery
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.serving import PATH, official, submit
from service.features.tournaments.shapes import DrawChange, DrawCheck, TournamentRound
from service.features.tournaments.tournaments import Tournaments
from service.http import Call, route
from service.runtime.clock import now_ms
from service.runtime.errors import invalid, unless_refused


@route(
    "POST",
    f"{PATH}/rounds/{{number}}/redraw",
    access=REDRAWING_ORGANIZER,
    scope="organize",
    backends="too",
    cost=5,
    errors=("game_over", "illegal_action", "already_begun"),
    example=examples.ROUND,
)
async def redraw_round(call: Call, tournament_id: str, number: int) -> TournamentRound:
    """Pair the open round again, from the present results and entrants.

    For the organiser. Tables that do not change keep their numbers and their games. The others are
    replaced, and count for nothing. It is refused once one of those has begun: it has a slip, a
    move that a person made, or a result. One who plays in an online round may redraw it only after
    a result was corrected.
    """
    await call.use(TournamentRunner).follow(tournament_id)
    shown = await submit(call, tournament_id, commands.Redraw(number), official(call))
    return shown.round(shown.state.rounds[number - 1])


@route(
    "GET",
    f"{PATH}/draw",
    access=TOURNAMENT_READERS,
    cost=5,
    example=DrawCheck(DrawChange(2, "can_be_redrawn", [1, 2], [])),
)
async def check_draw(call: Call, tournament_id: str, query: InviteQuery) -> DrawCheck:
    """Ask whether the open round still follows from the results.

    It may not, once a result of an earlier round is corrected.
    """
    loaded = await call.use(TournamentRunner).follow(tournament_id)
    return DrawCheck(await call.use(Tournaments).draw_change(loaded))


@route(
    "POST",
    f"{PATH}/draw/preview",
    access=CORRECTING_OFFICIALS,
    scope="direct",
    cost=5,
    errors=("game_over", "illegal_action", "impossible_slip"),
    body_example={"game": examples.GAME, "slip": {"scores": [2, 5]}},
    example=DrawCheck(DrawChange(2, "stands", [1], [1])),
)
async def preview_draw(call: Call, tournament_id: str, body: Correction) -> DrawCheck:
    """Ask what a slip or a forfeit would do to later rounds. Nothing is stored.

    For the organiser and directors. One who plays the same deals can ask only about a slip at
    their own table. A ruling's own preview has the same `draw`.
    """
    if (body.slip is None) == (body.seats is None):
        raise invalid("slip", "give either this or `seats`")
    await call.use(TournamentRunner).follow(tournament_id)
    game = await call.use(Games).load(body.game)
    now, by, seats = now_ms(), official(call), tuple(body.seats or ())
    command: Command = (MoveForfeit if game.ended else Forfeit)(now, by, seats)
    if body.slip:
        writer = Actor("player", by.id) if game.has_played(call.player.id) else by
        command = WriteSlip(now, writer, body.slip, is_official=True)
    draft = unless_refused(decide_and_evolve(game, command))
    return DrawCheck(await call.use(Tournaments).draw_change_if(draft.game))
