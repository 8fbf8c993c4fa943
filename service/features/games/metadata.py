"""What a game's creator notes about it. It lives beside the log, to be erased."""

from typing import Annotated

from msgspec import Meta, json

from service.features.games.change import Outcome
from service.runtime.caches import Cache, Caches
from service.runtime.errors import invalid
from service.runtime.parts import Part
from service.storage.base import Database, Transaction

MAX_BYTES = 2048
CACHED_MEGABYTES = 10
PAIR_BYTES = 150
"""What a key and its value take in memory, besides their text."""

Metadata = Annotated[
    dict[str, str],
    Meta(
        description=f"Your own notes: up to {MAX_BYTES} bytes of keys and values, in UTF-8. "
        "Only you see them, in the view and on the feed."
    ),
]

_decode = json.Decoder(dict[str, str]).decode


def _text_bytes(metadata: dict[str, str]) -> int:
    return sum(len(key.encode()) + len(value.encode()) for key, value in metadata.items())


def check_size(metadata: dict[str, str]) -> None:
    if (size := _text_bytes(metadata)) > MAX_BYTES:
        raise invalid("metadata", f"keep its keys and values to {MAX_BYTES} bytes, not {size}")


async def insert(tx: Transaction, created: Outcome, metadata: dict[str, str]) -> None:
    """In the transaction that stores the game, so that it is never seen without them."""
    await tx.execute(
        """INSERT INTO game_metadata SELECT $1, id, $3 FROM players
           WHERE id = $2 AND erased_at IS NULL""",
        *(created.game.id, created.game.creator, json.encode(metadata).decode()),
    )


async def erase(tx: Transaction, player: str) -> None:
    await tx.execute("DELETE FROM game_metadata WHERE creator = $1", player)


class MetadataCache(Part):
    """Metadata never changes, so the moves of a game's creator need not read it again."""

    def __init__(self, db: Database, caches: Caches) -> None:
        self._db = db
        self._by_game: Cache[str, dict[str, str]] = caches.of_bytes(
            "game_metadata", CACHED_MEGABYTES, lambda one: PAIR_BYTES * len(one) + _text_bytes(one)
        )

    def keep(self, game_id: str, metadata: dict[str, str]) -> None:
        self._by_game[game_id] = metadata

    async def of(self, game_id: str) -> dict[str, str]:
        if (metadata := self._by_game.get(game_id)) is None:
            sql = "SELECT metadata FROM game_metadata WHERE game_id = $1"
            metadata = _decode(await self._db.fetch_value(sql, game_id) or "{}")
            self.keep(game_id, metadata)
        return metadata
