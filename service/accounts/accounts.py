"""Players, and this node's cache of who holds which token and which name."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.accounts import changes, names
from service.accounts.tokens import Time, Tokens, digest, insert_token
from service.bounded import BoundedDict
from service.caller import SCOPES, Caller, Role
from service.clock import now_ms
from service.errors import Problem
from service.ids import new_id
from service.storage.base import Database, Duplicate, Row, Transaction

CACHED_PLAYERS = 100_000
POLL_SECONDS = 1.0
# The caches are believed only this long after a look for changes, so that a revoked token is
# refused within five seconds even by a node that can no longer look.
TRUST_SECONDS = 4.0

ErasureStep = Callable[[Transaction, str], Awaitable[object]]


class Account(Struct):
    """A player's account."""

    id: str
    name: str
    role: Role
    created_at: Time


class NewPlayer(Struct):
    """A new player, with their first token."""

    id: str
    name: Annotated[str, Meta(description="As it was normalised.")]
    token: Annotated[str, Meta(description="It has every scope, and is never shown again.")]


class Accounts:
    def __init__(self, db: Database) -> None:
        self.tokens = Tokens(db)
        # Each feature that keeps a player's own words adds the step that removes them.
        self.erasure_steps: list[ErasureStep] = []
        self._db = db
        self._callers: BoundedDict[bytes, Caller] = BoundedDict(CACHED_PLAYERS)
        self._names: BoundedDict[str, str | None] = BoundedDict(CACHED_PLAYERS)
        self._last_change: int | None = None
        self._trusted_until = 0.0

    async def register(self, name: str, role: Role = "player") -> NewPlayer:
        async with self._db.transaction() as tx:
            return await insert_player(tx, new_id(), name, role)

    async def get(self, player: str) -> Account:
        row = await self._db.fetch_one(
            "SELECT * FROM players WHERE id = $1 AND erased_at IS NULL", player
        )
        if row is None:
            raise _no_such_player()
        return _account(row)

    async def named(self, name: str) -> Account | None:
        row = await self._db.fetch_one(
            "SELECT * FROM players WHERE name_key = $1", digest(names.key(name))
        )
        return None if row is None else _account(row)

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        """Unknown and erased players are left out."""
        found, missing = {}, []
        for player in players:
            if name := self._names.get(player):
                found[player] = name
            elif player not in self._names:
                missing.append(player)
        if missing:
            as_of = self._last_change
            rows = await self._db.fetch("SELECT id, name FROM players WHERE id = ANY($1)", missing)
            found.update((player, name) for player, name in rows if name)
            if self._may_cache(as_of):
                self._names.update((player, name) for player, name in rows)
        return found

    async def authenticate(self, token: str) -> Caller | None:
        return await self._holder(digest(token))

    async def redeem(self, ticket: str) -> Caller | None:
        token_digest = await self.tokens.behind_ticket(ticket)
        return None if token_digest is None else await self._holder(token_digest)

    async def is_current(self, caller: Caller) -> bool:
        """Whether the token stands, and its holder has the same role."""
        return await self._holder(caller.token_digest) == caller

    async def revoke(self, player: str, token_id: str) -> None:
        async with changes.changing(self._db, player) as tx:
            sql = "DELETE FROM tokens WHERE id = $1 AND player = $2"
            if not await tx.execute(sql, token_id, player):
                raise Problem("not_found", "You have no token with that id.")
        await self._catch_up()

    async def set_role(self, player: str, role: Role) -> None:
        async with changes.changing(self._db, player) as tx:
            sql = "UPDATE players SET role = $2 WHERE id = $1 AND erased_at IS NULL"
            if not await tx.execute(sql, player, role):
                raise _no_such_player()
        await self._catch_up()

    async def erase(self, player: str) -> None:
        """Leaves only the id, which is all that the logs hold, so their games still verify."""
        async with changes.changing(self._db, player) as tx:
            if not await tx.execute(
                """UPDATE players SET name = NULL, name_key = NULL, role = 'player', erased_at = $2
                   WHERE id = $1 AND erased_at IS NULL""",
                *(player, now_ms()),
            ):
                raise _no_such_player()
            await tx.execute("DELETE FROM tokens WHERE player = $1", player)
            for step in self.erasure_steps:
                await step(tx, player)
        await self._catch_up()

    async def run(self) -> None:
        while True:
            await self._catch_up()
            await asyncio.sleep(POLL_SECONDS)

    async def _holder(self, token_digest: bytes) -> Caller | None:
        caller = self._callers.get(token_digest)
        if caller is None or time.monotonic() > self._trusted_until:
            as_of = self._last_change
            caller = await self.tokens.holder(token_digest)
            # Never a miss: another node may be about to commit that very token.
            if caller and self._may_cache(as_of):
                self._callers[token_digest] = caller
        return caller

    def _may_cache(self, as_of: int | None) -> bool:
        """Not if a change went by during the query, for what it read may predate that change."""
        return as_of is not None and as_of == self._last_change

    async def _catch_up(self) -> None:
        asked_at = time.monotonic()
        if self._last_change is None:
            latest = await changes.latest(self._db)
            self._last_change = self._last_change or latest
        if changed := await changes.since(self._db, self._last_change):
            self._forget(set(changed.values()))
            self._last_change = max(self._last_change, *changed)
        self._trusted_until = max(self._trusted_until, asked_at + TRUST_SECONDS)

    def _forget(self, players: set[str]) -> None:
        for player in players:
            self._names.pop(player, None)
        for caller in [caller for caller in self._callers.values() if caller.id in players]:
            del self._callers[caller.token_digest]


async def insert_player(
    tx: Transaction, player: str, name: str, role: Role = "player"
) -> NewPlayer:
    name = names.normalised(name)
    try:
        await tx.execute(
            """INSERT INTO players (id, name, name_key, role, created_at)
               VALUES ($1, $2, $3, $4, $5)""",
            *(player, name, digest(names.key(name)), role, now_ms()),
        )
    except Duplicate:
        raise Problem("name_taken", f"The name {name} is taken. Choose another.") from None
    return NewPlayer(player, name, (await insert_token(tx, player, "first", SCOPES)).token)


def _account(row: Row) -> Account:
    return Account(row["id"], row["name"], row["role"], stamp(row["created_at"]))


def _no_such_player() -> Problem:
    return Problem("not_found", "There is no such player.")
