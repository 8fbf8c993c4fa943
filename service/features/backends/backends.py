"""What an operator does to a back end: adding it, replacing its key, and removing it."""

from typing import NamedTuple

from projections.names import name_key
from service.access.backends import KEY_SCOPES
from service.features.accounts import names
from service.features.accounts.accounts import Accounts
from service.features.accounts.players import NewPlayer, insert_player
from service.features.accounts.tokens import digest, insert_token
from service.runtime.errors import invalid
from service.runtime.ids import new_id
from service.storage.base import Database, Transaction

MAX_NAME_LENGTH = 32
ERASED_AT_ONCE = 25  # on SQLite, every move waits for the transaction


class Backend(NamedTuple):
    id: str
    name: str


class Backends:
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    async def add(self, name: str, *, all_games: bool) -> NewPlayer:
        name = names.normalised(name)
        if len(name) > MAX_NAME_LENGTH or not {"(", ")"}.isdisjoint(name_key(name)):
            fault = f"keep it to {MAX_NAME_LENGTH} characters, without brackets"
            raise invalid("name", f"{fault}: it is shown in brackets after each player's")
        async with self._db.transaction() as tx:
            made = await insert_player(tx, new_id(), name, "organizer", scopes=KEY_SCOPES)
            await tx.execute("INSERT INTO backends VALUES ($1, $2)", made.id, int(all_games))
        return made

    async def named(self, name: str) -> Backend | None:
        row = await self._db.fetch_one(
            "SELECT id, name FROM players JOIN backends USING (id) WHERE name_key = $1",
            digest(name_key(name)),
        )
        return Backend(*row) if row else None

    async def replace_key(self, backend: str) -> str:
        """The tokens that the old key asked for end with it, since it may have been stolen."""
        async with self._accounts.changing(backend) as tx:
            await _end_key(tx, backend)
            return (await insert_token(tx, backend, "from the operator", KEY_SCOPES)).token

    async def remove(self, backend: str) -> int:
        """Returns how many players it erased. The name goes last, so a failed run can be repeated.

        Its players are erased too, since nobody could sign in as them or ask for that any more.
        """
        async with self._accounts.changing(backend) as tx:
            await _end_key(tx, backend)
        erased = 0
        while rows := await self._db.fetch(
            "SELECT id FROM players WHERE backend = $1 AND external_id IS NOT NULL LIMIT $2",
            *(backend, ERASED_AT_ONCE),
        ):
            await self._accounts.erase(*(row["id"] for row in rows))
            erased += len(rows)
        await self._accounts.erase(backend)
        return erased


async def _end_key(tx: Transaction, backend: str) -> None:
    await tx.execute("DELETE FROM tokens WHERE player = $1", backend)
