from service.features.accounts.links import PlayAgainst
from service.features.declaration import Feature, ReadModel
from service.features.games.access import ReadTournament
from service.features.tournaments import (
    draw_routes,
    entry_routes,
    play_routes,
    rebuild,
    result_routes,
    setup_routes,
)
from service.features.tournaments.rivals import Rivals
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.streams import TournamentStreams
from service.features.tournaments.tournaments import Tournaments
from service.http import routes_in


# Games and accounts need these two answers, and cannot import tournaments, which import them.
def _read_tournament(tournaments: Tournaments) -> ReadTournament:
    return tournaments.state


def _play_against(rivals: Rivals) -> PlayAgainst:
    return rivals.play_against


FEATURE = Feature(
    routes=routes_in(setup_routes, entry_routes, play_routes, draw_routes, result_routes),
    parts=(
        Tournaments,
        TournamentRunner,
        Rivals,
        TournamentStreams,
        _read_tournament,
        _play_against,
    ),
    workers=(TournamentRunner.run,),
    read_models=(ReadModel("Tournaments", "tournaments", rebuild.count, rebuild.rebuild),),
)
