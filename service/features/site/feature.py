from service.features.declaration import Feature
from service.features.site.routes import ROUTES

FEATURE = Feature(routes=ROUTES)
