"""Links that sign one device in. Those that somebody else made stay listed for the owner."""

import base64
import hmac
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.access import accounts as policy
from service.access.caller import Caller
from service.features.accounts import lineage
from service.features.accounts.accounts import FRESH_MS, Accounts
from service.features.accounts.players import Link, ownership
from service.features.accounts.sessions import DAY_MS, SHORTEST_RETRY_KEY, Session, new_session
from service.features.accounts.tokens import PREFIX, Maker, Time, digest, new_secret
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Row, Transaction

OWN_LINK_MS = 15 * 60_000
PRINTED_LINK_MS = 7 * DAY_MS  # made for someone else, who may get it on paper
MAX_LINKS = 10
KEPT_USED_LINKS = 50  # from each maker, so that one cannot push another's off the list
RETRIED_FOR_MS = DAY_MS

type PlayAgainst = Callable[[str, str], Awaitable[bool]]

_INSERT = """INSERT INTO sign_in_links (digest, player, made_by, lineage, created_at, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6)"""


class ListedLink(Struct):
    """A sign-in link that somebody else made for you, without its code."""

    id: str
    made_by: Maker
    created_at: Time
    expires_at: Time
    used_at: Annotated[Time | None, Meta(description="When a device signed in with it.")]


class SignInLinks(Part):
    def __init__(self, db: Database, accounts: Accounts, play_against: PlayAgainst) -> None:
        self._db = db
        self._accounts = accounts
        self._play_against = play_against

    async def make(self, player: str, by: Caller, origin: str) -> Link:
        if by.id != player:
            policy.link_for_another(plays_against=await self._play_against(by.id, player))
        async with self._db.transaction() as tx:
            made_with = await lineage.of_caller(tx, by)
            policy.look_after(by, await ownership(tx, player))  # the owner may just have taken over
            await tx.execute(
                """DELETE FROM sign_in_links WHERE player = $1 AND used_at IS NULL
                   AND digest NOT IN (
                       SELECT digest FROM sign_in_links WHERE player = $1 AND used_at IS NULL
                       ORDER BY expires_at DESC LIMIT $2)""",
                *(player, MAX_LINKS - 1),
            )
            (link,) = await insert_links(tx, [player], by.id, made_with, origin)
        return link

    async def use(self, code: str, label: str, retry_key: str | None) -> Session:
        """A retry with the same key gets the same session, since the token follows from both."""
        can_retry = retry_key is not None and len(retry_key) >= SHORTEST_RETRY_KEY
        secret = _secret_from(code, retry_key or "") if can_retry else None
        sql = "SELECT * FROM sign_in_links WHERE digest = $1"
        link = await self._db.fetch_one(sql, digest(code))
        if link and _is_usable(link):
            player, maker = link["player"], link["made_by"]
            if maker != player and await self._play_against(maker, player):
                policy.use_rivals_link(is_spare=await self._is_spare(link))
            async with self._accounts.changing(player) as tx:
                link = await tx.fetch_one(sql, digest(code))
                if link and _is_usable(link):
                    return await _spend(tx, link, label, secret)
        if link and secret and (session := await self._given_before(link, secret)):
            return session
        raise Problem("unauthenticated", "That link has been used, or has expired. Get a new one.")

    async def made_by_others(self, player: str) -> list[ListedLink]:
        rows = await self._db.fetch(
            """SELECT sign_in_links.*, name
               FROM sign_in_links JOIN players ON players.id = sign_in_links.made_by
               WHERE player = $1 AND players.id <> $1
                   AND (used_at IS NOT NULL OR expires_at > $2)""",
            *(player, now_ms()),
        )
        return [
            ListedLink(
                _id_of(row),
                Maker(row["made_by"], row["name"]),
                stamp(row["created_at"]),
                stamp(row["expires_at"]),
                row["used_at"] and stamp(row["used_at"]),
            )
            for row in rows
        ]

    async def cancel(self, player: str, link_id: str) -> None:
        unused = "sign_in_links WHERE player = $1 AND used_at IS NULL"
        for row in await self._db.fetch(f"SELECT digest FROM {unused}", player):
            sql = f"DELETE FROM {unused} AND digest = $2"
            if _id_of(row) == link_id and await self._db.execute(sql, player, row["digest"]):
                return
        raise Problem("not_found", "You have no unused sign-in link with that id.")

    async def _is_spare(self, link: Row) -> bool:
        """Whether the owner has been in since it was made, so that only its maker would use it."""
        await self._accounts.tokens.save_uses()
        return bool(
            await self._db.fetch(
                f"""SELECT 1 FROM sign_in_links WHERE player = $1 AND used_at >= $2
                    UNION SELECT 1 FROM tokens
                    WHERE player = $1 AND last_used_at >= $3 AND NOT {lineage.FROM_MAKER}""",
                # The use of a token that a node has cached is noted only so often.
                *(link["player"], link["created_at"], link["created_at"] - FRESH_MS),
            )
        )

    async def _given_before(self, link: Row, secret: str) -> Session | None:
        if not link["used_at"] or link["used_at"] < now_ms() - RETRIED_FOR_MS:
            return None
        row = await self._db.fetch_one(
            """SELECT name, expires_at FROM tokens JOIN players ON players.id = player
               WHERE tokens.id = $1 AND digest = $2""",
            *(link["token_id"], digest(secret)),
        )
        return Session(link["player"], row[0], secret, stamp(row[1])) if row else None


async def insert_links(
    tx: Transaction, players: Sequence[str], maker: str, made_with: str, origin: str
) -> list[Link]:
    now, links, rows = now_ms(), [], []
    for player in players:
        code, expires_at = new_secret(), now + (OWN_LINK_MS if player == maker else PRINTED_LINK_MS)
        rows.append((digest(code), player, maker, made_with, now, expires_at))
        # A fragment reaches no server's log.
        links.append(Link(code, f"{origin}/account#code={code}", stamp(expires_at)))
    await tx.execute_many(_INSERT, rows)
    return links


async def _spend(tx: Transaction, link: Row, label: str, secret: str | None) -> Session:
    player, maker = link["player"], link["made_by"]
    # Marked first, or the new session could end it along with the maker's unused links.
    sql = "UPDATE sign_in_links SET used_at = $2 WHERE digest = $1"
    await tx.execute(sql, link["digest"], now_ms())
    made_with = link["lineage"]
    if maker != player:  # a player's session does not end with that of whoever let them in
        made_with = lineage.new_loan() if (await ownership(tx, player)).made_by == maker else ""
    session, token_id = await new_session(tx, player, label, made_with=made_with, secret=secret)
    sql = "UPDATE sign_in_links SET token_id = $2 WHERE digest = $1"
    await tx.execute(sql, link["digest"], token_id)
    used = "sign_in_links WHERE player = $1 AND made_by = $2 AND used_at IS NOT NULL"
    await tx.execute(
        f"""DELETE FROM {used}
            AND digest NOT IN (SELECT digest FROM {used} ORDER BY used_at DESC LIMIT $3)""",
        *(player, maker, KEPT_USED_LINKS),
    )
    return session


def _is_usable(link: Row) -> bool:
    return link["used_at"] is None and bool(link["expires_at"] > now_ms())


def _id_of(link: Row) -> str:
    return bytes(link["digest"])[:10].hex()


def _secret_from(code: str, retry_key: str) -> str:
    drawn = hmac.digest(code.encode(), retry_key.encode(), "sha256")
    return PREFIX + base64.urlsafe_b64encode(drawn).decode().rstrip("=")
