"""Throwaway stores for benchmarks that work below HTTP."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from service.storage.base import Database
from tests.harness import Postgres

# The arguments of `open_database`.
Location = tuple[str | None, Path]


def empty_stores(count: int) -> Iterator[list[Location]]:
    """That many SQLite stores, and then that many PostgreSQL ones."""
    with TemporaryDirectory() as folder:
        yield [(None, Path(folder, str(number))) for number in range(count)]
        with Postgres() as cluster:
            yield [(cluster.new_database(), Path(folder)) for _ in range(count)]


async def add_players(db: Database, count: int, random: Random) -> list[str]:
    players = [random.randbytes(8).hex() for _ in range(count)]
    await db.execute_many(
        "INSERT INTO players (id, name, role, created_at) VALUES ($1, $1, 'player', 0)",
        [(player,) for player in players],
    )
    return players
