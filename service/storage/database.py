"""Opens the configured store, with its schema up to date."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from service.storage.base import Database
from service.storage.migrate import migrate
from service.storage.postgres import open_postgres
from service.storage.sqlite import open_sqlite


@asynccontextmanager
async def open_database(
    url: str | None, data_dir: Path, *, serving: bool = False
) -> AsyncIterator[Database]:
    """PostgreSQL at `url`, or else SQLite in `data_dir`, where only one may be `serving`."""
    opening: AbstractAsyncContextManager[Database]
    opening = open_postgres(url) if url else open_sqlite(data_dir, serving=serving)
    async with opening as db:
        await migrate(db)
        yield db
