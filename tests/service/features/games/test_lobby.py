import pytest

from service.features.games.lobby import GAMES_A_SLICE
from tests.harness import ok, refusal
from tests.projections.bridge.samples import PLAYED_OUT
from tests.service.features.games.tables import RESIGN, play, suited_game


def ids(player, /, **query):
    return [game["id"] for game in player.items("/v1/games", **query)]


def test_a_listed_game_says_who_is_awaited_and_until_when(api, four):
    game = suited_game(four, turn_seconds=600)
    view = four[0].act(game, play("AS"))["view"]
    (listed,) = api.items("/v1/games", player=four[0].id)
    assert (listed["to_act"], listed["deadline"]) == ([1], view["deadline"])
    four[0].act(game, RESIGN)
    (listed,) = api.items("/v1/games", player=four[0].id)
    assert (listed["to_act"], listed["deadline"]) == ([], None)


def test_my_turn_lists_only_the_games_that_wait_for_the_caller(api, four):
    ann, bob = four[:2]
    games = {suited_game(four, visibility="private") for _ in range(3)}
    ann.create("trumps")
    ann.act(moved := games.pop(), play("AS"))
    assert sorted(ids(ann, my_turn=True, limit=1)) == sorted(games)
    assert ids(bob, my_turn=True) == ids(bob, my_turn=True, player=ann.id) == [moved]
    assert ids(bob, my_turn=True, ruleset="trix") == []
    assert refusal(api.get("/v1/games", params={"my_turn": True})) == (401, "unauthenticated")


@pytest.mark.deep(except_for="postgres")
def test_a_players_games_are_found_behind_many_imported_ones_which_are_no_news(api, ann):
    waiting = ann.create("trix")["id"]
    with ann.stream("/v1/me/stream") as notices:
        boards = ok(
            ann.post(
                "/v1/imports?visibility=public",
                content="\n".join([PLAYED_OUT] * (GAMES_A_SLICE + 5)),
            )
        )
        started = suited_game([ann] * 4)
        assert next(notices).data["game"] == started
    imported = [board["game"] for board in boards["boards"]]
    everything = ids(api, player=ann.id, limit=1000)
    assert sorted(everything) == sorted([waiting, started, *imported])
    assert ids(api, player=ann.id, limit=40) == everything
    assert ids(api, player=ann.id, status="finished") == everything[1:-1]
    assert ids(api, player=ann.id, ruleset="trix") == ids(api, player=ann.id, status="waiting")
    assert ids(api, player=ann.id, ruleset="trix") == [waiting]
