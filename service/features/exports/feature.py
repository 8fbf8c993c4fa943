from service.features.declaration import Feature
from service.features.exports import routes
from service.features.exports.games import GameReader
from service.http import routes_in

FEATURE = Feature(routes=routes_in(routes), parts=(GameReader,))
