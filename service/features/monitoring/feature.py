from service.features.declaration import Feature
from service.features.monitoring import routes
from service.http import routes_in
from service.runtime.caches import Caches

FEATURE = Feature(routes=routes_in(routes), parts=(Caches,), workers=(Caches.run,))
