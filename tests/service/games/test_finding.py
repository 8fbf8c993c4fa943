import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import BOT, ME, ok, play_out, refusal, start_game
from tests.service.directors.club import verify

SHORT = {"players": 2, "hands": 1}


@pytest.fixture
def terms():
    """With a clock that no other test of the shared server asks for."""
    return {"ruleset": "trumps", "turn_seconds": 1000 + secrets.randbelow(10**6)}


def find(player, terms):
    return ok(player.post("/v1/matchmaking", json=terms))


def test_those_who_ask_together_on_any_node_fill_whole_tables(postgres_server, second_node, terms):
    players = [node.api.register() for node in (postgres_server, second_node) * 4]
    with ThreadPoolExecutor(8) as pool:
        games = {view["id"] for view in pool.map(lambda one: find(one, terms), players)}
    assert [players[0].view(game)["status"] for game in games] == ["playing"] * 2


def test_a_player_joins_the_oldest_table_with_the_same_terms_once(api, terms):
    ann, bob, cat = (api.register() for _ in range(3))
    first = find(ann, terms)["id"]
    assert find(bob, terms | {"options": {"hands": 2}})["id"] != first
    assert (find(cat, terms | {"options": {"target": 7}})["id"], find(ann, terms)["id"]) == (
        first,
    ) * 2
    assert [seat["player"] for seat in ann.view(first)["seats"]] == [ann.id, cat.id, None, None]


def test_house_bots_take_the_empty_seats_after_the_wait(api, terms, tmp_path):
    ann = api.register()
    game = find(ann, terms | {"fill_after": 1, "options": {"hands": 1}})["id"]
    view = play_out(game, [ann])
    assert ([seat["bot"] for seat in view["seats"]], view["rated"]) == (
        [None, *["club"] * 3],
        False,
    )
    assert verify(tmp_path, ok(ann.get(f"/v1/games/{game}/record"))).returncode == 0


def test_there_is_one_rematch_whoever_asks(api, tmp_path):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "trumps-individual", options=SHORT, visibility="private")
    path = f"/v1/games/{game}/rematch"
    assert refusal(ann.post(path)) == (422, "illegal_action")
    ann.act(game, {"type": "resign"})
    assert refusal(api.register().post(path)) == (404, "not_found")
    new = ok(bob.post(path))
    assert (new["seats"][0]["reserved"], new["you"], new["visibility"]) == (ann.id, 1, "private")
    assert ann.view(game)["rematch"] == new["id"]
    assert [ok(one.post(path))["id"] for one in (ann, bob)] == [new["id"]] * 2
    assert ann.view(new["id"])["status"] == "playing"
    assert verify(tmp_path, ok(ann.get(f"/v1/games/{game}/record"))).returncode == 0


def test_a_declined_seat_is_open_for_good(api):
    ann, bob, cat = (api.register() for _ in range(3))
    seats = [ME, {"type": "reserved", "player": bob.id}, {"type": "open"}, BOT]
    game = ann.create("trumps", seats=seats)["id"]
    path = f"/v1/games/{game}/seats/1"
    assert refusal(cat.delete(path)) == (403, "forbidden")
    assert ok(bob.delete(path))["seats"][1]["reserved"] is None
    cat.sit(game, seat=1)
    assert ok(cat.delete(path))["seats"][1]["reserved"] is None
    assert bob.items("/v1/games", player=bob.id) == []
