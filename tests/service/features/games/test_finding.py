import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import BOT, ME, ok, play_out, refusal, start_game
from tests.service.features.directors.club import verify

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


def rematch_of_two(api, visibility="private"):
    """Ann, who has asked for it, Bob, the path at which to ask, and the new game."""
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "trumps-individual", options=SHORT, visibility=visibility)
    ann.act(game, {"type": "resign"})
    path = f"/v1/games/{game}/rematch"
    return ann, bob, path, ok(ann.post(path))["id"]


def test_a_rematch_that_was_called_off_is_followed_by_another(api, tmp_path):
    ann, bob, path, first = rematch_of_two(api)
    ann.act(first, {"type": "abort"})
    second = ok(bob.post(path))
    assert (second["id"] != first, second["you"]) == (True, 1)
    joined = ok(ann.post(path))
    assert (joined["id"], joined["status"]) == (second["id"], "playing")
    assert ok(ann.get(path.removesuffix("/rematch")))["rematch"] == second["id"]
    assert verify(tmp_path, ok(ann.get(path.replace("rematch", "record")))).returncode == 0


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_whoever_declined_or_left_a_rematch_gets_their_seat_back(api, visibility):
    ann, bob, path, game = rematch_of_two(api, visibility)
    ok(bob.delete(f"/v1/games/{game}/seats/1"))
    ok(ann.delete(f"/v1/games/{game}/seats/0"))
    views = [ok(one.post(path)) for one in (bob, ann)]
    assert [(view["id"], view["you"]) for view in views] == [(game, 1), (game, 0)]


def test_whoever_finds_their_seat_given_to_a_stranger_gets_a_new_rematch(api):
    ann, bob, path, game = rematch_of_two(api, "public")
    ok(bob.delete(f"/v1/games/{game}/seats/1"))
    api.register().sit(game)
    new = ok(bob.post(path))
    assert (new["id"] != game, new["you"], new["seats"][0]["reserved"]) == (True, 1, ann.id)


def test_nobody_is_matched_to_a_table_that_everyone_has_left(api, terms):
    ann, bob = api.register(), api.register()
    left = find(ann, terms | {"fill_after": 600})["id"]
    ok(ann.delete(f"/v1/games/{left}/seats/0"))
    assert find(bob, terms | {"fill_after": 3600})["id"] != left


def test_the_first_caller_can_get_up_but_cannot_call_the_game_off_for_strangers(api, terms):
    ann, bob = api.register(), api.register()
    alone = find(ann, terms)["id"]
    ann.act(alone, {"type": "abort"})
    game = find(ann, terms)["id"]
    find(bob, terms)
    for _seated_and_not in range(2):
        assert ann.view(game)["may"] == []
        abort = ann.post(f"/v1/games/{game}/actions", json={"action": {"type": "abort"}})
        assert (*refusal(abort), abort.json()["reason"]) == (403, "forbidden", "others_are_seated")
        ann.delete(f"/v1/games/{game}/seats/0")
    assert [seat["player"] for seat in bob.view(game)["seats"]] == [None, bob.id, None, None]
