from service.features.declaration import Feature
from service.features.monitoring.routes import ROUTES

FEATURE = Feature(routes=ROUTES)
