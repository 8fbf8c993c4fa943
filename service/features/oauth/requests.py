"""What an app may ask for, and where it may be answered. Nothing here does I/O."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from service.access.caller import SCOPES, Scope

APP_SCOPES = tuple(scope for scope in SCOPES if scope != "account")
CHALLENGE = "[A-Za-z0-9_-]{43}"
LONGEST = {"client_id": 200, "redirect_uri": 2000, "state": 2000}

# Narrower than a URL, so that no browser can read another host in it than we do.
_PATH = r"[A-Za-z0-9._~!$&'()*+,;=:@%/?\[\]-]*"
_PORT = "(?::[0-9]{1,5})?"
_WEB = rf"https://[a-z0-9-]+(?:\.[a-z0-9-]+)*{_PORT}|https?://(?:localhost|127\.0\.0\.1|\[::1\]){_PORT}"
_PRIVATE_SCHEME = r"[a-z][a-z0-9+-]*(?:\.[a-z0-9+-]+)+:"  # RFC 8252, section 8.4: with a dot
_REDIRECT_URI = re.compile(
    rf"({_WEB})(?:[/?]{_PATH})?|({_PRIVATE_SCHEME})(?![0-9]){_PATH}", re.IGNORECASE | re.ASCII
)


class OAuthError(Exception):
    """`error` is one of RFC 6749's."""

    def __init__(self, error: str, description: str) -> None:
        super().__init__(description)
        self.error = error
        self.description = description

    def fields(self) -> dict[str, str]:
        return {"error": self.error, "error_description": self.description}


class Grant(NamedTuple):
    """What a player is asked to allow."""

    client_id: str
    redirect_uri: str
    scopes: list[Scope]
    challenge: str


def origin_of(redirect_uri: str) -> str:
    """The site, or the private scheme, that would get the code."""
    match = _REDIRECT_URI.fullmatch(redirect_uri)
    if match is None or len(redirect_uri) > LONGEST["redirect_uri"]:
        raise OAuthError(
            "invalid_request",
            "redirect_uri must be https, http on loopback, or a private scheme such as "
            "com.example.app:/done, with no fragment.",
        )
    return (match[1] or match[2]).lower()


def grant_for(asked: Mapping[str, str]) -> Grant:
    origin_of(asked.get("redirect_uri", ""))
    for name, longest in LONGEST.items():
        if len(asked.get(name, "")) > longest:
            raise OAuthError("invalid_request", f"{name} may have {longest} characters.")
    if not re.fullmatch("[ -~]+", asked.get("client_id", "")):
        raise OAuthError("invalid_request", "client_id must name the app, in printable ASCII.")
    if asked.get("code_challenge_method") != "S256":
        raise OAuthError("invalid_request", "code_challenge_method must be S256.")
    if not re.fullmatch(CHALLENGE, asked.get("code_challenge", "")):
        raise OAuthError("invalid_request", "code_challenge must be 43 characters of base64url.")
    wanted = {"read", *asked.get("scope", "").split()}
    if not wanted <= set(APP_SCOPES):
        raise OAuthError("invalid_scope", f"scope may hold only {', '.join(APP_SCOPES)}.")
    scopes: list[Scope] = [scope for scope in APP_SCOPES if scope in wanted]
    return Grant(asked["client_id"], asked["redirect_uri"], scopes, asked["code_challenge"])


def redirect(asked: Mapping[str, str], issuer: str, answer: Mapping[str, str]) -> str:
    """The app's address with the answer added to its query. `iss` is from RFC 9207."""
    uri = asked["redirect_uri"]
    state = {"state": asked["state"]} if asked.get("state") else {}
    return uri + ("&" if "?" in uri else "?") + urlencode({**answer, **state, "iss": issuer})
