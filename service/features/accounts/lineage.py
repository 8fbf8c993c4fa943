"""Which session made each token, link, OAuth code and webhook, so that they can end with it.

A lineage is the ids of the tokens through which a thing was made, oldest first. A token's own
ends with its id.
"""

from collections.abc import Callable, Sequence

from service.access.caller import Caller
from service.features.accounts import changes
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.storage.base import Queries, Transaction

MAKER = "maker"
"""Begins the lineage of the token that an organiser gets for an account that they make."""

LENT = "lent:"
"""With an id after it, begins that of a session which came by the maker's link or password."""

FROM_MAKER = f"lineage LIKE '{MAKER} %'"

Lineage = Sequence[str]

# Each table, with the condition for the rows that some players' sessions have made.
_MADE = {
    "tokens": "player = ANY($1)",
    "webhooks": "player = ANY($1)",
    "authorizations": "player = ANY($1)",
    "sign_in_links": "made_by = ANY($1) AND used_at IS NULL",
}


async def of_caller(tx: Transaction, caller: Caller) -> str:
    """For what the caller is about to make. No token can end between this and the commit."""
    await tx.lock(changes.LOCK)
    rows = await tx.fetch("SELECT id, lineage FROM tokens WHERE player = $1", caller.id)
    held = {row["id"]: row["lineage"] for row in rows}
    if caller.token_id not in held:
        raise Problem("unauthenticated", "This token has been revoked.")
    # A token that is gone cannot be revoked, so leaving it out keeps a lineage short at no loss.
    steps = held[caller.token_id].split()
    return " ".join(one for one in steps if one in held or one == MAKER or one.startswith(LENT))


def ends_with(lineage: Lineage, revoker: str) -> Lineage:
    """The tokens whose revocation by `revoker` ends a thing. What `revoker` made is safe."""
    return lineage[lineage.index(revoker) + 1 :] if revoker in lineage else lineage


async def kept_by_new_password(db: Queries, caller: Caller) -> set[str] | None:
    """The tokens that stay when the caller sets a password: its own, and its bots' and apps'.

    None if nothing ends, which is so for a first password where nobody else has had a way in.
    """
    sql = "SELECT password, made_by, password_set_with FROM players WHERE id = $1"
    password, made_by, set_with = await db.fetch_one(sql, caller.id) or (None, None, None)
    if not password and (set_with or not made_by):
        return None
    rows = await db.fetch("SELECT id, lineage, scopes FROM tokens WHERE player = $1", caller.id)
    return {caller.token_id} | {
        token_id
        for token_id, lineage, scopes in rows
        if lineage.split()[-2:-1] == [caller.token_id] and "account" not in scopes.split()
    }


async def end(tx: Transaction, player: str, is_ended: Callable[[Lineage], bool]) -> None:
    """In a transaction that tells the nodes of a change to this player."""
    for table, theirs in _MADE.items():
        rows = await tx.fetch(f"SELECT DISTINCT lineage FROM {table} WHERE {theirs}", [player])
        if ended := [lineage for (lineage,) in rows if is_ended(lineage.split())]:
            sql = f"DELETE FROM {table} WHERE {theirs} AND lineage = ANY($2)"
            await tx.execute(sql, [player], ended)


async def end_makers_access(tx: Transaction, players: list[str], sparing: str = "") -> None:
    """Ends all that stems from their makers' tokens, but for what has the lineage `sparing`."""
    for table, theirs in _MADE.items():
        sql = f"DELETE FROM {table} WHERE {theirs} AND {FROM_MAKER} AND lineage <> $2"
        await tx.execute(sql, players, sparing)


async def end_doubtful_sessions(tx: Transaction, player: str) -> None:
    """If the maker has let in more than one device, nothing says which of them is the owner's."""
    rows = await tx.fetch("SELECT lineage FROM tokens WHERE player = $1", player)
    lent = {lineage.split()[0] for (lineage,) in rows if lineage.startswith(LENT)}
    if len(lent) > 1:
        await end(tx, player, lambda lineage: not lent.isdisjoint(lineage))


def new_loan() -> str:
    return LENT + new_id()
