import json
import time
from functools import partial

import httpx
import pytest

from tests.harness import BOT, ME, Client, ok, refusal, together, triomphe, wait_until
from tests.harness.client import new_name

FORBIDDEN = (403, "forbidden")
UNAUTHENTICATED = (401, "unauthenticated")


def with_token(player, *scopes):
    """The same player with a new token, whose id is in `account`."""
    return Client(player.http, ok(player.post("/v1/me/tokens", json={"scopes": scopes})))


@pytest.fixture(scope="module")
def admin(postgres_server):
    return postgres_server.add_player("admin")


def test_a_new_player_s_token_opens_their_account(api):
    ann = api.register()
    me = ok(ann.get("/v1/me"))
    assert (me["id"], me["name"], me["role"]) == (ann.id, ann.name, "player")


def test_of_those_who_race_for_a_name_in_any_case_one_gets_it(api):
    name = f"Éloïse {new_name()}"
    spellings = [name, name.upper(), name.lower(), f" {name} "] * 2
    replies = together(*(partial(api.post, "/v1/players", json={"name": n}) for n in spellings))
    [winner] = [reply.json() for reply in replies if reply.is_success]
    assert [refusal(r) for r in replies if r.is_error] == [(409, "name_taken")] * 7
    assert [found["id"] for found in api.items("/v1/players", name=name.swapcase())] == [
        winner["id"]
    ]


@pytest.mark.parametrize("credentials", ["Bearer wrong", "Bearer", "Basic YTpi"])
def test_a_bad_token_is_refused_even_where_none_is_needed(sqlite_server, credentials):
    reply = sqlite_server.api.get("/v1/players?name=a", headers={"Authorization": credentials})
    assert refusal(reply) == UNAUTHENTICATED


def test_a_token_does_only_what_its_scopes_allow(api):
    ann = api.register()
    bot = with_token(ann, "play")
    assert ok(bot.get("/v1/me"))["scopes"] == ["read", "play"]
    assert refusal(bot.get("/v1/me/tokens")) == FORBIDDEN
    assert refusal(bot.delete("/v1/me")) == FORBIDDEN
    assert refusal(bot.delete(f"/v1/me/tokens/{ok(ann.get('/v1/me'))['token_id']}")) == FORBIDDEN
    ok(bot.delete(f"/v1/me/tokens/{bot.account['id']}"))


def test_a_token_cannot_make_one_that_does_more(api):
    keeper = with_token(api.register(), "account")
    assert refusal(keeper.post("/v1/me/tokens", json={"scopes": ["play"]})) == FORBIDDEN


def test_tokens_are_listed_page_by_page_without_their_secrets(api):
    ann = api.register()
    made = {with_token(ann).account["id"] for _ in range(4)}
    listed = ann.items("/v1/me/tokens", limit=2)
    assert len(listed) == 5
    assert made < {token["id"] for token in listed}
    assert not any("token" in token for token in listed)


def test_a_reply_that_holds_a_token_is_never_given_twice(api):
    ann = api.register()
    ok(ann.post("/v1/me/tokens", key="k"))
    assert refusal(ann.post("/v1/me/tokens", key="k")) == (422, "idempotency_key_reused")
    assert len(ann.items("/v1/me/tokens")) == 2


def test_nobody_revokes_another_s_token(api):
    ann, bob = api.register(), api.register()
    token = ok(ann.get("/v1/me"))["token_id"]
    assert refusal(bob.delete(f"/v1/me/tokens/{token}")) == (404, "not_found")
    ok(ann.get("/v1/me"))


def test_a_revoked_token_fails_here_at_once_and_on_every_node_in_five_seconds(
    postgres_server, second_node
):
    ann = postgres_server.api.register()
    bot = with_token(ann, "play")
    ok(bot.get("/v1/me"))
    ok(bot.on(second_node).get("/v1/me"))
    ok(ann.delete(f"/v1/me/tokens/{bot.account['id']}"))
    assert refusal(bot.get("/v1/me")) == UNAUTHENTICATED
    wait_until(lambda: bot.on(second_node).get("/v1/me").status_code == 401, seconds=5)
    ok(ann.on(second_node).get("/v1/me"))


def test_a_ticket_opens_nothing_but_streams(sqlite_server):
    api = sqlite_server.api
    ticket = ok(api.register().post("/v1/me/tickets"))["ticket"]
    assert refusal(api.get("/v1/me", params={"ticket": ticket})) == UNAUTHENTICATED


def test_a_ticket_opens_a_stream_on_another_node_which_ends_when_its_token_is_revoked(
    postgres_server, second_node
):
    ann = postgres_server.api.register()
    browser = with_token(ann, "play")
    game = browser.create("trumps", seats=[ME, BOT, BOT, BOT], visibility="private")["id"]
    ticket = ok(browser.post("/v1/me/tickets"))["ticket"]
    with second_node.api.stream(f"/v1/games/{game}/stream", ticket=ticket) as frames:
        assert next(frames).id == "1"
        ok(ann.delete(f"/v1/me/tokens/{browser.account['id']}"))
        revoked_at = time.monotonic()
        with pytest.raises(httpx.RemoteProtocolError):
            list(frames)
    assert time.monotonic() - revoked_at < 5


def test_an_erased_player_s_game_keeps_its_log_and_loses_the_name(api):
    ann = api.register()
    game = ann.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
    ann.act(game, {"type": "resign"})
    before = api.events(game)
    assert api.view(game)["seats"][0]["name"] == ann.name
    ok(ann.delete("/v1/me"))
    assert api.view(game)["seats"][0]["name"] is None
    assert api.events(game) == before


def test_erasure_ends_every_token_and_frees_the_name(api):
    ann = api.register()
    bot = with_token(ann, "play")
    ok(bot.get("/v1/me"))
    ok(ann.delete("/v1/me"))
    assert refusal(ann.get("/v1/me")) == refusal(bot.get("/v1/me")) == UNAUTHENTICATED
    assert api.items("/v1/players", name=ann.name) == []
    assert api.register(ann.name).id != ann.id


def test_only_an_admin_changes_roles_or_erases_another(postgres_server, admin):
    ann, bob = postgres_server.api.register(), postgres_server.api.register()
    ok(admin.put(f"/v1/players/{ann.id}/role", json={"role": "organizer"}))
    assert ok(ann.get("/v1/me"))["role"] == "organizer"
    assert refusal(ann.put(f"/v1/players/{ann.id}/role", json={"role": "admin"})) == FORBIDDEN
    assert refusal(ann.delete(f"/v1/players/{bob.id}")) == FORBIDDEN
    assert refusal(with_token(admin, "play").delete(f"/v1/players/{bob.id}")) == FORBIDDEN
    ok(admin.delete(f"/v1/players/{bob.id}"))
    assert refusal(bob.get("/v1/me")) == UNAUTHENTICATED
    assert refusal(admin.delete(f"/v1/players/{bob.id}")) == (404, "not_found")


def test_with_registration_closed_only_an_organiser_adds_players(serve, sqlite_store):
    server = serve(sqlite_store, env={"TRIOMPHE_CLOSED_REGISTRATION": "1"})
    assert refusal(server.api.post("/v1/players", json={"name": "Ann"})) == FORBIDDEN
    organiser = server.add_player("organizer")
    ann = Client(server.api.http, ok(organiser.post("/v1/players", json={"name": "Ann"})))
    assert refusal(ann.post("/v1/players", json={"name": "Bob"})) == FORBIDDEN


def test_the_operator_cannot_take_a_name_but_can_replace_a_lost_token(sqlite_server):
    ann, flags = sqlite_server.api.register(), sqlite_server.store.flags
    taken = triomphe("add-player", ann.name, *flags)
    assert (taken.returncode, taken.stdout) == (1, "")
    assert "is taken" in taken.stderr
    again = Client(ann.http, json.loads(triomphe("add-token", ann.name, *flags).stdout))
    assert ok(again.get("/v1/me"))["id"] == ann.id
