"""An organiser who makes somebody's account does not keep a way into it."""

import sqlite3
from contextlib import closing

import pytest

from service.features.accounts.tokens import digest
from tests.formats.frozen import HERE, PATIENT, restore
from tests.harness import ME, OPEN, Client, ok, refusal, wait_until
from tests.harness.client import new_name
from tests.service.features.accounts.test_sessions import HOOK, new_token, token_id, works
from tests.service.features.accounts.test_sign_in import (
    PASSWORD,
    UNAUTHENTICATED,
    join,
    sign_in,
    try_link,
    try_sign_in,
)
from tests.service.features.directors.club import admin_of
from tests.service.features.tournaments.organising import SINGLES, try_create

PLAYS_AGAINST = (403, "forbidden", "plays_against")


def set_role(server, player, role):
    ok(admin_of(server).put(f"/v1/players/{player.id}/role", json={"role": role}))


@pytest.fixture
def maker(server):
    set_role(server, made := join(server.api, password=PASSWORD), "organizer")
    return made


def with_reason(reply):
    return *refusal(reply), reply.json().get("reason")


def with_makers_passwords(maker):
    """One that was given at registration, and one that was set with the maker's token."""
    given, later = join(maker, password=PASSWORD), join(maker)
    ok(later.put("/v1/me/password", json={"password": PASSWORD}))
    return given, later


def signs_in(*players):
    return [try_sign_in(one, name=one.name, password=PASSWORD).is_success for one in players]


def event_of(maker, **conditions):
    return f"/v1/tournaments/{ok(try_create(maker, **SINGLES | conditions))['id']}"


def register(maker, event, *names):
    listed = "\n".join(["player", *names])
    return ok(maker.post(f"{event}/entry-list?register=true", content=listed))["registered"]


@pytest.mark.parametrize("by", ["a link", "a password", "a role"])
def test_the_makers_token_ends_with_all_that_it_made(server, maker, by):
    lee = join(maker, **{"password": PASSWORD} if by == "a password" else {})
    spare = sign_in(lee, code=ok(try_link(lee, lee))["code"])
    assert works(lee) == [False]
    bot, link = new_token(spare), ok(try_link(spare, lee))["code"]
    ok(spare.post("/v1/me/webhooks", json=HOOK))
    if by == "a role":
        set_role(server, lee, "admin")
        assert works(spare) == [False]
    if by == "a password":
        owner = sign_in(lee, name=lee.name, password=PASSWORD)
    else:
        owner = sign_in(lee, code=ok(try_link(admin_of(server), lee))["code"])
    assert works(spare, bot, owner) == [False, False, True]
    assert refusal(try_sign_in(lee, code=link)) == UNAUTHENTICATED
    assert owner.items("/v1/me/webhooks") == []


def test_the_token_from_an_entry_list_ends_at_the_first_sign_in_or_at_a_role(server, maker):
    made = register(maker, event_of(maker), new_name(), new_name())
    lee, kim = (Client(maker.http, one) for one in made)
    assert lee.items("/v1/me/tokens")[0]["made_by"] == {"id": maker.id, "name": maker.name}
    set_role(server, kim, "player")
    assert works(lee, kim) == [True, True]
    sign_in(lee, code=ok(try_link(maker, lee))["code"])
    set_role(server, kim, "admin")
    assert works(lee, kim) == [False, False]


def test_a_password_that_the_maker_chose_does_not_outlast_a_role(server, maker):
    lee, sam = with_makers_passwords(maker)
    kim, own = join(admin_of(server), password=PASSWORD), join(maker)
    owner = sign_in(own, code=ok(try_link(maker, own))["code"])
    ok(owner.put("/v1/me/password", json={"password": PASSWORD}))
    for one in lee, sam, kim, own:
        set_role(server, one, "admin")
    assert signs_in(lee, sam, kim, own) == [False, False, True, True]


def test_a_password_that_the_maker_chose_goes_when_both_are_in_an_online_event(maker):
    event, (lee, sam) = event_of(maker), with_makers_passwords(maker)
    device = sign_in(lee, name=lee.name, password=PASSWORD)
    assert device.items("/v1/me/tokens")[0]["made_by"]["id"] == maker.id
    for one in lee, sam, maker:
        ok(maker.post(f"{event}/entries", json={"player": one.id}))
    assert (signs_in(lee, sam), works(device)) == ([False, False], [True])
    ok(try_link(maker, sam))


def test_a_role_signs_out_the_devices_that_the_maker_let_in_unless_there_is_just_one(server, maker):
    lee, sam = join(maker), join(maker)
    taken, lees, sams = (sign_in(p, code=ok(try_link(maker, p))["code"]) for p in (lee, lee, sam))
    kept, laptop = new_token(taken), sign_in(sam, code=ok(try_link(sams, sam))["code"])
    ok(taken.delete(f"/v1/me/tokens/{token_id(taken)}"))
    for one in lee, sam:
        set_role(server, one, "admin")
    assert works(kept, lees, sams, laptop) == [False, False, True, True]


def test_the_owner_sees_each_link_that_somebody_else_made(maker):
    lee = join(maker)
    owner, taken = (sign_in(lee, code=ok(try_link(maker, lee))["code"]) for _ in range(2))
    by_maker = {"id": maker.id, "name": maker.name}
    assert [one["made_by"] for one in owner.items("/v1/me/tokens")] == [by_maker] * 2
    ok(taken.delete(f"/v1/me/tokens/{token_id(taken)}"))
    ok(try_link(owner, lee))
    spare = ok(try_link(maker, lee))["code"]

    unused, *used = links = owner.items("/v1/me/sign-in-links", limit=1)
    assert [(one["made_by"], bool(one["used_at"])) for one in links] == [
        (by_maker, False),
        (by_maker, True),
        (by_maker, True),
    ]
    assert refusal(owner.delete(f"/v1/me/sign-in-links/{used[0]['id']}")) == (404, "not_found")
    ok(owner.delete(f"/v1/me/sign-in-links/{unused['id']}"))
    assert refusal(try_sign_in(lee, code=spare)) == UNAUTHENTICATED
    ok(owner.put("/v1/me/password", json={"password": PASSWORD}))
    assert owner.items("/v1/me/sign-in-links") == used


@pytest.mark.parametrize("by", ["another device", "losing the role", "erasure"])
def test_unused_links_end_with_the_organisers_session_but_players_stay_in(server, maker, by):
    laptop, lee = sign_in(maker, name=maker.name, password=PASSWORD), join(maker)
    owner = sign_in(lee, code=ok(try_link(laptop, lee))["code"])
    unused = ok(try_link(laptop, lee))["code"]
    if by == "another device":
        ok(maker.delete(f"/v1/me/tokens/{token_id(laptop)}"))
    elif by == "erasure":
        ok(maker.delete("/v1/me"))
    else:
        set_role(server, maker, "player")
    assert refusal(try_sign_in(lee, code=unused)) == UNAUTHENTICATED
    assert works(owner) == [True]


def test_printed_links_outlast_the_organisers_own_signing_out(maker):
    laptop, lee = sign_in(maker, name=maker.name, password=PASSWORD), join(maker)
    printed = ok(try_link(laptop, lee))["code"]
    ok(laptop.delete(f"/v1/me/tokens/{token_id(laptop)}"))
    assert sign_in(lee, code=printed).id == lee.id


def test_an_organiser_who_plays_online_gets_links_and_no_new_one_while_it_runs(maker):
    event = event_of(maker)
    (made,) = register(maker, event, maker.name, new_name())
    lee = Client(maker.http, made)
    assert (made["token"], made["link"]["url"].partition("#code=")[2]) == ("", made["link"]["code"])
    spare = ok(try_link(maker, lee))["code"]
    ok(maker.post(f"{event}/start"))

    assert with_reason(try_link(maker, lee)) == PLAYS_AGAINST
    owner = sign_in(maker, code=made["link"]["code"])
    assert with_reason(try_sign_in(maker, code=spare)) == PLAYS_AGAINST
    (late,) = register(maker, event, new_name())
    assert (late["token"], sign_in(maker, code=late["link"]["code"]).id) == ("", late["id"])

    owner.act(maker.items(f"{event}/tables")[0]["game"], {"type": "resign"})
    ok(owner.delete(f"/v1/me/tokens/{token_id(owner)}"))
    assert with_reason(try_sign_in(maker, code=spare)) == PLAYS_AGAINST
    wait_until(lambda: maker.items(f"{event}/rounds")[0]["status"] == "finished")
    ok(maker.delete(f"{event}/entries/{maker.id}"))
    assert with_reason(try_link(maker, lee)) == PLAYS_AGAINST
    ok(maker.post(f"{event}/finish"))
    ok(try_link(maker, lee))


@pytest.mark.parametrize("how", ["enters", "moves it online", "enters late"])
def test_an_organiser_who_comes_to_play_online_loses_her_entrants_tokens(maker, how):
    event = event_of(maker, **{"venue": "in_person"} if how == "moves it online" else {})
    lee, kim = (Client(maker.http, one) for one in register(maker, event, new_name(), new_name()))
    bystander = join(maker)
    if how == "enters late":
        ok(maker.post(f"{event}/start"))
    assert works(lee, kim) == [True, True]
    ok(maker.post(f"{event}/entries"))
    if how == "moves it online":
        assert works(lee, kim) == [True, True]
        ok(maker.patch(event, json={"venue": "online"}))
    wait_until(lambda: works(lee, kim) == [False, False], 5)
    assert works(bystander) == [True]


def test_an_organiser_who_plays_with_real_cards_still_makes_links(maker):
    event = event_of(maker, venue="in_person")
    (made,) = register(maker, event, maker.name, new_name())
    ok(maker.post(f"{event}/start"))
    lee = Client(maker.http, made)
    assert works(lee) == [True]
    ok(try_link(maker, lee))


def test_an_admin_makes_no_link_for_an_opponent_in_a_game(server):
    admin, lee = admin_of(server), server.api.register()
    game = admin.create(**SINGLES, seats=[ME, OPEN])["id"]
    earlier = ok(try_link(admin, lee))["code"]
    lee.sit(game)
    assert with_reason(try_link(admin, lee)) == PLAYS_AGAINST
    assert with_reason(try_sign_in(lee, code=earlier)) == PLAYS_AGAINST
    lee.act(game, {"type": "resign"})
    ok(try_link(admin, lee))


def test_the_upgrade_ends_the_makers_access_where_it_should_have_ended(store, postgres, serve):
    restore(HERE / "2", store, postgres)
    made_by = {"waiting": "org", "signed_in": "org", "promoted": "promoted"}
    # Oldest first: the secret, the player, the label, the kind, the scopes, and whether it stays.
    tokens = [
        ("waiting", "waiting", "first", "personal", "read account", True),
        ("first", "signed_in", "first", "personal", "read account", False),
        ("makers_bot", "signed_in", "", "personal", "read play", False),
        ("phone", "signed_in", "", "device", "read account", True),
        ("owners_bot", "signed_in", "", "personal", "read play", True),
        ("promoted", "promoted", "first", "personal", "read account", False),
        ("given", "promoted", "from the operator", "personal", "read account", True),
    ]
    blob = "decode('{}', 'hex')" if store.database_url else "X'{}'"
    script = "".join(
        f"""INSERT INTO players (id, name, role, created_at, made_by, password)
            VALUES ('{name}', '{name}', 'player', 1, '{by}', 'hashed');
            INSERT INTO webhooks (id, player, scopes, url, secret, events, created_at)
            VALUES ('{name}', '{name}', 'read', 'https://bot.example/', '', 'your_turn', 0);"""
        for name, by in made_by.items()
    ) + "".join(
        f"""INSERT INTO tokens (id, digest, player, label, kind, scopes, created_at)
            VALUES ('{name}', {blob.format(digest(name).hex())}, '{"', '".join(rest)}', {at});"""
        for at, (name, *rest, _) in enumerate(tokens)
    )
    if store.database_url:
        postgres.run("psql", "-Xq", "--set=ON_ERROR_STOP=1", store.database_url, input=script)
    else:
        with closing(sqlite3.connect(store.data_dir / "triomphe.db")) as database:
            database.executescript(script)

    server = serve(store, *PATIENT)
    held = {name: Client(server.api.http, {"token": name, "id": of}) for name, of, *_ in tokens}
    assert works(*held.values()) == [stays for *_, stays in tokens]
    accounts = [held[name] for name in ("waiting", "phone", "given")]
    assert [len(one.items("/v1/me/webhooks")) for one in accounts] == [1, 0, 0]
    assert [ok(one.get("/v1/me"))["has_password"] for one in accounts] == [True, True, False]
    set_role(server, held["waiting"], "organizer")
    assert works(held["waiting"]) == [False]
