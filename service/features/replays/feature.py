from service.features.declaration import Feature
from service.features.replays import broadcast_routes, note_routes, notes, position_routes
from service.features.replays.broadcasts import Broadcasts
from service.http import routes_in

FEATURE = Feature(
    routes=routes_in(broadcast_routes, note_routes, position_routes),
    parts=(Broadcasts, notes.Notes),
    erase=notes.erase,
)
