"""Passwords, sessions and sign-in links."""

from typing import Annotated

from msgspec import Meta, Struct

from service.features.accounts import names
from service.features.accounts.access import ACCESS_ADMINS, ITS_KEEPERS
from service.features.accounts.links import ListedLink, SignInLinks
from service.features.accounts.passwords import Guess, Password
from service.features.accounts.players import Link
from service.features.accounts.sessions import Session
from service.features.accounts.sign_in import SignIn
from service.features.accounts.tokens import Label, Maker
from service.http import ANYONE, OWN_ACCOUNT, Body, Call, Page, PageQuery, route
from service.http.qr import QrRows, qr_rows
from service.runtime.errors import invalid


class Credentials(Body):
    """A `name` and its `password`, or else the `code` of a sign-in link."""

    name: Annotated[str, Meta(max_length=4 * names.MAX_LENGTH)] | None = None
    password: Guess | None = None
    code: Annotated[str, Meta(max_length=100)] | None = None
    label: Label = ""


class PasswordChange(Body):
    """A new password. `current` is needed when there is one."""

    password: Password
    current: Guess | None = None


class SignInLink(Link):
    """Signs one device in, once."""

    qr: QrRows


class QrQuery(Body):
    text: Annotated[str, Meta(pattern="^[!-~]{1,300}$", description="An address, in ASCII.")]


class QrCode(Struct):
    """A text as a QR code."""

    qr: QrRows


_AT = "2026-03-14T19:30:00.000Z"
_LISTED = ListedLink(
    "9f2c41d07be35a6810cd", Maker("d3w6r2hs5nz7ye4m", "Club secretary"), _AT, _AT, None
)
_QR = ["1111111", "1000001"]


@route(
    "POST",
    "/v1/sessions",
    access=ANYONE,
    status=201,
    keys="own",
    cost=5,
    body_example=Credentials("North", "correct horse battery", label="Firefox on Linux"),
    example=Session("k5xw2ztbmfzgk3lq", "North", "tri_EXAMPLE", _AT),
)
async def create_session(call: Call, body: Credentials) -> Session:
    """Sign in.

    Gives a token for this device, which lasts a year. Sign out by revoking it. A wrong name and a
    wrong password get the same 401, and too many of either get 429. If the reply to a `code` is
    lost, the same request with the same Idempotency-Key, a random one of at least 16 characters,
    gives the same token.
    """
    match body:
        case Credentials(name=str(name), password=str(password), code=None):
            return await call.use(SignIn).with_password(name, password, body.label, call.address)
        case Credentials(name=None, password=None, code=str(code)):
            return await call.use(SignInLinks).use(code, body.label, call.idempotency_key)
    raise invalid("body", "give `name` and `password`, or else `code`")


@route(
    "PUT",
    "/v1/me/password",
    access=OWN_ACCOUNT,
    status=204,
    scope="account",
    cost=5,
    body_example=PasswordChange("correct horse battery"),
)
async def set_password(call: Call, body: PasswordChange) -> None:
    """Set or change your password.

    A change ends every other token, but for the bots and apps that this one made. So does the
    first password of an account that an organiser made. A common password, or your name, is
    refused. If the reply is lost, send the same request again.
    """
    await call.use(SignIn).set_password(call.player, body.password, body.current, call.address)


@route(
    "DELETE",
    "/v1/players/{player_id}/password",
    access=ACCESS_ADMINS,
    status=204,
    scope="account",
)
async def remove_password(call: Call, player_id: str) -> None:
    """Remove a forgotten password.

    All of the player's tokens, links and webhooks end. With a new sign-in link, they can then set a
    new password.
    """
    await call.use(SignIn).remove_password(player_id)


@route(
    "POST",
    "/v1/players/{player_id}/sign-in-links",
    access=ITS_KEEPERS,
    status=201,
    scope="read",
    keys="once",
    cost=5,
    errors=("forbidden",),
    example=SignInLink("tri_EXAMPLE", "https://cards.example/account#code=tri_EXAMPLE", _AT, _QR),
)
async def create_sign_in_link(call: Call, player_id: str) -> SignInLink:
    """Make a link that signs a device in, once.

    Your own needs the scope `account`, and lasts 15 minutes. Another's needs `organize`, and lasts
    a week. An admin may make anyone's, and an organiser one for an account that they made, until
    its owner sets a password or takes a role. Nobody may for a player whom they are playing
    against online. The owner sees who made it.
    """
    link = await call.use(SignInLinks).make(player_id, call.player, call.origin)
    return SignInLink(link.code, link.url, link.expires_at, qr_rows(link.url))


@route("GET", "/v1/me/sign-in-links", access=OWN_ACCOUNT, scope="account", example=Page([_LISTED]))
async def list_sign_in_links(call: Call, query: PageQuery) -> Page[ListedLink]:
    """List the sign-in links that other people have made for you.

    Newest first: those that still work, and those that were used. Whoever makes a link can use it
    too, so sign out any device that you do not know.
    """

    def position(link: ListedLink) -> tuple[str, str]:
        return link.created_at, link.id

    before = query.position(tuple[str, str])
    links = await call.use(SignInLinks).made_by_others(call.player.id)
    older = [link for link in links if before is None or position(link) < before]
    return query.page(sorted(older, key=position, reverse=True), position)


@route("DELETE", "/v1/me/sign-in-links/{link_id}", access=OWN_ACCOUNT, status=204, scope="account")
async def cancel_sign_in_link(call: Call, link_id: str) -> None:
    """Cancel a sign-in link that somebody made for you.

    One that has been used stays listed. Revoke the device's token instead.
    """
    await call.use(SignInLinks).cancel(call.player.id, link_id)


@route("GET", "/v1/qr-code", access=OWN_ACCOUNT, scope="read", cost=10, example=QrCode(_QR))
async def get_qr_code(call: Call, query: QrQuery) -> QrCode:
    """Turn an address into a QR code.

    For printing the way to a table or a tournament.
    """
    return QrCode(qr_rows(query.text))
