from service.features.declaration import Feature
from service.features.oauth.codes import AuthorizationCodes
from service.features.oauth.routes import ROUTES

FEATURE = Feature(routes=ROUTES, parts=(AuthorizationCodes,))
