import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.formats.test_stores import every_old_store, old
from tests.harness import Client, ok, refusal, wait_until
from tests.harness.client import new_name

__all__ = ["old"]

PASSWORD = "correct horse"
UNAUTHENTICATED = (401, "unauthenticated")
FORBIDDEN = (403, "forbidden")


def join(api, **body):
    return Client(api.http, ok(api.post("/v1/players", json={"name": new_name(), **body})))


def try_sign_in(api, address=None, **body):
    headers = {"X-Forwarded-For": address} if address else {}
    return api.http.post("/v1/sessions", json=body, headers=headers)


def sign_in(api, **body):
    return Client(api.http, ok(try_sign_in(api, **body)))


def try_link(by, player):
    return by.post(f"/v1/players/{player.id}/sign-in-links")


def try_rename(by, player, name=None):
    return by.patch(f"/v1/players/{player.id}", json={"name": name or new_name()})


@pytest.fixture(scope="module")
def admin(postgres_server):
    return postgres_server.add_player("admin")


@pytest.fixture
def organiser(postgres_server, admin):
    made = postgres_server.api.register()
    ok(admin.put(f"/v1/players/{made.id}/role", json={"role": "organizer"}))
    return made


def test_a_password_gives_each_device_a_token_of_its_own(api):
    ann = join(api, password="cafe\u0301 au lait")
    phone = sign_in(api, name=f" {ann.name.upper()} ", password="caf\u00e9 au lait", label="Phone")
    assert ok(phone.get("/v1/me"))["id"] == ann.id
    first, second = ann.items("/v1/me/tokens")
    assert (first["expires_at"], second["expires_at"]) == (None, phone.account["expires_at"])
    assert (second["label"], second["kind"]) == ("Phone", "device")
    assert second["last_used_at"] >= second["created_at"]


def test_a_wrong_name_a_wrong_password_and_no_password_are_refused_alike(api):
    names = [new_name(), join(api, password=PASSWORD).name, api.register().name]
    replies = [try_sign_in(api, name=name, password="wrong horse") for name in names]
    assert {refusal(reply) for reply in replies} == {UNAUTHENTICATED}
    assert len({reply.text for reply in replies}) == 1


def test_changing_the_password_signs_other_devices_out_but_leaves_bots(api):
    ann = join(api, password=PASSWORD)
    phone = sign_in(api, name=ann.name, password=PASSWORD)
    bot = Client(api.http, ok(ann.post("/v1/me/tokens")))
    link = ok(try_link(phone, ann))

    def change(**current):
        return ann.put("/v1/me/password", json={"password": "battery staple", **current})

    assert refusal(change()) == (400, "invalid_request")
    assert refusal(change(current="wrong")) == FORBIDDEN
    ok(change(current=PASSWORD))
    assert [each.get("/v1/me").status_code for each in (ann, bot, phone)] == [200, 200, 401]
    assert refusal(try_sign_in(api, code=link["code"])) == UNAUTHENTICATED
    assert refusal(try_sign_in(api, name=ann.name, password=PASSWORD)) == UNAUTHENTICATED
    sign_in(api, name=ann.name, password="battery staple")


def test_an_account_without_a_password_adds_one_and_loses_nothing(api):
    ann = api.register()
    laptop = sign_in(api, code=ok(try_link(ann, ann))["code"])
    ok(ann.put("/v1/me/password", json={"password": PASSWORD}))
    assert ok(laptop.get("/v1/me"))["has_password"]


@pytest.mark.deep(except_for="postgres")
def test_guesses_are_limited_and_no_stranger_locks_the_owner_out(serve, store):
    api = serve(store, "--trusted-proxies=127.0.0.1").api
    ann = join(api, password=PASSWORD)

    def guesses(address, names):
        def guess(name):
            return try_sign_in(api, address, name=name, password="wrong").status_code

        with ThreadPoolExecutor(4) as pool:
            statuses = list(pool.map(guess, names))
        assert set(statuses) == {401, 429}
        return statuses.count(401)

    allowed = [guesses(f"192.0.2.{n}", [ann.name] * 12) for n in range(5)]
    assert allowed == [10, 10, 10, 2, 2]
    right = {"name": ann.name, "password": PASSWORD}
    assert int(try_sign_in(api, "192.0.2.0", **right).headers["retry-after"]) > 800
    for _ in range(3):
        ok(try_sign_in(api, "192.0.2.99", **right))
    if store.dialect == "sqlite":
        assert guesses("192.0.2.50", [new_name() for _ in range(102)]) == 100


def test_a_join_whose_reply_was_lost_gets_the_person_in_until_the_account_is_used(api):
    body, key = {"name": new_name()}, str(uuid.uuid4())
    lost = ok(api.post("/v1/players", json=body, key=key))
    assert refusal(api.post("/v1/players", json=body, key=str(uuid.uuid4()))) == (409, "name_taken")
    again = Client(api.http, ok(api.post("/v1/players", json=body, key=key)))
    assert ok(again.get("/v1/me"))["id"] == lost["id"]
    assert refusal(api.post("/v1/players", json=body, key=key)) == (409, "name_taken")


def test_a_key_that_could_be_guessed_opens_no_account(api):
    body = {"name": new_name()}
    ok(api.post("/v1/players", json=body, key="1"))
    assert refusal(api.post("/v1/players", json=body, key="1")) == (409, "name_taken")


def test_a_link_works_once_even_in_a_race_between_nodes(postgres_server, second_node):
    ann = postgres_server.api.register()
    link = ok(try_link(ann, ann))
    assert link["url"] == f"{postgres_server.url}/account#code={link['code']}"
    with ThreadPoolExecutor(6) as pool:
        nodes = [postgres_server, second_node] * 3
        replies = pool.map(lambda node: try_sign_in(node.api, code=link["code"]), nodes)
    assert sorted(reply.status_code for reply in replies) == [201] + [401] * 5


def test_only_the_player_an_admin_or_its_maker_looks_after_an_account(
    postgres_server, admin, organiser
):
    made, other = join(organiser), postgres_server.api.register()
    bot = Client(made.http, ok(made.post("/v1/me/tokens")))
    for attempt in (try_link, try_rename):
        assert all(attempt(by, made).is_success for by in (made, admin, organiser))
        assert refusal(attempt(other, made)) == refusal(attempt(bot, made)) == FORBIDDEN
        assert refusal(attempt(organiser, other)) == FORBIDDEN
        assert refusal(attempt(other, join(other))) == FORBIDDEN


@pytest.mark.parametrize("by", ["password", "role"])
def test_an_organiser_loses_an_account_that_its_owner_takes_over(admin, organiser, by):
    made = join(organiser)
    owner = sign_in(made, code=ok(try_link(organiser, made))["code"])
    spare = ok(try_link(organiser, made))
    if by == "password":
        ok(owner.put("/v1/me/password", json={"password": PASSWORD}))
        assert refusal(made.get("/v1/me")) == UNAUTHENTICATED
    else:
        ok(admin.put(f"/v1/players/{made.id}/role", json={"role": "organizer"}))
    assert refusal(try_link(organiser, made)) == refusal(try_rename(organiser, made)) == FORBIDDEN
    assert refusal(try_sign_in(made, code=spare["code"])) == UNAUTHENTICATED


def test_a_first_password_ends_a_session_that_the_maker_took_also_after_a_role(admin, organiser):
    made = join(organiser)
    taken = sign_in(made, code=ok(try_link(organiser, made))["code"])
    kept = Client(made.http, ok(taken.post("/v1/me/tokens", json={"scopes": ["organize"]})))
    ok(admin.put(f"/v1/players/{made.id}/role", json={"role": "admin"}))
    owner = sign_in(made, code=ok(try_link(admin, made))["code"])
    ok(owner.put("/v1/me/password", json={"password": PASSWORD}))
    assert refusal(taken.get("/v1/me")) == refusal(kept.get("/v1/me")) == UNAUTHENTICATED


@pytest.mark.deep(except_for="sqlite")
@every_old_store
def test_an_account_of_1_0_keeps_its_token_through_a_role_and_a_first_password(old):
    ann, admin = next(iter(old.clients.values())), old.server.add_player("admin")
    phone = sign_in(ann, code=ok(try_link(ann, ann))["code"])
    ok(admin.put(f"/v1/players/{ann.id}/role", json={"role": "organizer"}))
    ok(phone.put("/v1/me/password", json={"password": PASSWORD}))
    assert ok(ann.get("/v1/me"))["has_password"]
    assert ann.items("/v1/me/tokens")[0]["expires_at"] is None
    assert sign_in(ann, name=ann.name, password=PASSWORD).id == ann.id


def test_an_admin_removes_a_forgotten_password(postgres_server, admin):
    ann = join(postgres_server.api, password=PASSWORD)
    assert refusal(ann.delete(f"/v1/players/{ann.id}/password")) == FORBIDDEN
    ok(admin.delete(f"/v1/players/{ann.id}/password"))
    phone = sign_in(ann, code=ok(try_link(admin, ann))["code"])
    ok(phone.put("/v1/me/password", json={"password": "battery staple"}))


def test_a_new_name_frees_the_old_and_reaches_every_node(postgres_server, second_node):
    ann, bob, name = postgres_server.api.register(), postgres_server.api.register(), new_name()
    game = ann.create("trumps")["id"]
    assert second_node.api.view(game)["seats"][0]["name"] == ann.name
    assert refusal(try_rename(ann, ann, bob.name.upper())) == (409, "name_taken")
    ok(try_rename(ann, ann, name))
    ok(try_rename(bob, bob, ann.name))
    wait_until(lambda: second_node.api.view(game)["seats"][0]["name"] == name, 5)


def test_a_token_stops_when_it_expires_though_it_is_cached(sqlite_server):
    ann = sqlite_server.api.register()
    brief = Client(ann.http, ok(ann.post("/v1/me/tokens", json={"expires_in": 1})))
    ok(brief.get("/v1/me"))
    wait_until(lambda: brief.get("/v1/me").status_code == 401, 3)
    assert len(ann.items("/v1/me/tokens")) == 1


def test_a_bot_account_says_so(api):
    assert ok(join(api, bot=True).get("/v1/me"))["bot"] is True
    assert ok(api.register().get("/v1/me"))["bot"] is False
