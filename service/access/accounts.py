"""What a token and a role allow, and who may act on somebody's account."""

from collections.abc import Iterable
from typing import NamedTuple

from service.access.caller import Caller, Role, Scope
from service.runtime.errors import Problem


class Ownership(NamedTuple):
    """Whose an account is."""

    player: str
    made_by: str | None
    is_taken_over: bool
    """It has had a password or a role, so the organiser who made it no longer looks after it."""
    backend: str | None = None
    """The back end whose player it is, or whose own account."""


def signed_in(caller: Caller | None) -> Caller:
    if caller is None:
        detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token."
        raise Problem("unauthenticated", detail)
    return caller


def require(caller: Caller | None, scope: Scope, role: Role = "player") -> None:
    caller = signed_in(caller)
    if not caller.ranks_as(role):
        raise Problem("forbidden", f"This needs the role `{role}`. Ask an admin for it.")
    if scope not in caller.scopes:
        raise Problem("forbidden", f"This needs a token with the scope `{scope}`.")


def register(caller: Caller | None, *, is_closed: bool) -> str | None:
    """Returns the organiser who will look after the new account, if the caller is one."""
    if caller and caller.is_backend:
        detail = "A back end makes its players with PUT /v1/backend/players/{external_id}."
        raise Problem("forbidden", detail, reason="backend_key")
    if is_closed:
        if caller is None:
            raise Problem("forbidden", "Registration is closed. Ask an organiser for an account.")
        register_others(caller)
    is_organizer = caller and caller.ranks_as("organizer") and "organize" in caller.scopes
    return caller.id if caller and is_organizer else None


def register_others(caller: Caller) -> None:
    require(caller, "organize", "organizer")


def look_after(caller: Caller, account: Ownership) -> None:
    """Renaming an account, or making a sign-in link for it."""
    change_access(account)
    if caller.id == account.player:
        require(caller, "account")
        return
    is_maker = caller.ranks_as("organizer") and account.made_by == caller.id
    if not (caller.is_admin or (is_maker and not account.is_taken_over)):
        raise Problem(
            "forbidden",
            "Only this player or an admin may do that. The organiser who made an account may too, "
            "until its owner sets a password or takes a role.",
        )
    require(caller, "organize")


def change_access(account: Ownership) -> None:
    """A link or a role would give a lasting way in, and a new name would hide whose it is."""
    if account.backend:
        detail = "That account belongs to a back end, which alone names it and signs it in."
        raise Problem("forbidden", detail, reason="backends_account")


def link_for_another(*, plays_against: bool) -> None:
    """Whoever makes a link can use it, and would then see that player's cards."""
    if plays_against:
        raise Problem(
            "forbidden",
            "A sign-in link cannot come from somebody who is playing in the same online game or "
            "event. Ask an admin who is not.",
            reason="plays_against",
        )


def use_rivals_link(*, is_spare: bool) -> None:
    """One that was made before play began still lets in an owner who has no other way."""
    link_for_another(plays_against=is_spare)


def erase(caller: Caller, player: str) -> None:
    require(caller, "account", "player" if player == caller.id else "admin")


def erase_account(account: Ownership) -> None:
    if account.backend == account.player:
        detail = "That is a back end. `triomphe remove-backend` erases it, with its players."
        raise Problem("forbidden", detail, reason="backends_account")


def revoke(caller: Caller, token_id: str) -> None:
    if token_id != caller.token_id:
        require(caller, "account")


def hand_on(caller: Caller, scopes: Iterable[Scope]) -> None:
    """A token makes no token that can do more than it can."""
    for scope in scopes:
        require(caller, scope)


def only_token_of_webhooks(caller: Caller) -> str | None:
    """A bot or an app sees only the hooks that it made. None stands for all of the player's."""
    return None if "account" in caller.scopes else caller.token_id
