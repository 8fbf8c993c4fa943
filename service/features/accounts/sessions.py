"""The token of a device that has signed in."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.time import stamp
from service.access.caller import SCOPES
from service.features.accounts import lineage
from service.features.accounts.tokens import Time, insert_token, make_room
from service.runtime.clock import now_ms
from service.storage.base import Transaction

DAY_MS = 24 * 3600 * 1000
SESSION_MS = 365 * DAY_MS
SHORTEST_RETRY_KEY = 16  # a shorter one could be guessed


class Session(Struct):
    """A player, with a new token for the device that signed in."""

    id: str
    name: str
    token: Annotated[str, Meta(description="It has every scope, and is never shown again.")]
    expires_at: Time


async def new_session(
    tx: Transaction, player: str, label: str, *, made_with: str, secret: str | None = None
) -> tuple[Session, str]:
    """Also gives the token's id. The owner has come, so the token of the account's maker ends."""
    # Whoever was handed the maker's token can go on to link more devices without losing the first.
    is_the_same_holder = lineage.MAKER in made_with.split() and await _has_a_device(tx, player)
    expires_at = now_ms() + SESSION_MS
    await make_room(tx, player, "device")
    issued = await insert_token(
        tx,
        player,
        label,
        SCOPES,
        made_with=made_with,
        kind="device",
        expires_at=expires_at,
        secret=secret,
    )
    if not is_the_same_holder:
        await lineage.end_makers_access(tx, [player], sparing=f"{made_with} {issued.id}")
    name = await tx.fetch_value("SELECT name FROM players WHERE id = $1", player)
    return Session(player, name, issued.token, stamp(expires_at)), issued.id


async def _has_a_device(tx: Transaction, player: str) -> bool:
    sql = "SELECT 1 FROM tokens WHERE player = $1 AND kind = 'device'"
    return bool(await tx.fetch_one(sql, player))
