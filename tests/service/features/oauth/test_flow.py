import json
import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from authlib.integrations.httpx_client import OAuth2Client
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata

from scripts.programs import find_node
from service.features.accounts.accounts import Accounts
from service.features.oauth import codes, requests
from service.features.oauth.requests import OAuthError
from service.runtime.caches import Caches
from service.storage.database import open_database
from tests.harness import ROOT, Client, ok, refusal, wait_until
from tests.service.features.oauth.flow import (
    ASKED,
    connect_app,
    consent_to,
    new_code,
    query_of,
    token_form,
    try_exchange,
)


def error_of(reply):
    assert (reply.status_code, reply.headers["cache-control"]) == (400, "no-store")
    return reply.json()["error"]


def test_authlib_completes_the_flow_from_the_discovery_document(server, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    ann, verifier = server.api.register(), secrets.token_urlsafe(48)
    found = ok(server.api.get("/.well-known/oauth-authorization-server"))
    AuthorizationServerMetadata(found).validate()
    with OAuth2Client(
        "My app",
        redirect_uri="com.example.app:/done",
        scope="read play",
        code_challenge_method="S256",
        trust_env=False,
    ) as app:
        url, state = app.create_authorization_url(
            found["authorization_endpoint"], code_verifier=verifier
        )
        answer = {"authorization_response": consent_to(ann, url), "state": state}
        token = app.fetch_token(found["token_endpoint"], code_verifier=verifier, **answer)
        assert token["expires_in"] == 90 * 86_400
        me = ok(app.get(f"{server.url}/v1/me"))
        assert (me["id"], me["scopes"]) == (ann.id, ["read", "play"])
        for _ in range(2):
            ok(app.revoke_token(found["revocation_endpoint"], token["access_token"]))
        assert app.get(f"{server.url}/v1/me").status_code == 401


def test_oauth4webapi_completes_the_flow_from_the_discovery_document(sqlite_server):
    ann = sqlite_server.api.register()
    command = [find_node(), ROOT / "tests/clients/oauth_flow.mjs", sqlite_server.url, ann.token]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"id": ann.id, "reuse": "invalid_grant"}


def test_an_app_is_listed_by_its_site_and_cannot_reach_the_account(api):
    ann = api.register()
    app = connect_app(ann)
    assert refusal(app.post("/v1/me/authorizations", json=ASKED)) == (403, "forbidden")
    _, listed = ann.items("/v1/me/tokens")
    assert (listed["client"], listed["origin"]) == ("Scorebook", "https://scorebook.example")
    assert listed["last_used_at"]


@pytest.mark.parametrize(
    ("instead", "error"),
    [
        ({"code_verifier": "x" * 43}, "invalid_grant"),
        ({"code_verifier": ASKED["code_challenge"]}, "invalid_grant"),
        ({"redirect_uri": "https://scorebook.example/done"}, "invalid_grant"),
        ({"client_id": "Another"}, "invalid_grant"),
        ({"code_verifier": ""}, "invalid_request"),
        ({"client_id": ["Scorebook", "Scorebook"]}, "invalid_request"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
    ],
)
def test_an_exchange_that_differs_fails_on_any_node(postgres_server, second_node, instead, error):
    code = new_code(postgres_server.api.register())
    assert error_of(try_exchange(second_node.api, code, **instead)) == error
    ok(try_exchange(second_node.api, code))


def test_a_second_use_of_a_code_fails_and_revokes_its_token(postgres_server, second_node):
    code = new_code(postgres_server.api.register())
    token = ok(try_exchange(postgres_server.api, code))["access_token"]
    app = Client(postgres_server.api.http, {"token": token})
    ok(app.get("/v1/me"))
    assert error_of(try_exchange(second_node.api, code)) == "invalid_grant"
    wait_until(lambda: app.get("/v1/me").status_code == 401, 5)


def test_of_exchanges_that_race_one_succeeds(postgres_server, second_node):
    code = new_code(postgres_server.api.register())
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda n: try_exchange(n.api, code), [postgres_server, second_node] * 3)
    assert sorted(reply.status_code for reply in replies) == [200] + [400] * 5


async def test_a_code_expires_after_two_minutes(store, monkeypatch):
    async with open_database(store.database_url, store.data_dir) as db:
        accounts = Accounts(db, Caches())
        node = codes.AuthorizationCodes(db, accounts)
        ann = await accounts.authenticate((await accounts.register("Ann")).token)
        now = codes.now_ms()
        monkeypatch.setattr(codes, "now_ms", lambda: now)
        early, late = [await node.issue(ann, requests.grant_for(ASKED)) for _ in range(2)]
        now += 119_999
        await node.exchange(token_form(early))
        now += 1
        with pytest.raises(OAuthError, match="expired"):
            await node.exchange(token_form(late))


@pytest.mark.parametrize(
    ("instead", "error"),
    [
        ({"scope": "play account"}, "invalid_scope"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
    ],
)
def test_a_faulty_request_gives_no_code_and_the_app_is_told_why(sqlite_server, instead, error):
    ann, asked = sqlite_server.api.register(), ASKED | instead
    assert refusal(ann.post("/v1/me/authorizations", json=asked)) == (400, "invalid_request")
    told = ok(ann.post("/oauth/request", data=asked | {"response_type": "code"}))
    answer = query_of(told["refusal"])
    assert (answer["error"], answer["state"], answer["tab"]) == (error, "a b&c", "1")


@pytest.mark.parametrize(
    ("uri", "origin"),
    [
        ("https://App.Example:8443/a?b=c", "https://app.example:8443"),
        ("https://app.example/@bank.example", "https://app.example"),
        ("http://127.0.0.1:5173/", "http://127.0.0.1:5173"),
        ("http://[::1]:1", "http://[::1]:1"),
        ("com.example.app://done", "com.example.app:"),
    ],
)
def test_the_site_that_is_named_is_the_one_that_gets_the_code(uri, origin):
    assert requests.origin_of(uri) == origin


@pytest.mark.parametrize(
    "uri",
    [
        "javascript:alert(1)",
        " JavaScript://app.example/%0aalert(1)",
        "data:text/html,x",
        "file:///done",
        "http://app.example/",
        "http://localhost.app.example/",
        "https://bank.example@app.example/",
        "https://bank.example\\@app.example/",
        "https://b\u0430nk.example/",
        "https://app.example/#done",
        "https://app.example/\n",
        "app.example:8000/done",
        "/done",
    ],
)
def test_an_address_that_could_mislead_is_refused(uri):
    with pytest.raises(OAuthError, match="redirect_uri"):
        requests.origin_of(uri)
