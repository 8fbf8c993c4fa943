"""A back end's players, under the ids by which it knows them."""

from typing import Annotated

from msgspec import Meta, Struct

from service.access.caller import Caller
from service.eventlog.locks import LockPerLog
from service.features.accounts import names
from service.features.accounts.accounts import Accounts
from service.runtime.clock import now_ms
from service.runtime.errors import Problem, invalid
from service.runtime.ids import new_id
from service.runtime.parts import Part
from service.storage.base import Database


class BackendPlayer(Struct):
    """One of a back end's players."""

    id: Annotated[str, Meta(description="Their id in games and tournaments.")]
    name: Annotated[str, Meta(description="As it was normalised, without the back end's.")]


def no_such_external_id() -> Problem:
    return Problem("not_found", "You have no player with that external id. PUT makes one.")


class BackendPlayers(Part):
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts
        # Changes wait for one lock in the database, and a crowd would hold every connection.
        self._locks = LockPerLog()

    async def get(self, backend: Caller, external_id: str) -> BackendPlayer:
        if player := await self._find(backend, external_id):
            return player
        raise no_such_external_id()

    async def put(
        self, backend: Caller, external_id: str, name: str, *, bot: bool
    ) -> BackendPlayer:
        """A back end may call this at each sign-in, so an unchanged name costs one read."""
        name = names.normalised(name)
        player = await self._find(backend, external_id)
        player = player or await self._insert(backend, external_id, name, bot)
        label = (await self._accounts.labels([player.id])).get(player.id) if bot else None
        if label and not label.is_program:
            raise invalid("bot", "this player was made as a person. Use a new external id")
        if player.name != name:
            await self._rename(backend, player.id, name)
        return BackendPlayer(player.id, name)

    async def erase(self, backend: Caller, external_id: str) -> None:
        async with self._locks.held(backend.id):
            await self._accounts.erase((await self.get(backend, external_id)).id)

    async def _find(self, backend: Caller, external_id: str) -> BackendPlayer | None:
        sql = "SELECT id, short_name FROM players WHERE backend = $1 AND external_id = $2"
        row = await self._db.fetch_one(sql, backend.id, external_id)
        return BackendPlayer(*row) if row else None

    async def _insert(
        self, backend: Caller, external_id: str, name: str, bot: bool
    ) -> BackendPlayer:
        """Gives the player of another request, if that one came first."""
        # A node believes a key for some seconds after its back end's removal has begun.
        row = await self._db.fetch_one(
            """INSERT INTO players
                   (id, name, short_name, role, created_at, backend, external_id, bot)
               SELECT $1, $2, $3, 'player', $4, player, $5, $7 FROM tokens WHERE id = $6
               ON CONFLICT (backend, external_id) WHERE external_id IS NOT NULL
               DO UPDATE SET external_id = $5 RETURNING id, short_name""",
            *(new_id(), names.with_backend(name, backend.name), name, now_ms(), external_id),
            *(backend.token_id, int(bot)),
        )
        if row is None:
            raise Problem("unauthenticated", "This token has been revoked.")
        return BackendPlayer(*row)

    async def _rename(self, backend: Caller, player: str, name: str) -> None:
        async with self._locks.held(backend.id), self._accounts.changing(player) as tx:
            if not await tx.execute(
                "UPDATE players SET name = $2, short_name = $3 WHERE id = $1 AND erased_at IS NULL",
                *(player, names.with_backend(name, backend.name), name),
            ):
                raise no_such_external_id()
            for step in self._accounts.renaming_steps:
                await step(tx, player)
