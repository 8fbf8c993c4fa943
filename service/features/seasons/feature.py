from service.features.declaration import Feature
from service.features.seasons.routes import ROUTES

FEATURE = Feature(routes=ROUTES)
