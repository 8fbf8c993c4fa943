"""The steps of the flow, as an app and the consent page take them."""

from urllib.parse import parse_qsl, urlsplit

from tests.harness import Client, ok

# The pair of RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
ASKED = {
    "client_id": "Scorebook",
    "redirect_uri": "https://scorebook.example/done?tab=1",
    "scope": "play",
    "state": "a b&c",
    "code_challenge": "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
    "code_challenge_method": "S256",
}


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def consent_to(player, authorization_url):
    asked = query_of(authorization_url)
    assert asked.pop("response_type") == "code"
    return ok(player.post("/v1/me/authorizations", json=asked))["redirect"]


def new_code(player):
    return query_of(ok(player.post("/v1/me/authorizations", json=ASKED))["redirect"])["code"]


def token_form(code, **instead):
    same = {name: ASKED[name] for name in ("client_id", "redirect_uri")}
    form = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    return form | same | instead


def try_exchange(api, code, **instead):
    return api.http.post("/oauth/token", data=token_form(code, **instead))


def connect_app(player):
    token = ok(try_exchange(player, new_code(player)))["access_token"]
    return Client(player.http, {"token": token})
