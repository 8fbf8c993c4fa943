"""A player's row, and the statements on it that several kinds of change share."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.time import stamp
from projections.names import name_key
from service.access.accounts import Ownership
from service.access.caller import SCOPES, Role, Scope
from service.features.accounts import lineage, names
from service.features.accounts.tokens import Time, digest, insert_token
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.storage.base import Queries, Row, Transaction


class _AccountDetails(Struct, kw_only=True):
    bot: Annotated[bool, Meta(description="A program plays this account.")] = False
    has_password: bool = False


class Account(_AccountDetails):
    """A player's account."""

    id: str
    name: str
    role: Role
    created_at: Time


class Link(Struct):
    """Signs one device in, once."""

    code: Annotated[str, Meta(description="For `POST /v1/sessions`.")]
    url: Annotated[str, Meta(description="The page that takes the code.")]
    expires_at: Time


class NewPlayer(Struct):
    """A new player, with their first token."""

    id: str
    name: Annotated[str, Meta(description="As it was normalised.")]
    token: Annotated[str, Meta(description="It has every scope, and is never shown again.")]
    link: Annotated[
        Link | UnsetType,
        Meta(description="For an organiser who plays in the online event. `token` is then empty."),
    ] = UNSET


async def insert_player(
    tx: Transaction,
    player: str,
    name: str,
    role: Role = "player",
    *,
    made_by: str | None = None,
    bot: bool = False,
    scopes: Iterable[Scope] = SCOPES,
) -> NewPlayer:
    """`made_by` is an organiser, who may then rename the player and make them sign-in links."""
    await refuse_backends_names(tx, [name])
    with names.claiming(name) as (shown, key):
        await tx.execute(
            """INSERT INTO players (id, name, name_key, role, created_at, made_by, bot)
               VALUES ($1, $2, $3, $4, $5, $6, $7)""",
            *(player, shown, digest(key), role, now_ms(), made_by, int(bot)),
        )
    made_with = lineage.MAKER if made_by else ""
    first = await insert_token(tx, player, "first", scopes, made_with=made_with)
    return NewPlayer(player, shown, first.token)


async def ownership(db: Queries, player: str) -> Ownership:
    sql = """SELECT made_by, taken_over, password, COALESCE(backend, backends.id) AS backend
             FROM players LEFT JOIN backends USING (id) WHERE id = $1 AND erased_at IS NULL"""
    if (row := await db.fetch_one(sql, player)) is None:
        raise no_such_player()
    is_taken_over = bool(row["taken_over"] or row["password"])
    return Ownership(player, row["made_by"], is_taken_over, row["backend"])


async def refuse_backends_names(db: Queries, wanted: Iterable[str]) -> None:
    """Or anyone could pass for a back end's player, by ending their name with its own."""
    keys = {key for name in wanted if (key := names.key_in_brackets(name))}
    if not keys:
        return
    if backend := await backend_named_among(db, keys):
        detail = f"Names that end with ({backend}) are for that app's players. Choose another."
        raise Problem("name_taken", detail)


async def backend_named_among(db: Queries, keys: set[str]) -> str | None:
    """The name of a back end, if one of these name keys is its own."""
    rows = await db.fetch("SELECT name FROM backends JOIN players USING (id)")
    return next((name for (name,) in rows if name and name_key(name) in keys), None)


async def withdraw_codes(tx: Transaction, player: str, made_with: str = "") -> None:
    """Whatever could still be turned into a token of theirs: all, or what one token made."""
    for unused in ("sign_in_links WHERE used_at", "authorizations WHERE token_id"):
        sql = f"DELETE FROM {unused} IS NULL AND player = $1 AND lineage LIKE $2"
        await tx.execute(sql, player, f"%{made_with}")


async def withdraw_links_made_by(tx: Transaction, maker: str) -> None:
    await tx.execute("DELETE FROM sign_in_links WHERE made_by = $1 AND used_at IS NULL", maker)


async def remove_makers_passwords(tx: Transaction, players: list[str]) -> None:
    await tx.execute(
        """UPDATE players SET password = NULL, password_set_with = NULL, password_is_makers = 0
           WHERE id = ANY($1) AND password_is_makers = 1""",
        players,
    )


def account_from(row: Row) -> Account:
    return Account(
        row["id"],
        row["name"],
        row["role"],
        stamp(row["created_at"]),
        bot=bool(row["bot"]),
        has_password=row["password"] is not None,
    )


def no_such_player() -> Problem:
    return Problem("not_found", "There is no such player.")
