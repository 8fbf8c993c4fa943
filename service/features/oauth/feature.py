from service.features.declaration import Feature
from service.features.oauth import routes
from service.features.oauth.codes import AuthorizationCodes
from service.http import routes_in

FEATURE = Feature(routes=routes_in(routes), parts=(AuthorizationCodes,))
