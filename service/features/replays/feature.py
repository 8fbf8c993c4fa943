from service.features.declaration import Feature
from service.features.games.games import Games
from service.features.replays import notes
from service.features.replays.broadcasts import Broadcasts
from service.features.replays.routes import ROUTES


async def _listen(games: Games, broadcasts: Broadcasts) -> None:
    games.listeners.append(broadcasts.on_change)


FEATURE = Feature(
    routes=ROUTES, parts=(Broadcasts, notes.Notes), on_start=_listen, erase=notes.erase
)
