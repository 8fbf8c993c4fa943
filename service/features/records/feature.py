from service.features.declaration import Feature
from service.features.records.keys import Keys
from service.features.records.routes import ROUTES


async def _make_first_key(keys: Keys) -> None:
    await keys.make_first()


FEATURE = Feature(routes=ROUTES, parts=(Keys,), on_start=_make_first_key)
