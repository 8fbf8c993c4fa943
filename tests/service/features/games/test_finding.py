import pytest

from tests.harness import BOT, ME, ok, refusal, start_game
from tests.service.features.directors.club import verify

SHORT = {"players": 2, "hands": 1}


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
