from service.features.accounts import routes, sign_in_routes
from service.features.accounts.accounts import Accounts
from service.features.accounts.links import SignInLinks
from service.features.accounts.sign_in import SignIn
from service.features.declaration import Feature
from service.http import idempotency, routes_in
from service.http.idempotency import KeptReplies
from service.http.rate_limit import RateLimit
from service.runtime.caches import Caches
from service.settings import Settings
from service.storage.redis_link import RedisLink


def _rate_limit(settings: Settings, redis: RedisLink | None, caches: Caches) -> RateLimit | None:
    if settings.no_rate_limit:
        return None
    return RateLimit(settings.rate_limit, settings.rate_burst, redis, caches)


FEATURE = Feature(
    routes=routes_in(routes, sign_in_routes),
    parts=(Accounts, SignIn, SignInLinks, KeptReplies, _rate_limit),
    workers=(Accounts.run, KeptReplies.run),
    erase=idempotency.erase,
)
