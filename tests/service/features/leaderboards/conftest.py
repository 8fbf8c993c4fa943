import pytest

from service.features.leaderboards import history
from service.storage.database import open_database
from tests.service.features.leaderboards.club import Club


@pytest.fixture
async def club(store):
    async with open_database(store.database_url, store.data_dir) as db:
        yield Club(db)


@pytest.fixture
def small_batches(monkeypatch):
    """So that a short season already spans many transactions."""
    monkeypatch.setattr(history, "BATCH", 7)
