"""Players, and this node's cache of who holds which token and which name."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from projections.names import name_key
from service.access.caller import ROLES, Caller, Role
from service.eventlog.rewinds import note_rewind
from service.features.accounts import changes, lineage
from service.features.accounts.players import (
    Account,
    NewPlayer,
    account_from,
    insert_player,
    no_such_player,
    remove_makers_passwords,
    withdraw_codes,
    withdraw_links_made_by,
)
from service.features.accounts.tokens import Tokens, digest
from service.runtime.caches import Cache, Caches
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.runtime.parts import Part
from service.runtime.waiting import shared_task
from service.storage.base import Database, Row, StoreUnavailable, Transaction

CACHED_PLAYERS = 100_000
POLL_SECONDS = 1.0
# The caches are believed only this long after a look for changes, so that a revoked token is
# refused within five seconds even by a node that can no longer look.
TRUST_SECONDS = 4.0
FRESH_MS = 600_000  # then a token is looked up again, which notes that it is in use

ErasureStep = Callable[[Transaction, str], Awaitable[object]]


class Label(NamedTuple):
    """What a table shows of a player."""

    name: str
    is_program: bool
    is_backend: bool
    backend: str | None
    """The back end whose player this is."""
    short_name: str | None
    """Their name without that back end's."""


class Accounts(Part):
    def __init__(self, db: Database, caches: Caches) -> None:
        self.tokens = Tokens(db)
        self.erasure_steps: list[ErasureStep] = []
        # Each feature that keeps pages with names on them adds the step that puts them out of date.
        self.renaming_steps: list[Callable[[Transaction, str], Awaitable[None]]] = []
        self.after_erasure: list[Callable[[str], Awaitable[object]]] = []
        self._db = db
        self._callers: Cache[bytes, tuple[Caller, int]] = caches.of_objects(
            "tokens", CACHED_PLAYERS, bytes_each=700, reserved=True
        )
        self._labels: Cache[str, Label | None] = caches.of_objects(
            "names", CACHED_PLAYERS, bytes_each=300
        )
        self._last_change: changes.Position | None = None
        self._newest: Caller | None = None
        """Of the cached tokens, the first that a rewind of the database would lose."""
        self._forgettings = 0
        self._looking = asyncio.Lock()
        self._shared_look: asyncio.Task[None] | None = None
        self._trusted_until = 0.0

    async def register(self, name: str, role: Role = "player", bot: bool = False) -> NewPlayer:
        async with self._db.transaction() as tx:
            return await insert_player(tx, new_id(), name, role, bot=bot)

    async def get(self, player: str) -> Account:
        row = await self._db.fetch_one(
            "SELECT * FROM players WHERE id = $1 AND erased_at IS NULL", player
        )
        if row is None:
            raise no_such_player()
        return account_from(row)

    async def named(self, name: str) -> Account | None:
        row = await self._db.fetch_one(
            "SELECT * FROM players WHERE name_key = $1 AND id NOT IN (SELECT id FROM backends)",
            digest(name_key(name)),
        )
        return None if row is None else account_from(row)

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        """Unknown and erased players are left out."""
        return {player: one.name for player, one in (await self.labels(players)).items()}

    async def players_among(self, ids: Iterable[str]) -> set[str]:
        """Those who can have a seat or direct, which a back end cannot."""
        return {player for player, one in (await self.labels(ids)).items() if not one.is_backend}

    async def backends_of(self, players: Collection[str]) -> list[str | None]:
        """Each one's back end, if they have one."""
        labels = await self.labels(players)
        return [labels[player].backend if player in labels else None for player in players]

    async def labels(self, players: Iterable[str]) -> dict[str, Label]:
        """Unknown and erased players are left out."""
        found, missing = {}, []
        for player in players:
            if label := self._labels.get(player):
                found[player] = label
            elif player not in self._labels:
                missing.append(player)
        if missing:
            as_of = self._forgettings
            rows = await self._db.fetch(
                """SELECT id, name, bot, all_games, backend, short_name
                   FROM players LEFT JOIN backends USING (id) WHERE id = ANY($1)""",
                missing,
            )
            read = {row["id"]: _label(row) for row in rows}
            found.update((player, label) for player, label in read.items() if label)
            if self._may_cache(as_of):
                for player, label in read.items():
                    self._labels[player] = label
        return found

    @property
    def names_as_of(self) -> changes.Position | None:
        """What `names` has given holds for as long as this stays the same."""
        return self._last_change

    async def authenticate(self, token: str) -> Caller | None:
        return await self._holder(digest(token))

    async def redeem(self, ticket: str) -> Caller | None:
        token_digest = await self.tokens.behind_ticket(ticket)
        return None if token_digest is None else await self._holder(token_digest)

    def is_known_to_stand(self, caller: Caller) -> bool:
        """From the cache alone. If not, `is_current` knows."""
        cached, fresh_until = self._callers.get(caller.token_digest) or (None, 0)
        is_same = cached is caller or cached == caller
        return is_same and now_ms() < fresh_until and time.monotonic() <= self._trusted_until

    async def is_current(self, caller: Caller) -> bool:
        """Whether the token stands, and its holder has the same role."""
        return await self._holder(caller.token_digest) == caller

    @asynccontextmanager
    async def changing(self, *players: str) -> AsyncIterator[Transaction]:
        """A transaction that this node follows at once, and the others within a second."""
        async with changes.changing(self._db, *players) as tx:
            yield tx
        await self._catch_up()

    async def revoke(self, by: Caller, token_id: str) -> None:
        """Another token takes all that it made with it. One that signs itself out does not."""
        async with self.changing(by.id) as tx:
            sql = "DELETE FROM tokens WHERE id = $1 AND player = $2"
            if not await tx.execute(sql, token_id, by.id):
                raise Problem("not_found", "You have no token with that id.")
            if token_id == by.token_id:
                await withdraw_codes(tx, by.id, made_with=token_id)
            else:
                await lineage.end(
                    tx, by.id, lambda made: token_id in lineage.ends_with(made, by.token_id)
                )

    async def set_role(self, player: str, role: Role) -> None:
        async with self.changing(player) as tx:
            sql = "SELECT role FROM players WHERE id = $1 AND erased_at IS NULL"
            if (before := await tx.fetch_value(sql, player)) is None:
                raise no_such_player()
            if before == role:
                return
            sql = "UPDATE players SET role = $2, taken_over = 1 WHERE id = $1 RETURNING made_by"
            maker = await tx.fetch_value(sql, player, role)
            # An admin can make a link for anyone, so a way in that they kept gives them nothing.
            sql = "SELECT 1 FROM players WHERE id = $1 AND id <> $2 AND role = 'admin'"
            if maker and not await tx.fetch_one(sql, maker, player):
                await remove_makers_passwords(tx, [player])
                await lineage.end_doubtful_sessions(tx, player)
            await lineage.end_makers_access(tx, [player])
            await withdraw_codes(tx, player)
            if ROLES.index(role) < ROLES.index(before):
                await withdraw_links_made_by(tx, player)

    async def end_makers_access_among(self, tx: Transaction, players: Collection[str]) -> None:
        """Where one of them made another's account. Every node follows within a second."""
        rows = await tx.fetch(
            f"""SELECT id FROM players WHERE made_by = ANY($1) AND made_by <> id
                    AND (password_is_makers = 1 OR EXISTS (
                        SELECT 1 FROM tokens
                        WHERE player = players.id AND {lineage.FROM_MAKER}))""",
            list(players),
        )
        if made := [player for (player,) in rows if player in players]:
            await tx.lock(changes.LOCK)
            await lineage.end_makers_access(tx, made)
            await remove_makers_passwords(tx, made)
            await changes.note(tx, made)
            self._forget(set(made))

    async def erase(self, *players: str) -> None:
        """Leaves only the id, which is all that the logs hold, so their games still verify."""
        async with self.changing(*players) as tx:
            for player in players:
                await _erase_account(tx, player)
                for step in self.erasure_steps:
                    await step(tx, player)
        await self._db.scrub()
        for player in players:
            for follow_up in self.after_erasure:
                await follow_up(player)

    async def run(self) -> None:
        while True:
            await self._catch_up()
            await self.tokens.save_uses()
            await asyncio.sleep(POLL_SECONDS)

    async def _holder(self, token_digest: bytes) -> Caller | None:
        if time.monotonic() > self._trusted_until and token_digest in self._callers:
            await self._look_for_all()
        caller, fresh_until = self._callers.get(token_digest) or (None, 0)
        if (now := now_ms()) >= fresh_until or time.monotonic() > self._trusted_until:
            as_of = self._forgettings
            caller = await self.tokens.holder(token_digest)
            # Never a miss: another node may be about to commit that very token.
            if caller and self._may_cache(as_of):
                fresh_until = min(now + FRESH_MS, caller.expires_at or now + FRESH_MS)
                self._callers[token_digest] = caller, fresh_until
                if not self._newest or caller.issued_at >= self._newest.issued_at:
                    self._newest = caller
        return caller

    def _may_cache(self, as_of: int) -> bool:
        """Not if a change went by during the query, for what it read may predate that change."""
        return self._last_change is not None and as_of == self._forgettings

    async def _look_for_all(self) -> None:
        """A node that has fallen behind would stay there, if each of a crowd asked by itself."""
        if self._shared_look is None or self._shared_look.done():
            self._shared_look = shared_task(self._catch_up())
        await asyncio.shield(self._shared_look)

    async def _catch_up(self) -> None:
        async with self._looking:
            asked_at = time.monotonic()
            try:
                await self._follow_changes()
            except StoreUnavailable:
                self._trusted_until = 0.0  # what comes back may be a standby that lagged
                raise
            self._trusted_until = asked_at + TRUST_SECONDS

    async def _follow_changes(self) -> None:
        # A new token is no change, so losing one shows only in its own absence.
        newest, last = self._newest, self._last_change
        sql = "SELECT 1 FROM tokens WHERE id = $1"
        lost = newest if newest and not await self._db.fetch_one(sql, newest.token_id) else None
        head = await changes.head(self._db)
        if last is None or (head == last and not lost):
            self._last_change = head
            return
        changed = set((await changes.since(self._db, last.number)).values())
        has_expired = lost and lost.expires_at and lost.expires_at <= now_ms()
        unexplained = lost and lost.id not in changed and not has_expired
        if unexplained or not await changes.stands(self._db, last):
            note_rewind("accounts")
            self._labels.clear()
            self._callers.clear()
        self._forget(changed | {lost.id} if lost else changed)
        self._last_change = head

    def _forget(self, players: set[str]) -> None:
        self._forgettings += 1
        for player in players:
            self._labels.pop(player)
        # The tokens of a back end's players end with its key.
        for caller in [
            caller
            for caller, _ in self._callers.values()
            if caller.id in players or caller.backend in players
        ]:
            self._callers.pop(caller.token_digest)
        cached = (caller for caller, _ in self._callers.values())
        self._newest = max(cached, key=lambda caller: caller.issued_at, default=None)


def _label(row: Row) -> Label | None:
    _, name, bot, all_games, backend, short_name = row
    return Label(name, bool(bot), all_games is not None, backend, short_name) if name else None


async def _erase_account(tx: Transaction, player: str) -> None:
    await tx.execute(
        """DELETE FROM password_attempts
           WHERE name_key = (SELECT name_key FROM players WHERE id = $1)""",
        player,
    )
    if not await tx.execute(
        """UPDATE players SET name = NULL, name_key = NULL, role = 'player', erased_at = $2,
               password = NULL, password_set_with = NULL, made_by = NULL, join_key = NULL,
               external_id = NULL, short_name = NULL
           WHERE id = $1 AND erased_at IS NULL""",
        *(player, now_ms()),
    ):
        raise no_such_player()
    for table in ("tokens", "sign_in_links", "authorizations"):
        await tx.execute(f"DELETE FROM {table} WHERE player = $1", player)
    await withdraw_links_made_by(tx, player)
