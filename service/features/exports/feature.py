from service.features.declaration import Feature
from service.features.exports.routes import ROUTES

FEATURE = Feature(routes=ROUTES)
