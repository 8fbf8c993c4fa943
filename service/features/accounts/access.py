"""The rules that the routes of an account declare."""

from service.access import accounts as policy
from service.features.accounts.players import ownership
from service.http import Call, Rule


async def _register(call: Call, **_: object) -> str | None:
    return policy.register(call.caller, is_closed=call.node.settings.closed_registration)


async def _look_after(call: Call, player_id: str, **_: object) -> None:
    policy.look_after(call.player, await ownership(call.node.db, player_id))


async def _erase(call: Call, player_id: str) -> None:
    policy.erase(call.player, player_id)
    policy.erase_account(await ownership(call.node.db, player_id))


async def _change_access(call: Call, player_id: str, **_: object) -> None:
    policy.change_access(await ownership(call.node.db, player_id))


async def _revoke(call: Call, token_id: str) -> None:
    policy.revoke(call.player, token_id)


REGISTRARS = Rule(_register)
"""Gives the organiser who will look after the new account, if there is one."""
ITS_KEEPERS = Rule(_look_after)
ITS_OWNER_OR_ADMINS = Rule(_erase)
ACCESS_ADMINS = Rule(_change_access, "admin")
"""Admins, for an account that is not a back end's."""
ITS_HOLDER = Rule(_revoke)
