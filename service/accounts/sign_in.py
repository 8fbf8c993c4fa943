"""The ways into an account: joining, a password, or a link that works once."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.accounts import names
from service.accounts.accounts import (
    Accounts,
    NewPlayer,
    insert_player,
    no_such_player,
    withdraw_codes,
)
from service.accounts.passwords import Passwords
from service.accounts.tokens import Time, digest, insert_token, make_room, new_secret
from service.caller import SCOPES, Caller
from service.clock import now_ms
from service.errors import Problem, invalid
from service.ids import new_id
from service.storage.base import Database, Queries, Transaction

DAY_MS = 24 * 3600 * 1000
SESSION_MS = 365 * DAY_MS
OWN_LINK_MS = 15 * 60_000
PRINTED_LINK_MS = 7 * DAY_MS  # made for someone else, who may get it on paper
MAX_LINKS = 10
SHORTEST_JOIN_KEY = 16  # a shorter one could be guessed


class Session(Struct):
    """A player, with a new token for the device that signed in."""

    id: str
    name: str
    token: Annotated[str, Meta(description="It has every scope, and is never shown again.")]
    expires_at: Time


class SignIn:
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts
        self._passwords = Passwords(db)

    async def join(
        self,
        name: str,
        password: str | None,
        *,
        bot: bool,
        made_by: str | None,
        retry_key: str | None,
    ) -> NewPlayer:
        hashed = await self._passwords.hashed(password) if password else None
        key = digest(retry_key) if retry_key and len(retry_key) >= SHORTEST_JOIN_KEY else None
        try:
            async with self._db.transaction() as tx:
                player = await insert_player(tx, new_id(), name, made_by=made_by, bot=bot)
                sql = "UPDATE players SET password = $2, join_key = $3 WHERE id = $1"
                await tx.execute(sql, player.id, hashed, key)
                return player
        except Problem:
            if key and (again := await self._join_again(name, key, hashed)):
                return again
            raise

    async def with_password(self, name: str, password: str, label: str, address: str) -> Session:
        sql = "SELECT id, password FROM players WHERE name_key = $1"
        player, stored = await self._db.fetch_one(sql, digest(names.key(name))) or (None, None)
        if await self._passwords.matches(stored, password, name, address) and player:
            async with self._accounts.changing(player) as tx:
                if await _password_of(tx, player) == stored:  # it may have changed meanwhile
                    return await _new_session(tx, player, label)
        raise Problem("unauthenticated", "That name and password do not match.")

    async def with_link(self, code: str, label: str) -> Session:
        link = "sign_in_links WHERE digest = $1 AND expires_at > $2"
        key = digest(code), now_ms()
        if player := await self._db.fetch_value(f"SELECT player FROM {link}", *key):
            async with self._accounts.changing(player) as tx:
                if await tx.execute(f"DELETE FROM {link}", *key):
                    return await _new_session(tx, player, label)
        raise Problem("unauthenticated", "That link has been used, or has expired. Get a new one.")

    async def make_link(self, player: str, by: Caller) -> tuple[str, str]:
        """Its code, and when it expires."""
        code = new_secret()
        expires_at = now_ms() + (OWN_LINK_MS if by.id == player else PRINTED_LINK_MS)
        async with self._db.transaction() as tx:
            await _require_keeper(tx, player, by)
            await tx.execute(
                """DELETE FROM sign_in_links WHERE player = $1 AND digest NOT IN (
                       SELECT digest FROM sign_in_links WHERE player = $1
                       ORDER BY expires_at DESC LIMIT $2)""",
                *(player, MAX_LINKS - 1),
            )
            sql = "INSERT INTO sign_in_links VALUES ($1, $2, $3, $4)"
            await tx.execute(sql, digest(code), player, by.id, expires_at)
        return code, stamp(expires_at)

    async def rename(self, player: str, name: str, by: Caller) -> None:
        async with self._accounts.changing(player) as tx:
            await _require_keeper(tx, player, by)
            with names.claiming(name) as (shown, key):
                sql = "UPDATE players SET name = $2, name_key = $3 WHERE id = $1"
                await tx.execute(sql, player, shown, digest(key))

    async def set_password(
        self, caller: Caller, password: str, current: str | None, address: str
    ) -> None:
        stored = await _password_of(self._db, caller.id)
        if stored and current is None:
            raise invalid("current", "give the present password in order to change it")
        wrong = Problem("forbidden", "That is not your present password.")
        if stored and not await self._passwords.matches(
            stored, current or "", caller.name, address
        ):
            raise wrong
        hashed = await self._passwords.hashed(password)
        async with self._accounts.changing(caller.id) as tx:
            row = await tx.fetch_one(
                """SELECT password, made_by FROM players JOIN tokens ON player = players.id
                   WHERE tokens.id = $1""",
                caller.token_id,
            )
            if row is None or row["password"] != stored:  # another device got there first
                raise wrong
            await tx.execute(
                "UPDATE players SET password = $2, made_by = NULL, join_key = NULL WHERE id = $1",
                *(caller.id, hashed),
            )
            await withdraw_codes(tx, caller.id)
            others = "DELETE FROM tokens WHERE player = $1 AND id <> $2"
            if row["made_by"]:
                # With the token that its maker was given, they could have made any of the others.
                await tx.execute(others, caller.id, caller.token_id)
            elif stored:
                await tx.execute(
                    f"{others} AND scopes LIKE '%account%'", caller.id, caller.token_id
                )

    async def remove_password(self, player: str) -> None:
        async with self._accounts.changing(player) as tx:
            sql = "UPDATE players SET password = NULL WHERE id = $1 AND erased_at IS NULL"
            if not await tx.execute(sql, player):
                raise no_such_player()

    async def _join_again(self, name: str, key: bytes, hashed: str | None) -> NewPlayer | None:
        """For a retry whose first reply was lost. An account loses its key when it is used."""
        await self._accounts.tokens.save_uses()
        async with self._db.transaction() as tx:
            row = await tx.fetch_one(
                """UPDATE players SET password = $4
                   WHERE name_key = $1 AND join_key = $2 AND created_at > $3
                   RETURNING id, name""",
                *(digest(names.key(name)), key, now_ms() - DAY_MS, hashed),
            )
            if row is None:
                return None
            await make_room(tx, row["id"], "personal")
            issued = await insert_token(tx, row["id"], "first", SCOPES)
            return NewPlayer(row["id"], row["name"], issued.token)


async def _require_keeper(tx: Transaction, player: str, caller: Caller) -> None:
    """Lets through the player, an admin, and the organiser who still looks after the account."""
    sql = "SELECT made_by, password FROM players WHERE id = $1 AND erased_at IS NULL FOR UPDATE"
    if (row := await tx.fetch_one(sql, player)) is None:
        raise no_such_player()
    is_maker = caller.ranks_as("organizer") and row["made_by"] == caller.id and not row["password"]
    if not (caller.id == player or caller.is_admin or is_maker):
        raise Problem(
            "forbidden",
            "Only this player or an admin may do that. The organiser who made an account may too, "
            "until its owner sets a password or takes a role.",
        )
    scope = "account" if caller.id == player else "organize"
    if scope not in caller.scopes:
        raise Problem("forbidden", f"This needs a token with the scope `{scope}`.")


async def _password_of(db: Queries, player: str) -> str | None:
    stored: str | None = await db.fetch_value("SELECT password FROM players WHERE id = $1", player)
    return stored


async def _new_session(tx: Transaction, player: str, label: str) -> Session:
    expires_at = now_ms() + SESSION_MS
    await make_room(tx, player, "device")
    issued = await insert_token(tx, player, label, SCOPES, kind="device", expires_at=expires_at)
    name = await tx.fetch_value("SELECT name FROM players WHERE id = $1", player)
    return Session(player, name, issued.token, stamp(expires_at))
