"""The routes outside /v1 follow their RFCs, so the discovery document describes them."""

import functools
import math
from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct, json, structs

from service.access.accounts import hand_on
from service.features.oauth import requests
from service.features.oauth.codes import TOKEN_SECONDS, AuthorizationCodes
from service.features.oauth.requests import APP_SCOPES, CHALLENGE, LONGEST, OAuthError
from service.http import ANYONE, OWN_ACCOUNT, Body, Call, Reply, route
from service.http.decoding import parse_query
from service.runtime.errors import Problem

FORM_BYTES = 32 * 1024
FORM_COST = 5

_A_SCOPE = f"({'|'.join(APP_SCOPES)})"


class AuthorizationRequest(Body):
    """What an app asked for, as in RFC 6749 and RFC 7636."""

    client_id: Annotated[
        str, Meta(max_length=LONGEST["client_id"], extra_json_schema={"pattern": "^[ -~]+$"})
    ]
    redirect_uri: Annotated[str, Meta(max_length=LONGEST["redirect_uri"])]
    scope: Annotated[str, Meta(extra_json_schema={"pattern": f"^({_A_SCOPE}( {_A_SCOPE})*)?$"})]
    code_challenge: Annotated[str, Meta(pattern=f"^{CHALLENGE}$")]
    code_challenge_method: Literal["S256"]
    state: Annotated[str, Meta(max_length=LONGEST["state"])] | None = None


class Authorization(Struct):
    """Where to send the player's browser."""

    redirect: Annotated[str, Meta(description="It has `code`, `state` and `iss` in its query.")]


@route(
    "POST",
    "/v1/me/authorizations",
    access=OWN_ACCOUNT,
    status=201,
    scope="account",
    keys="once",
    cost=5,
    body_example=AuthorizationRequest(
        "Scorebook", "https://scorebook.example/done", "read play", "x" * 43, "S256"
    ),
    example=Authorization("https://scorebook.example/done?code=tri_EXAMPLE"),
)
async def create_authorization(call: Call, body: AuthorizationRequest) -> Authorization:
    """Let an app act for you.

    The consent page calls this. An app starts from `/.well-known/oauth-authorization-server`.
    """
    asked = {name: value or "" for name, value in structs.asdict(body).items()}
    try:
        grant = requests.grant_for(asked)
    except OAuthError as error:
        raise Problem("invalid_request", error.description) from None
    hand_on(call.player, grant.scopes)
    code = await call.use(AuthorizationCodes).issue(call.player, grant)
    return Authorization(requests.redirect(asked, call.origin, {"code": code}))


@route("GET", "/.well-known/oauth-authorization-server", access=ANYONE, documented=False)
async def describe_oauth(call: Call) -> Reply:
    issuer = call.origin
    return _reply(
        {
            "issuer": issuer,
            "authorization_endpoint": f"{issuer}/oauth/authorize",
            "token_endpoint": f"{issuer}/oauth/token",
            "revocation_endpoint": f"{issuer}/oauth/revoke",
            "scopes_supported": APP_SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": ["authorization_code"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


def _takes_form(
    handler: Callable[[Call, dict[str, str]], Awaitable[object]],
) -> Callable[[Call, bytes], Awaitable[Reply]]:
    """Reads the body as a form, and answers a refusal as RFC 6749, section 5.2 does."""

    @functools.wraps(handler, assigned=("__name__", "__module__"), updated=())
    async def serve(call: Call, body: bytes) -> Reply:
        limit = call.node.rate_limit
        if limit and (wait := await limit.take(call.address, FORM_COST)):
            raise Problem("rate_limited", "Too many requests.", retry_after=math.ceil(wait))
        try:
            return _reply(await handler(call, _form(body)))
        except OAuthError as error:
            return _reply(error.fields(), status=400)

    return serve


@route("POST", "/oauth/request", access=ANYONE, max_body=FORM_BYTES, documented=False)
@_takes_form
async def explain_request(call: Call, asked: dict[str, str]) -> object:
    """For the consent page: what its query asks for, and where a refusal leads.

    With no registered addresses, the server never redirects by itself: anyone could aim it.
    """
    origin = requests.origin_of(asked.get("redirect_uri", ""))
    try:
        if not asked.get("response_type"):
            raise OAuthError("invalid_request", "response_type is missing.")
        if asked["response_type"] != "code":
            raise OAuthError("unsupported_response_type", "response_type must be code.")
        told: dict[str, object] = {"scopes": requests.grant_for(asked).scopes}
        refusal = {"error": "access_denied"}
    except OAuthError as error:
        told, refusal = {"fault": error.description}, error.fields()
    return told | {"origin": origin, "refusal": requests.redirect(asked, call.origin, refusal)}


@route("POST", "/oauth/token", access=ANYONE, max_body=FORM_BYTES, documented=False)
@_takes_form
async def exchange_code(call: Call, form: dict[str, str]) -> object:
    if not form.get("grant_type"):
        raise OAuthError("invalid_request", "grant_type is missing. Send a form, not JSON.")
    if form["grant_type"] != "authorization_code":
        raise OAuthError("unsupported_grant_type", "grant_type must be authorization_code.")
    issued = await call.use(AuthorizationCodes).exchange(form)
    return {
        "access_token": issued.token,
        "token_type": "Bearer",
        "expires_in": TOKEN_SECONDS,
        "scope": " ".join(issued.scopes),
    }


@route("POST", "/oauth/revoke", access=ANYONE, max_body=FORM_BYTES, documented=False)
@_takes_form
async def revoke_app_token(call: Call, form: dict[str, str]) -> object:
    if not form.get("token"):
        raise OAuthError("invalid_request", "token is missing.")
    await call.use(AuthorizationCodes).revoke(form["token"])
    return {}


def _form(body: bytes) -> dict[str, str]:
    try:
        return parse_query(body)
    except Problem:
        raise OAuthError("invalid_request", "Send a UTF-8 form with each parameter once.") from None


def _reply(content: object, status: int = 200) -> Reply:
    headers = {"cache-control": "no-store", "pragma": "no-cache"}
    return Reply(json.encode(content), status=status, headers=headers)
