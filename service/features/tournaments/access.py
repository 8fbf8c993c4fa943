"""The rules that the routes of a tournament declare."""

from collections.abc import Callable

from service.access import tournaments as policy
from service.access.tournaments import AtTournament
from service.features.tournaments.requests import Correction
from service.features.tournaments.tournaments import Tournaments
from service.http import Call, Rule


async def read_tournament(
    call: Call, tournament_id: str, query: object = None, body: object = None, **_: object
) -> AtTournament:
    invite = getattr(body, "invite", None) or getattr(query, "invite", None)
    tournaments = call.use(Tournaments)
    at = await tournaments.facts(await tournaments.snapshot(tournament_id), call.caller, invite)
    policy.read(at)
    return at


def readers_who_may(deed: Callable[[AtTournament], None]) -> Rule:
    async def ask(call: Call, tournament_id: str, **_: object) -> AtTournament:
        deed(at := await read_tournament(call, tournament_id))
        return at

    return Rule(ask)


async def _officiate_at_table(
    call: Call, tournament_id: str, game_id: str | None = None, body: object = None
) -> None:
    """The table's game is named in the path, or else in the body."""
    at = await read_tournament(call, tournament_id)
    policy.officiate_at(at, place := at.state.table_of(game_id or getattr(body, "game", "")))
    if place is None:
        raise policy.no_such_table()


async def _preview_correction(call: Call, tournament_id: str, body: Correction) -> None:
    at = await read_tournament(call, tournament_id)
    place = at.state.table_of(body.game)
    policy.preview_correction(at, place, is_slip=body.slip is not None)
    if place is None:
        raise policy.no_such_table()


TABLE_OFFICIALS = Rule(_officiate_at_table)
CORRECTING_OFFICIALS = Rule(_preview_correction)
TOURNAMENT_READERS = Rule(read_tournament)
ITS_ORGANIZER = readers_who_may(policy.organize)
ITS_OFFICIALS = readers_who_may(policy.officiate)
REDRAWING_ORGANIZER = readers_who_may(policy.redraw)
