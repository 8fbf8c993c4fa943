from service.features.declaration import Feature
from service.features.records import routes
from service.features.records.keys import Keys
from service.http import routes_in


async def _make_first_key(keys: Keys) -> None:
    await keys.make_first()


FEATURE = Feature(routes=routes_in(routes), parts=(Keys,), on_start=_make_first_key)
