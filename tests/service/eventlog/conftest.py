import pytest

from service.storage.database import open_database


@pytest.fixture
async def db(store):
    async with open_database(store.database_url, store.data_dir) as opened:
        yield opened
