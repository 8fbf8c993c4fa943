import re
from typing import Annotated

from msgspec import Meta

from service.features.accounts.names import Name
from service.features.backends.players import BackendPlayer, BackendPlayers
from service.features.backends.tokens import PlayerToken, PlayerTokens
from service.http import Body, Call, Rule, route
from service.runtime.errors import invalid

PATH = "/v1/backend/players/{external_id}"
MAX_ID_LENGTH = 255  # as for the `sub` of OpenID Connect
LONGEST_TOKEN_SECONDS = 24 * 3600

# U+FFFD stands for an encoded slash, or for bytes that are not UTF-8.
_REFUSED_IN_ID = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd]|^\.\.?\Z")

ExternalId = Annotated[
    str,
    Meta(
        description="Your own id for the player, percent-encoded. It has no slash.",
        extra_json_schema={"minLength": 1, "maxLength": MAX_ID_LENGTH},
    ),
]


class BackendPlayerRequest(Body):
    """What a back end's player is called. The name need not be unique."""

    name: Name
    bot: Annotated[
        bool, Meta(description="A program plays it. This is set when it is made, and for good.")
    ] = False


class PlayerTokenRequest(Body):
    """How long a player's token is to last."""

    expires_in: Annotated[int, Meta(ge=1, le=LONGEST_TOKEN_SECONDS, description="Seconds.")] = 3600


async def _check_id(call: Call, external_id: str, **_: object) -> None:
    if len(external_id) > MAX_ID_LENGTH:
        raise invalid("external_id", f"keep it to {MAX_ID_LENGTH} characters")
    if _REFUSED_IN_ID.search(external_id):
        fault = "it must be UTF-8 with no slash or control character, and not `.` or `..`"
        raise invalid("external_id", fault)


_ITS_BACKEND = Rule(_check_id)
"""Each handler looks the id up among the caller's own."""
_PLAYER = BackendPlayer("k5xw2ztbmfzgk3lq", "Layla")


@route(
    "PUT",
    PATH,
    access=_ITS_BACKEND,
    scope="organize",
    backends="only",
    body_example=BackendPlayerRequest("Layla"),
    example=_PLAYER,
)
async def put_backend_player(
    call: Call, external_id: ExternalId, body: BackendPlayerRequest
) -> BackendPlayer:
    """Make or rename one of your players.

    The name need not be unique, and signs nobody in. Everywhere else it is shown with yours, as in
    `Layla (Studio)`. The same external id always gives the same player, until you erase them.
    """
    return await call.use(BackendPlayers).put(call.player, external_id, body.name, bot=body.bot)


@route("GET", PATH, access=_ITS_BACKEND, scope="organize", backends="only", example=_PLAYER)
async def get_backend_player(call: Call, external_id: ExternalId) -> BackendPlayer:
    """Read one of your players.

    Each back end has its own external ids, and nobody else sees them.
    """
    return await call.use(BackendPlayers).get(call.player, external_id)


@route("DELETE", PATH, access=_ITS_BACKEND, status=204, scope="organize", backends="only", cost=5)
async def erase_backend_player(call: Call, external_id: ExternalId) -> None:
    """Erase one of your players.

    As with `DELETE /v1/me`, their name, tokens and words go, and so does the external id. They
    leave their unfinished games. You still read the games that they played.
    """
    await call.use(BackendPlayers).erase(call.player, external_id)


@route(
    "POST",
    f"{PATH}/tokens",
    access=_ITS_BACKEND,
    status=201,
    scope="organize",
    backends="only",
    keys="own",
    body_example=PlayerTokenRequest(900),
    example=PlayerToken("tri_EXAMPLE", "2026-03-14T19:30:00.000Z"),
)
async def create_backend_player_token(
    call: Call, external_id: ExternalId, body: PlayerTokenRequest
) -> PlayerToken:
    """Get a short-lived token for one of your players.

    It has the scopes `read` and `play`, and can make nothing that signs in after it has expired. It
    also ends when your key does. A retry gets another token, whatever its Idempotency-Key.
    """
    return await call.use(PlayerTokens).issue(call.player, external_id, body.expires_in)
