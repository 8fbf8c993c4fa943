"""Passwords, sessions and sign-in links."""

from typing import Annotated

from msgspec import Meta, Struct

from service.accounts import names
from service.accounts.passwords import Guess, Password
from service.accounts.sign_in import Session, SignIn
from service.accounts.tokens import Label, Time
from service.errors import invalid
from service.http import Body, Call, route
from service.qr import QrRows, qr_rows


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


class SignInLink(Struct):
    """Signs one device in, once."""

    code: Annotated[str, Meta(description="For `POST /v1/sessions`.")]
    url: Annotated[str, Meta(description="The page that takes the code.")]
    expires_at: Time
    qr: QrRows


class QrQuery(Body):
    text: Annotated[str, Meta(pattern="^[!-~]{1,300}$", description="An address, in ASCII.")]


class QrCode(Struct):
    """A text as a QR code."""

    qr: QrRows


_AT = "2026-03-14T19:30:00.000Z"
_QR = ["1111111", "1000001"]


@route(
    "POST",
    "/v1/sessions",
    status=201,
    keys="own",
    cost=5,
    body_example=Credentials("North", "correct horse battery", label="Firefox on Linux"),
    example=Session("k5xw2ztbmfzgk3lq", "North", "tri_EXAMPLE", _AT),
)
async def create_session(call: Call, body: Credentials) -> Session:
    """Sign in.

    Gives a token for this device, which lasts a year. Sign out by revoking it. A wrong name and a
    wrong password get the same 401, and too many of either get 429.
    """
    sign_in = call.use(SignIn)
    match body:
        case Credentials(name=str(name), password=str(password), code=None):
            return await sign_in.with_password(name, password, body.label, call.address)
        case Credentials(name=None, password=None, code=str(code)):
            return await sign_in.with_link(code, body.label)
    raise invalid("body", "give `name` and `password`, or else `code`")


@route(
    "PUT",
    "/v1/me/password",
    status=204,
    scope="account",
    cost=5,
    body_example=PasswordChange("correct horse battery"),
)
async def set_password(call: Call, body: PasswordChange) -> None:
    """Set or change your password.

    A change signs your other devices out: it revokes every other token that has the scope
    `account`. The first that you set on an account that an organiser made revokes all the others.
    """
    await call.use(SignIn).set_password(call.player, body.password, body.current, call.address)


@route("DELETE", "/v1/players/{player_id}/password", status=204, scope="account", role="admin")
async def remove_password(call: Call, player_id: str) -> None:
    """Remove a forgotten password.

    With a sign-in link, the player can then set a new one.
    """
    await call.use(SignIn).remove_password(player_id)


@route(
    "POST",
    "/v1/players/{player_id}/sign-in-links",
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
    its owner sets a password or takes a role.
    """
    code, expires_at = await call.use(SignIn).make_link(player_id, call.player)
    url = f"{call.origin}/account#code={code}"  # a fragment reaches no server's log
    return SignInLink(code, url, expires_at, qr_rows(url))


@route("GET", "/v1/qr-code", scope="read", cost=10, example=QrCode(_QR))
async def get_qr_code(call: Call, query: QrQuery) -> QrCode:
    """Turn an address into a QR code.

    For printing the way to a table or a tournament.
    """
    return QrCode(qr_rows(query.text))


ROUTES = (create_session, set_password, remove_password, create_sign_in_link, get_qr_code)
