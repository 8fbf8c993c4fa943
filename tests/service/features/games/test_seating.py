from collections import Counter
from functools import partial

import pytest

from domain.rulesets import RULESETS
from tests.harness import BOT, ME, OPEN, ok, play_out, refusal, together, wait_until
from tests.service.features.directors.club import verify
from tests.service.features.games.tables import ONE_DEAL, RESIGN, SUITS, of_type, suited_game


def test_every_ruleset_is_listed_with_defaults_that_make_a_game(api, ann):
    listed = api.items("/v1/rulesets", limit=7)
    assert [ruleset["key"] for ruleset in listed] == list(RULESETS)
    for ruleset in listed:
        view = ann.create(ruleset["key"], options=ruleset["defaults"])
        assert view["options"] == ruleset["defaults"]
        assert len(view["seats"]) in ruleset["players"]
    assert ok(api.get("/v1/rulesets/trumps")) == listed[0]


def test_of_ten_who_race_for_the_last_seat_one_gets_it(api, ann):
    game = ann.create("trumps", seats=[ME, ME, ME, OPEN])["id"]
    replies = together(*(partial(api.register().try_sit, game) for _ in range(10)))
    assert Counter(reply.status_code for reply in replies) == {200: 1, 409: 9}
    assert {refusal(reply) for reply in replies if reply.is_error} == {(409, "seat_taken")}
    assert len(of_type(api.events(game), "dealt")) == 1


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"ruleset": "bridge"}, "bridge"),
        ({"options": {"jokers": True}}, "jokers"),
        ({"deals": [{"hands": [SUITS[0], SUITS[1], SUITS[2], ["AS", *SUITS[3][1:]]]}]}, "AS"),
        ({"deals": [{"hands": [*SUITS[:3], SUITS[3][1:]]}]}, "hands[3]"),
        ({"seats": [ME, OPEN]}, "seats"),
        ({"seats": [ME, OPEN, OPEN, {"type": "reserved", "player": "nobody"}]}, "seats[3].player"),
        ({"turn_seconds": 0}, "turn_seconds"),
    ],
)
def test_a_bad_game_is_refused_by_name_and_not_stored(ann, body, named):
    reply = ann.post("/v1/games", json={"ruleset": "trumps"} | body)
    assert refusal(reply) == (400, "invalid_request")
    assert named in reply.json()["detail"]
    assert ann.items("/v1/games", player=ann.id) == []


def test_a_repeated_creation_makes_one_game(ann):
    replies = together(*[partial(ann.create, "trix", key="once")] * 3)
    assert replies[0] == replies[1] == replies[2]
    assert len(ann.items("/v1/games", player=ann.id)) == 1
    assert refusal(ann.try_create("king", key="once")) == (422, "idempotency_key_reused")


def test_a_repeated_request_for_a_seat_takes_one(api, ann):
    game, bob = ann.create("trix")["id"], api.register()
    assert bob.sit(game, key="once") == bob.sit(game, key="once")
    assert [seat["player"] for seat in api.view(game)["seats"]] == [ann.id, bob.id, None, None]


def test_a_reserved_seat_waits_for_its_player_also_after_they_leave_it(api, ann):
    bob, cat = api.register(), api.register()
    reserved = {"type": "reserved", "player": bob.id}
    game = ann.create("trix", seats=[ME, OPEN, reserved, BOT])["id"]
    assert bob.sit(game)["you"] == 2
    assert refusal(ann.delete(f"/v1/games/{game}/seats/2")) == (403, "forbidden")
    assert ok(bob.delete(f"/v1/games/{game}/seats/2"))["you"] is None
    assert refusal(cat.try_sit(game, seat=2)) == (409, "seat_taken")
    assert cat.sit(game)["status"] == "waiting"
    assert bob.sit(game)["status"] == "playing"
    assert refusal(bob.delete(f"/v1/games/{game}/seats/2")) == (422, "illegal_action")


def test_the_creator_can_abort_a_game_that_never_filled(api, ann):
    game = ann.create("trix", seats=[OPEN] * 4)["id"]
    assert ann.act(game, {"type": "abort"})["view"]["status"] == "aborted"
    assert refusal(api.register().try_sit(game)) == (409, "game_over")


def test_the_lobby_finds_games_by_status_ruleset_and_player(api, four):
    ann, bob = four[:2]
    waiting, playing, finished = ann.create("king")["id"], suited_game(four), suited_game(four)
    bob.act(finished, RESIGN)

    def found(**filters):
        return [game["id"] for game in api.items("/v1/games", limit=1, **filters)]

    assert found(player=ann.id) == [finished, playing, waiting]
    assert found(player=bob.id, status="playing") == [playing]
    assert found(player=ann.id, ruleset="king") == [waiting]
    (listed,) = api.items("/v1/games", player=bob.id, status="finished")
    assert [seat["name"] for seat in listed["seats"]] == [player.name for player in four]
    assert listed["ended_at"] == api.events(finished)[-1]["at"]


def test_only_an_organiser_names_directors(ann, api):
    reply = ann.try_create("trumps", directors=[api.register().id])
    assert refusal(reply) == (403, "forbidden")


def test_open_games_and_streams_are_limited_for_each_player(serve, store):
    api = serve(store, "--max-open-games", "2", "--max-streams", "1", rate_limit=True).api
    ann, bob = api.register(), api.register()
    ann.create("trumps", seats=[OPEN] * 4)
    own = ann.create("trumps", seats=[ME] * 4, **ONE_DEAL)["id"]
    bobs = bob.create("trix")["id"]
    assert refusal(ann.try_create("trix")) == refusal(ann.try_sit(bobs)) == (429, "rate_limited")
    ann.act(own, RESIGN)
    assert ann.sit(bobs)["you"] == 1

    with ann.stream("/v1/me/stream"), bob.stream(f"/v1/games/{bobs}/stream"):
        assert refusal(ann.get(f"/v1/games/{bobs}/stream")) == (429, "rate_limited")
        assert refusal(bob.get(f"/v1/games/{bobs}?wait=1")) == (429, "rate_limited")
    wait_until(lambda: bob.get(f"/v1/games/{bobs}?wait=0.01").is_success)


def test_a_retry_gives_no_second_seat_to_a_bot_and_the_record_verifies(api, tmp_path):
    ann = api.register()
    made = ann.create("trumps", options={"hands": 1})
    game, bots = made["id"], f"/v1/games/{made['id']}/bots"
    assert (made["may_seat_bots"], "may_seat_bots" in api.register().view(game)) == (True, False)
    for _ in range(2):
        ok(ann.post(bots, json={"level": "random"}, key="first"))
    assert [seat["bot"] for seat in ann.view(game)["seats"]] == [None, "random", None, None]
    ok(ann.delete(f"/v1/games/{game}/seats/1"))
    for _ in range(3):
        ok(ann.post(bots, json={}))
    assert play_out(game, [ann])["rated"] is False
    assert verify(tmp_path, ok(ann.get(f"/v1/games/{game}/record"))).returncode == 0
