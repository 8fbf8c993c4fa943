from service.features.accounts.accounts import Accounts
from service.features.declaration import Feature, ReadModel
from service.features.games.games import Games
from service.features.leaderboards import exclusions, rebuild, routes
from service.features.leaderboards.drainer import Drainer
from service.features.leaderboards.leaderboards import Leaderboards
from service.features.leaderboards.listing import renew_boards_of
from service.http import routes_in


async def _listen(games: Games, accounts: Accounts, drainer: Drainer) -> None:
    games.listeners.append(drainer.on_change)
    accounts.renaming_steps.append(renew_boards_of)


FEATURE = Feature(
    routes=routes_in(routes),
    parts=(Leaderboards, Drainer),
    on_start=_listen,
    workers=(Drainer.run,),
    read_models=(ReadModel("Leaderboards", "results", rebuild.count, rebuild.rebuild),),
    erase=exclusions.erase,
)
