from service.features.backends import routes
from service.features.backends.players import BackendPlayers
from service.features.backends.tokens import PlayerTokens
from service.features.declaration import Feature
from service.http import routes_in

FEATURE = Feature(
    routes=routes_in(routes),
    parts=(BackendPlayers, PlayerTokens),
    workers=(PlayerTokens.sweep,),
)
