from service.features.declaration import Feature
from service.features.seasons import routes
from service.http import routes_in

FEATURE = Feature(routes=routes_in(routes))
