import pytest

from service.features.games.automatic import IdleLimits
from service.features.games.games import Games
from service.runtime.caches import Caches
from service.storage.database import open_database


@pytest.fixture
def ann(api):
    return api.register()


@pytest.fixture
def four(api):
    return [api.register() for _ in range(4)]


@pytest.fixture
async def db(store):
    async with open_database(store.database_url, store.data_dir) as opened:
        yield opened


@pytest.fixture
def games(db):
    return Games(db, IdleLimits(3600, 3600), Caches())
