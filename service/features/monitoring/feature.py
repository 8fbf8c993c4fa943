from service.features.declaration import Feature
from service.features.monitoring.routes import ROUTES
from service.runtime.caches import Caches

FEATURE = Feature(routes=ROUTES, parts=(Caches,), workers=(Caches.run,))
