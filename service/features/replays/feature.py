from service.features.declaration import Feature
from service.features.games.games import Games
from service.features.replays import broadcast_routes, note_routes, notes, position_routes
from service.features.replays.broadcasts import Broadcasts
from service.http import routes_in


async def _listen(games: Games, broadcasts: Broadcasts) -> None:
    games.listeners.append(broadcasts.on_change)


FEATURE = Feature(
    routes=routes_in(broadcast_routes, note_routes, position_routes),
    parts=(Broadcasts, notes.Notes),
    on_start=_listen,
    erase=notes.erase,
)
