from typing import Annotated

from msgspec import Meta, Struct, field, structs

from service.access.accounts import hand_on
from service.access.caller import SCOPES, Role, Scope
from service.features.accounts import names
from service.features.accounts.access import (
    ACCESS_ADMINS,
    ITS_HOLDER,
    ITS_KEEPERS,
    ITS_OWNER_OR_ADMINS,
    REGISTRARS,
)
from service.features.accounts.accounts import Accounts
from service.features.accounts.passwords import Password
from service.features.accounts.players import Account, NewPlayer
from service.features.accounts.sign_in import SignIn
from service.features.accounts.tokens import IssuedToken, Label, Ticket, Token
from service.http import ADMINS, ANYONE, OWN_ACCOUNT, Body, Call, Page, PageQuery, Rule, route


class Registration(Body):
    """Who is joining. A name is unique, whatever its letter case."""

    name: names.Name
    password: Password | None = None
    bot: Annotated[bool, Meta(description="A program plays this account. This is for good.")] = (
        False
    )


class Renaming(Body):
    """The name that a player is to have."""

    name: names.Name


class TokenRequest(Body):
    """What a new token is for."""

    label: Label = ""
    scopes: Annotated[
        list[Scope], Meta(max_length=20, description="`read` is always added; `play` if left out.")
    ] = field(default_factory=lambda: ["play"])
    expires_in: Annotated[
        Annotated[int, Meta(ge=1, le=10 * 366 * 86_400)] | None,
        Meta(description="Seconds until it expires; never if left out."),
    ] = None


class RoleChange(Body):
    """The role that a player is to have."""

    role: Role


class NameQuery(PageQuery, kw_only=True):
    name: Annotated[str, Meta(max_length=names.MAX_LENGTH, description="The whole name.")]


class PlayerName(Struct):
    """A player, as anyone may see them."""

    id: str
    name: str


class Me(Account):
    """The caller's account, and the token that they called with."""

    token_id: str
    scopes: list[Scope]


_ID, _TOKEN_ID = "k5xw2ztbmfzgk3lq", "mj4gc3lqnrsxi33l"
_AT = "2026-03-14T19:30:00.000Z"
_SECRET = "tri_EXAMPLE"
_ACCOUNT = Account(_ID, "North", "organizer", _AT)
_TOKEN = Token(_TOKEN_ID, "my bot", ["read", "play"], _AT)


@route(
    "POST",
    "/v1/players",
    access=REGISTRARS,
    status=201,
    keys="once",
    cost=5,
    errors=("forbidden", "name_taken"),
    body_example=Registration("North"),
    example=NewPlayer(_ID, "North", _SECRET),
)
async def create_player(call: Call, body: Registration, allowed: str | None) -> NewPlayer:
    """Register a player.

    Without a password, the token is the only way into the account. If the reply is lost, send the
    request again with the same Idempotency-Key, a random one of at least 16 characters. Where
    registration is closed, only an organiser or an admin may call this. The token that they get
    ends when the owner first signs in.
    """
    return await call.use(SignIn).join(
        body.name,
        body.password,
        bot=body.bot,
        made_by=allowed,
        retry_key=None if call.caller else call.header("idempotency-key"),
    )


@route(
    "PATCH",
    "/v1/players/{player_id}",
    access=ITS_KEEPERS,
    scope="read",
    cost=5,
    errors=("forbidden", "name_taken"),
    body_example=Renaming("North"),
    example=_ACCOUNT,
)
async def rename_player(call: Call, player_id: str, body: Renaming) -> Account:
    """Rename a player.

    Your own name needs the scope `account`, and another's `organize`. An admin may rename anyone,
    and an organiser an account that they made, until its owner sets a password or takes a role.
    """
    await call.use(SignIn).rename(player_id, body.name, call.player)
    return await call.use(Accounts).get(player_id)


@route("GET", "/v1/players", access=ANYONE, example=Page([PlayerName(_ID, "North")]))
async def find_players(call: Call, query: NameQuery) -> Page[PlayerName]:
    """Find a player by name.

    Gives the player of that name in any letter case, or an empty list. Use their id to reserve
    them a seat.
    """
    found = await call.use(Accounts).named(query.name)
    return Page([PlayerName(found.id, found.name)] if found else [])


@route("GET", "/v1/players/{player_id}/account", access=ADMINS, scope="organize", example=_ACCOUNT)
async def get_account(call: Call, player_id: str) -> Account:
    """Read a player's account.

    It has their role, which their public profile does not.
    """
    return await call.use(Accounts).get(player_id)


@route(
    "PUT",
    "/v1/players/{player_id}/role",
    access=ACCESS_ADMINS,
    scope="organize",
    body_example=RoleChange("organizer"),
    example=_ACCOUNT,
)
async def set_role(call: Call, player_id: str, body: RoleChange) -> Account:
    """Change a player's role.

    Every node follows within five seconds. If an organiser made the account, the token that they
    were given for it ends.
    """
    await call.use(Accounts).set_role(player_id, body.role)
    return await call.use(Accounts).get(player_id)


@route("DELETE", "/v1/players/{player_id}", access=ITS_OWNER_OR_ADMINS, status=204, scope="account")
async def erase_player(call: Call, player_id: str) -> None:
    """Erase a player's account.

    An admin may erase any account, and a player their own, as with `DELETE /v1/me`.
    """
    await call.use(Accounts).erase(player_id)


@route(
    "GET",
    "/v1/me",
    access=OWN_ACCOUNT,
    scope="read",
    example=Me(**structs.asdict(_ACCOUNT), token_id=_TOKEN_ID, scopes=_TOKEN.scopes),
)
async def get_me(call: Call) -> Me:
    """Read your account.

    Also says which token you called with, and what it may do.
    """
    caller = call.player
    account = await call.use(Accounts).get(caller.id)
    scopes = [scope for scope in SCOPES if scope in caller.scopes]
    return Me(**structs.asdict(account), token_id=caller.token_id, scopes=scopes)


@route("DELETE", "/v1/me", access=OWN_ACCOUNT, status=204, scope="account")
async def erase_me(call: Call) -> None:
    """Erase your account.

    Your name, password, tokens, webhooks and statements are removed for good. Your games remain,
    under your id alone, and still verify.
    """
    await call.use(Accounts).erase(call.player.id)


async def _may_hand_on(call: Call, body: TokenRequest) -> None:
    hand_on(call.player, body.scopes)


@route(
    "POST",
    "/v1/me/tokens",
    access=Rule(_may_hand_on),
    status=201,
    scope="account",
    keys="once",
    body_example=TokenRequest("my bot", ["play"]),
    example=IssuedToken(**structs.asdict(_TOKEN), token=_SECRET),
)
async def create_token(call: Call, body: TokenRequest) -> IssuedToken:
    """Make another token.

    Give each bot or device its own, with only the scopes that it needs. A token cannot make one
    with a scope that it lacks itself.
    """
    tokens = call.use(Accounts).tokens
    return await tokens.issue(call.player, body.label, body.scopes, body.expires_in)


@route("GET", "/v1/me/tokens", access=OWN_ACCOUNT, scope="account", example=Page([_TOKEN]))
async def list_tokens(call: Call, query: PageQuery) -> Page[Token]:
    """List your tokens.

    Oldest first, without their secrets.
    """

    def position(token: Token) -> tuple[str, str]:
        return token.created_at, token.id

    after = query.position(tuple[str, str]) or ("", "")
    held = sorted(await call.use(Accounts).tokens.held_by(call.player), key=position)
    return query.page([token for token in held if position(token) > after], position)


@route(
    "DELETE",
    "/v1/me/tokens/{token_id}",
    access=ITS_HOLDER,
    status=204,
    scope="read",
    errors=("forbidden",),
)
async def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token.

    Within five seconds every node refuses it, and ends the streams that it opened. Any token may
    revoke itself. Revoking another needs the scope `account`, and also ends the tokens, links and
    webhooks that it made.
    """
    await call.use(Accounts).revoke(call.player, token_id)


@route(
    "POST",
    "/v1/me/tickets",
    access=OWN_ACCOUNT,
    status=201,
    scope="read",
    keys="once",
    example=Ticket(_SECRET, _AT),
)
async def create_ticket(call: Call) -> Ticket:
    """Get a ticket for opening streams.

    A browser's `EventSource` cannot send a token. Pass this as `?ticket=` instead: for one minute
    it opens streams, and nothing else, on any node. A stream outlives its ticket.
    """
    return await call.use(Accounts).tokens.issue_ticket(call.player)
