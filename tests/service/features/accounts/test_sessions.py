"""What ends with a session, and what a lost reply costs."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import Client, ok, refusal, triomphe, wait_until
from tests.harness.client import new_name
from tests.service.features.accounts.test_sign_in import (
    PASSWORD,
    UNAUTHENTICATED,
    join,
    sign_in,
    try_link,
    try_sign_in,
)
from tests.service.features.directors.club import admin_of
from tests.service.features.oauth.flow import connect_app, new_code, try_exchange

NEW_PASSWORD = {"password": "battery staple", "current": PASSWORD}
HOOK = {"url": "https://bot.example/hook", "events": ["your_turn"]}


def new_token(by, **body):
    return Client(by.http, ok(by.post("/v1/me/tokens", json=body)))


def token_id(client):
    return ok(client.get("/v1/me"))["token_id"]


def works(*clients):
    return [client.get("/v1/me").status_code == 200 for client in clients]


class Device:
    """A session that has made one of everything."""

    def __init__(self, owner):
        self.session = session = sign_in(owner, name=owner.name, password=PASSWORD)
        self.id = token_id(session)
        self.bot, self.app = new_token(session), connect_app(session)
        self.tablet = sign_in(owner, code=ok(try_link(session, owner))["code"])
        self.tablets_bot = new_token(self.tablet)
        self.link, self.code = ok(try_link(session, owner))["code"], new_code(session)
        self.hook = ok(session.post("/v1/me/webhooks", json=HOOK))["id"]
        self.tokens = self.session, self.bot, self.app, self.tablet, self.tablets_bot

    def assert_all_has_ended(self, owner):
        assert works(*self.tokens) == [False] * 5
        assert refusal(try_sign_in(owner, code=self.link)) == UNAUTHENTICATED
        assert try_exchange(owner, self.code).json()["error"] == "invalid_grant"
        assert self.hook not in [hook["id"] for hook in owner.items("/v1/me/webhooks")]


@pytest.fixture
def ann(api):
    return join(api, password=PASSWORD)


@pytest.mark.parametrize("by", ["a new password", "another device"])
def test_what_a_session_made_ends_with_it_and_is_listed_first(ann, by):
    thief, own_bot = Device(ann), new_token(ann)
    own_hook, made = ok(ann.post("/v1/me/webhooks", json=HOOK)), set(map(token_id, thief.tokens))
    listed = ann.items("/v1/me/tokens")
    if by == "a new password":
        assert {one["id"] for one in listed if one["ends_with_password"]} == made
        ok(ann.put("/v1/me/password", json=NEW_PASSWORD))
    else:
        assert {one["id"] for one in listed if thief.id in one["ends_with"]} == made - {thief.id}
        ok(ann.delete(f"/v1/me/tokens/{thief.id}"))
    thief.assert_all_has_ended(ann)
    assert works(ann, own_bot) == [True, True]
    assert [hook["id"] for hook in ann.items("/v1/me/webhooks")] == [own_hook["id"]]


@pytest.mark.parametrize("by", ["an admin", "the operator"])
def test_a_reset_of_the_password_ends_every_session(server, ann, by):
    lost = Device(ann)
    if by == "an admin":
        ok(admin_of(server).delete(f"/v1/players/{ann.id}/password"))
    else:
        done = triomphe("add-token", ann.name, "--remove-password", *server.store.flags)
        assert done.returncode == 0
        wait_until(lambda: works(ann, lost.session) == [False, False], 5)
    assert works(ann) == [False]
    lost.assert_all_has_ended(sign_in(ann, code=ok(try_link(admin_of(server), ann))["code"]))


def test_signing_oneself_out_leaves_ones_bots_until_the_password_changes(ann):
    device = Device(ann)
    ok(device.session.delete(f"/v1/me/tokens/{device.id}"))
    assert works(*device.tokens) == [False, True, True, True, True]
    assert refusal(try_sign_in(ann, code=device.link)) == UNAUTHENTICATED
    ok(ann.put("/v1/me/password", json=NEW_PASSWORD))
    device.assert_all_has_ended(ann)


def test_a_thief_cannot_shed_a_session_by_signing_out_of_the_one_between(ann):
    thief = Device(ann)
    ok(thief.tablet.delete(f"/v1/me/tokens/{token_id(thief.tablet)}"))
    ok(ann.delete(f"/v1/me/tokens/{thief.id}"))
    assert works(thief.tablets_bot) == [False]


def test_a_device_that_signs_out_the_one_that_linked_it_keeps_its_own(ann):
    lost = Device(ann)
    ok(lost.tablet.delete(f"/v1/me/tokens/{lost.id}"))
    assert works(*lost.tokens) == [False, False, False, True, True]


def test_a_token_made_while_its_session_is_being_ended_does_not_survive(
    postgres_server, second_node
):
    ann = join(postgres_server.api, password=PASSWORD)
    thief = sign_in(second_node.api, name=ann.name, password=PASSWORD)
    ok(ann.delete(f"/v1/me/tokens/{token_id(thief)}"))
    # The other node may trust its cache for a moment yet.
    assert refusal(thief.post("/v1/me/tokens")) == UNAUTHENTICATED


def test_a_long_poll_shows_nothing_to_a_token_that_was_revoked_meanwhile(sqlite_server):
    ann, bob = sqlite_server.api.register(), sqlite_server.api.register()
    thief, game = new_token(ann), ann.create("french-ruff", options={"players": 2})
    waiting = {"after": game["seq"], "wait": 20}
    with ThreadPoolExecutor() as pool:
        revoked = token_id(thief)
        poll = pool.submit(thief.get, f"/v1/games/{game['id']}", params=waiting)
        thief.view(game["id"], after=game["seq"], wait=0.3)
        ok(ann.delete(f"/v1/me/tokens/{revoked}"))
        bob.sit(game["id"])
        assert refusal(poll.result()) == UNAUTHENTICATED


@pytest.mark.parametrize("change", ["name", "role"])
def test_a_long_poll_is_answered_for_a_player_who_changed_meanwhile(sqlite_server, change):
    ann, bob = sqlite_server.api.register(), sqlite_server.api.register()
    game, admin = ann.create("french-ruff", options={"players": 2}), admin_of(sqlite_server)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ann.view, game["id"], after=game["seq"], wait=20)
        ann.view(game["id"], after=game["seq"], wait=0.3)
        if change == "name":
            ok(ann.patch(f"/v1/players/{ann.id}", json={"name": new_name()}))
        else:
            ok(admin.put(f"/v1/players/{ann.id}/role", json={"role": "organizer"}))
        bob.sit(game["id"])
        assert poll.result()["hand"] == ann.view(game["id"])["hand"] != []


@pytest.mark.parametrize(
    ("password", "reason"),
    [
        ("password", "common_password"),
        ("12345678", "common_password"),
        (" " * 8, "common_password"),
        ("Password1!", "common_password"),
        ("\uff50assword", "common_password"),
        ("z" * 256, "common_password"),
        ("{name}", "name_as_password"),
        (" {upper}", "name_as_password"),
        ("{name}1", "common_password"),
    ],
    ids=lambda text: text[:16],
)
def test_a_common_password_or_ones_name_is_refused(sqlite_server, password, reason):
    api, name = sqlite_server.api, new_name()
    password = password.format(name=name, upper=name.upper())
    joining = api.post("/v1/players", json={"name": name, "password": password})
    setting = api.register(name).put("/v1/me/password", json={"password": password})
    for reply in joining, setting:
        assert (*refusal(reply), reply.json()["reason"]) == (400, "invalid_request", reason)


def test_a_password_change_whose_reply_was_lost_succeeds_again_for_that_token_alone(api):
    ann = api.register()
    laptop = sign_in(api, code=ok(try_link(ann, ann))["code"])
    first = {"password": PASSWORD}
    assert [ann.put("/v1/me/password", json=first).status_code for _ in range(2)] == [204, 204]
    assert refusal(laptop.put("/v1/me/password", json=first)) == (400, "invalid_request")
    changes = [ann.put("/v1/me/password", json=NEW_PASSWORD).status_code for _ in range(2)]
    assert changes == [204, 204]
    other = NEW_PASSWORD | {"password": "horse staple"}
    assert refusal(ann.put("/v1/me/password", json=other)) == (403, "forbidden")


def test_a_link_whose_reply_was_lost_gives_the_same_session_to_the_same_key(api):
    ann, key = api.register(), str(uuid.uuid4())
    body = {"code": ok(try_link(ann, ann))["code"]}
    lost, again = (ok(api.post("/v1/sessions", json=body, key=key)) for _ in range(2))
    assert again == lost
    assert refusal(api.post("/v1/sessions", json=body, key=str(uuid.uuid4()))) == UNAUTHENTICATED
    ok(ann.delete(f"/v1/me/tokens/{token_id(Client(api.http, again))}"))
    assert refusal(api.post("/v1/sessions", json=body, key=key)) == UNAUTHENTICATED


def test_a_key_that_could_be_guessed_uses_no_link_twice(api):
    ann = api.register()
    body = {"code": ok(try_link(ann, ann))["code"]}
    ok(api.post("/v1/sessions", json=body, key="1"))
    assert refusal(api.post("/v1/sessions", json=body, key="1")) == UNAUTHENTICATED
