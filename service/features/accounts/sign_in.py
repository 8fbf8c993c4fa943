"""Joining, and passwords."""

from projections.names import name_key
from service.access import accounts as policy
from service.access.caller import SCOPES, Caller
from service.features.accounts import lineage, names
from service.features.accounts.accounts import Accounts
from service.features.accounts.passwords import Passwords
from service.features.accounts.players import (
    NewPlayer,
    insert_player,
    no_such_player,
    ownership,
    refuse_backends_names,
    withdraw_codes,
)
from service.features.accounts.sessions import DAY_MS, SHORTEST_RETRY_KEY, Session, new_session
from service.features.accounts.tokens import digest, insert_token, make_room
from service.runtime.clock import now_ms
from service.runtime.errors import Problem, invalid
from service.runtime.ids import new_id
from service.runtime.parts import Part
from service.storage.base import Database, Queries


class SignIn(Part):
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
        hashed = await self._passwords.hashed(password, name) if password else None
        key = digest(retry_key) if retry_key and len(retry_key) >= SHORTEST_RETRY_KEY else None
        try:
            async with self._db.transaction() as tx:
                player = await insert_player(tx, new_id(), name, made_by=made_by, bot=bot)
                await tx.execute(
                    """UPDATE players SET password = $2, join_key = $3, password_is_makers = $4
                       WHERE id = $1""",
                    *(player.id, hashed, key, int(bool(made_by and hashed))),
                )
                return player
        except Problem:
            if key and (again := await self._join_again(name, key, hashed)):
                return again
            raise

    async def with_password(self, name: str, password: str, label: str, address: str) -> Session:
        sql = "SELECT id, password, password_is_makers FROM players WHERE name_key = $1"
        found = await self._db.fetch_one(sql, digest(name_key(name)))
        player, stored, is_makers = found or (None, None, False)
        if await self._passwords.matches(stored, password, name, address) and player:
            async with self._accounts.changing(player) as tx:
                if await _password_of(tx, player) == stored:  # it may have changed meanwhile
                    made_with = lineage.new_loan() if is_makers else ""
                    return (await new_session(tx, player, label, made_with=made_with))[0]
        raise Problem("unauthenticated", "That name and password do not match.")

    async def rename(self, player: str, name: str, by: Caller) -> None:
        async with self._accounts.changing(player) as tx:
            policy.look_after(by, await ownership(tx, player))  # the owner may just have taken over
            await refuse_backends_names(tx, [name])
            with names.claiming(name) as (shown, key):
                if by.id == player:
                    # Or a player whom an organiser knows could take a name from their next list.
                    sql = "UPDATE players SET renamed_at = $3 WHERE id = $1 AND name_key <> $2"
                    await tx.execute(sql, player, digest(key), now_ms())
                sql = "UPDATE players SET name = $2, name_key = $3 WHERE id = $1"
                await tx.execute(sql, player, shown, digest(key))
            for step in self._accounts.renaming_steps:
                await step(tx, player)

    async def set_password(
        self, caller: Caller, password: str, current: str | None, address: str
    ) -> None:
        stored = await _password_of(self._db, caller.id)
        try:
            await self._replace_password(caller, stored, password, current, address)
        except Problem as refusal:
            is_about_current = refusal.reason in ("current_missing", "current_wrong")
            if not (is_about_current and await self._has_set(caller, password, address)):
                raise

    async def remove_password(self, player: str) -> None:
        """Whoever has lost their way in cannot say which sessions are theirs, so all end."""
        async with self._accounts.changing(player) as tx:
            if not await tx.execute(
                """UPDATE players SET password = NULL, password_is_makers = 0, join_key = NULL,
                       taken_over = 1
                   WHERE id = $1 AND erased_at IS NULL""",
                player,
            ):
                raise no_such_player()
            await lineage.end(tx, player, lambda _: True)
            await withdraw_codes(tx, player)

    async def _replace_password(
        self, caller: Caller, stored: str | None, password: str, current: str | None, address: str
    ) -> None:
        if stored and current is None:
            fault = "give the present password in order to change it"
            raise invalid("current", fault, "current_missing")
        wrong = Problem("forbidden", "That is not your present password.", reason="current_wrong")
        if stored and not await self._passwords.matches(
            stored, current or "", caller.name, address
        ):
            raise wrong
        hashed = await self._passwords.hashed(password, caller.name)
        async with self._accounts.changing(caller.id) as tx:
            is_makers = lineage.MAKER in (await lineage.of_caller(tx, caller)).split()
            if await _password_of(tx, caller.id) != stored:  # another request got there first
                raise wrong
            kept = await lineage.kept_by_new_password(tx, caller)
            if kept is not None:
                await lineage.end(tx, caller.id, lambda made: not kept.intersection(made[-1:]))
            await withdraw_codes(tx, caller.id)
            await tx.execute(
                """UPDATE players SET password = $2, password_set_with = $3, join_key = NULL,
                       password_is_makers = $4, taken_over = $5
                   WHERE id = $1""",
                *(caller.id, hashed, caller.token_id, int(is_makers), int(not is_makers)),
            )

    async def _has_set(self, caller: Caller, password: str, address: str) -> bool:
        """Whether this token set this very password, as when it retries after a lost reply."""
        sql = "SELECT password FROM players WHERE id = $1 AND password_set_with = $2"
        stored = await self._db.fetch_value(sql, caller.id, caller.token_id)
        return bool(stored) and await self._passwords.matches(
            stored, password, caller.name, address
        )

    async def _join_again(self, name: str, key: bytes, hashed: str | None) -> NewPlayer | None:
        """For a retry whose first reply was lost. An account loses its key when it is used."""
        await self._accounts.tokens.save_uses()
        async with self._db.transaction() as tx:
            row = await tx.fetch_one(
                """UPDATE players SET password = $4
                   WHERE name_key = $1 AND join_key = $2 AND created_at > $3
                   RETURNING id, name""",
                *(digest(name_key(name)), key, now_ms() - DAY_MS, hashed),
            )
            if row is None:
                return None
            await make_room(tx, row["id"], "personal")
            issued = await insert_token(tx, row["id"], "first", SCOPES)
            return NewPlayer(row["id"], row["name"], issued.token)


async def _password_of(db: Queries, player: str) -> str | None:
    stored: str | None = await db.fetch_value("SELECT password FROM players WHERE id = $1", player)
    return stored
