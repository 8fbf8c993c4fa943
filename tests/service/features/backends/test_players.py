from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.harness import ok, play_out, refusal, wait_until
from tests.harness.client import new_name
from tests.service.features.backends.seats import seats_for
from tests.service.features.directors.club import admin_of
from triomphe import Client

PLAYERS = "/v1/backend/players"
CUP = {"name": "Cup", "ruleset": "trumps", "format": "swiss"}


def test_a_player_is_made_read_renamed_and_erased_under_the_back_end_s_id(server, studio):
    external_id = f"auth0|{new_name()}"
    with Client(server.url, studio.token) as client:
        made = client.put_backend_player(external_id, "  Nadia ")
        assert made == {"id": made["id"], "name": "Nadia"}
        assert client.put_backend_player(external_id, "Nadia") == made
        renamed = client.put_backend_player(external_id, "Nour")
        assert renamed == client.backend_player(external_id) == made | {"name": "Nour"}
        with Client(server.url, client.create_backend_player_token(external_id)["token"]) as player:
            assert player.me()["name"] == f"Nour ({studio.name})"

        client.erase_backend_player(external_id)
        assert refusal(studio.get(f"{PLAYERS}/{external_id}")) == (404, "not_found")
        assert refusal(studio.get(f"/v1/players/{made['id']}")) == (404, "not_found")
        assert client.put_backend_player(external_id, "Nour")["id"] != made["id"]


def test_requests_that_race_for_one_id_make_one_player(studio):
    path = f"{PLAYERS}/{new_name()}"
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda n: ok(studio.put(path, json={"name": f"N{n}"})), range(16)))
    assert len({one["id"] for one in made}) == 1
    assert [one["name"] for one in made] == [f"N{n}" for n in range(16)]
    assert ok(studio.get(path)) in made


def test_external_ids_are_compared_exactly(studio):
    stem = new_name()
    odd = [
        "A",
        "a",
        "a ",
        "%61",
        "a|b",
        "a@b.example",
        "a+b",
        "a b",
        "a?b#c",
        "é",
        "e\u0301",
        "محمد",
    ]
    paths = [f"{PLAYERS}/{quote(stem + one, safe='')}" for one in (*odd, "x" * (255 - len(stem)))]
    ids = [ok(studio.put(path, json={"name": "N"}))["id"] for path in paths]
    assert len(set(ids)) == len(paths)
    assert [ok(studio.get(path))["id"] for path in paths] == ids


@pytest.mark.parametrize(
    "encoded", ["x" * 256, "a%2Fb", "a%2f", "a%2Ftokens", "%2F", "a%00", "a%0A", "%FF", "%2E%2E"]
)
def test_an_unusable_external_id_is_refused_by_name(studio, encoded):
    path = f"{PLAYERS}/{encoded}"
    for reply in (
        studio.put(path, json={"name": "N"}),
        studio.get(path),
        studio.delete(path),
        studio.post(f"{path}/tokens"),
    ):
        assert refusal(reply) == (400, "invalid_request")
        assert reply.json()["detail"].startswith("`external_id`")


def test_two_back_ends_have_separate_players_under_one_id(studio, rival):
    ours = studio.provision(external_id := new_name())
    assert refusal(rival.get(f"{PLAYERS}/{external_id}")) == (404, "not_found")
    assert rival.provision(external_id).id != ours.id
    ok(rival.delete(f"{PLAYERS}/{external_id}"))
    assert ok(ours.get("/v1/me"))["id"] == ours.id


def test_a_player_s_name_is_shared_freely_and_finds_nobody(server, api, studio):
    name = f"محمد {new_name()}"
    one, other = studio.provision(name=name), studio.provision(name=name)
    assert one.id != other.id
    for spelled in (name, f"{name} ({studio.name})", studio.name):
        assert api.items("/v1/players", name=spelled) == []
        credentials = {"name": spelled, "password": "correct horse"}
        assert refusal(api.post("/v1/sessions", json=credentials)) == (401, "unauthenticated")

    admin = admin_of(server)
    entry_list = f"/v1/tournaments/{ok(admin.post('/v1/tournaments', json=CUP))['id']}/entry-list"
    listed = f"player\n{name}\n{name} ({studio.name})\n{studio.name}".encode()
    preview = ok(admin.post(entry_list, content=listed, params={"preview": True}))
    assert [row["known"] for row in preview["rows"]] == [False] * 3
    assert api.register(name).name == name


def test_an_entry_list_is_told_which_name_is_a_back_end_s(server, studio):
    admin = admin_of(server)
    entry_list = f"/v1/tournaments/{ok(admin.post('/v1/tournaments', json=CUP))['id']}/entry-list"
    listed = f"player\n{new_name()}\n{studio.name.upper()}".encode()
    reply = admin.post(entry_list, content=listed, params={"register": True})
    assert refusal(reply) == (409, "name_taken")
    assert f'"{studio.name}" is the name of an app' in reply.json()["detail"]


def test_nobody_else_takes_a_name_that_ends_with_a_back_end_s(server, api, studio):
    name, ann, admin = f"Nadia （ {studio.name.upper()}）", api.register(), admin_of(server)  # noqa: RUF001
    entry_list = f"/v1/tournaments/{ok(admin.post('/v1/tournaments', json=CUP))['id']}/entry-list"
    for reply in (
        api.post("/v1/players", json={"name": name}),
        ann.patch(f"/v1/players/{ann.id}", json={"name": name}),
        admin.post(entry_list, content=f"player\n{name}".encode(), params={"register": True}),
    ):
        assert refusal(reply) == (409, "name_taken")
        assert f"({studio.name})" in reply.json()["detail"]
    ok(ann.patch(f"/v1/players/{ann.id}", json={"name": f"{ann.name} (Beirut)"}))


def test_a_player_is_shown_with_the_back_end_s_name_and_a_new_name_follows(api, studio):
    external_id = new_name()
    players = [studio.provision(external_id, "محمد"), studio.provision(name="محمد")]
    game = studio.create("trumps-individual", seats=seats_for(*players))["id"]
    seats = play_out(game, players)["seats"]
    shown = f"محمد ({studio.name})"
    assert [(seat["name"], seat["short_name"]) for seat in seats] == [(shown, "محمد")] * 2

    def names():
        rows = api.items("/v1/leaderboards/trumps-individual", limit=100)
        (listed,) = api.items("/v1/games", player=players[0].id)
        return [
            *(row["name"] for row in rows if row["player"] == players[0].id),
            listed["seats"][0]["name"],
            api.view(game)["seats"][0]["name"],
            ok(api.get(f"/v1/players/{players[0].id}"))["name"],
        ]

    wait_until(lambda: names() == [shown] * 4)
    ok(studio.put(f"{PLAYERS}/{external_id}", json={"name": "Hamid"}))
    assert names() == [f"Hamid ({studio.name})"] * 4


def test_not_even_an_admin_opens_another_way_into_a_back_end_or_its_player(server, studio):
    admin, player = admin_of(server), studio.provision()
    for path in (f"/v1/players/{player.id}", f"/v1/players/{studio.id}"):
        assert refusal(admin.post(f"{path}/sign-in-links")) == (403, "forbidden")
        assert refusal(admin.put(f"{path}/role", json={"role": "admin"})) == (403, "forbidden")
        assert refusal(admin.delete(f"{path}/password")) == (403, "forbidden")
        assert refusal(admin.patch(path, json={"name": new_name()})) == (403, "forbidden")
    assert refusal(player.post(f"/v1/players/{player.id}/sign-in-links")) == (403, "forbidden")
    assert "remove-backend" in admin.delete(f"/v1/players/{studio.id}").json()["detail"]
    ok(admin.delete(f"/v1/players/{player.id}"))


def test_a_player_is_a_program_only_if_it_was_made_as_one(studio):
    robot, person = f"{PLAYERS}/{new_name()}", f"{PLAYERS}/{new_name()}"
    made = [
        ok(studio.put(robot, json={"name": "Robot", "bot": True})),
        ok(studio.put(person, json={"name": "Nour"})),
    ]
    ok(studio.put(robot, json={"name": "Robot 2"}))
    assert refusal(studio.put(person, json={"name": "Nour", "bot": True}))[0] == 400
    seats = [{"type": "reserved", "player": one["id"]} for one in made]
    view = studio.create("trumps-individual", options={"players": 2}, seats=seats)
    assert [seat["program"] for seat in view["seats"]] == [True, False]
