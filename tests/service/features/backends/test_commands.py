import json

import pytest

from service.features.backends.backends import ERASED_AT_ONCE
from tests.harness import BOT, OPEN, Client, ok, play_out, refusal, triomphe, wait_until
from tests.harness.client import new_name
from tests.service.features.backends.seats import seats_for


def is_refused(client):
    return client.get("/v1/me").status_code == 401


def test_add_token_replaces_the_key_and_ends_its_players_tokens(server, rival):
    old = server.add_backend()
    player, bystander = old.provision("ann"), rival.provision()
    game = old.create("trumps", metadata={"room": "7"})["id"]
    assert not is_refused(player)

    printed = json.loads(triomphe("add-token", old.name.upper(), *server.store.flags).stdout)
    assert printed == {"id": old.id, "name": old.name, "token": printed["token"]}
    wait_until(lambda: is_refused(old) and is_refused(player))
    new = Client(old.http, printed)
    assert ok(new.get("/v1/me"))["scopes"] == ["read", "play", "organize"]
    assert ok(new.provision("ann").get("/v1/me"))["id"] == player.id
    assert new.view(game)["metadata"] == {"room": "7"}
    assert not is_refused(bystander)


def test_remove_backend_erases_its_players_and_leaves_their_games(server, api, rival, tmp_path):
    studio, bystander = server.add_backend(), rival.provision()
    player = studio.provision("ann")
    for number in range(ERASED_AT_ONCE):
        ok(studio.put(f"/v1/backend/players/{number}", json={"name": "N"}))
    played = studio.create("trumps-individual", seats=[*seats_for(player), BOT])["id"]
    play_out(played, [player])
    waiting = studio.create("trumps-individual", seats=[*seats_for(player), OPEN])["id"]

    done = triomphe("remove-backend", studio.name, *server.store.flags)
    assert done.stdout == f"Removed {studio.name}. Players erased: {ERASED_AT_ONCE + 1}.\n"
    wait_until(lambda: is_refused(studio) and is_refused(player))
    wait_until(lambda: api.view(waiting)["status"] == "aborted")
    wait_until(lambda: api.view(played)["seats"][0]["name"] is None)
    (record := tmp_path / "record.json").write_bytes(api.get(f"/v1/games/{played}/record").content)
    assert triomphe("verify", record).returncode == 0
    assert not is_refused(bystander)

    namesake = server.add_backend(name=studio.name)
    assert refusal(namesake.get("/v1/backend/players/ann")) == (404, "not_found")
    assert namesake.items("/v1/games") == []


def test_remove_backend_removes_no_person(sqlite_server):
    ann = sqlite_server.api.register()
    done = triomphe("remove-backend", ann.name, *sqlite_server.store.flags)
    assert (done.returncode, done.stderr) == (1, f"Error: No back end is named {ann.name}.\n")


@pytest.mark.parametrize("name", ["x" * 33, "Cards (beta)", " "])
def test_a_back_end_s_name_must_fit_after_a_player_s(sqlite_server, name):
    done = triomphe("add-backend", name, *sqlite_server.store.flags)
    assert (done.returncode, done.stdout) == (1, "")
    assert "`name`" in done.stderr


def test_a_back_end_and_a_person_cannot_share_a_name(sqlite_server):
    ann = sqlite_server.api.register(new_name())
    assert "is taken" in triomphe("add-backend", ann.name, *sqlite_server.store.flags).stderr
