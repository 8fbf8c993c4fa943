"""A client that knows no rules plays every ruleset from `legal` alone."""

import random

import pytest

from domain.rulesets import RULESETS
from tests.harness import BOT, ME, ok, play_out

SHORT_GAME = {"hands": 1, "kingdoms": 1}


@pytest.fixture
def server(sqlite_server):
    """The store has no part in this, so one is enough."""
    return sqlite_server


@pytest.mark.parametrize("key", RULESETS)
def test_a_game_is_played_to_its_end_from_legal(api, ann, key):
    defaults = ok(api.get(f"/v1/rulesets/{key}"))["defaults"]
    options = {name: value for name, value in SHORT_GAME.items() if name in defaults}
    opponents = [BOT] * (defaults["players"] - 1)
    game = ann.create(key, options=options, seats=[ME, *opponents])["id"]
    view = play_out(game, [ann], random.Random(key).choice)
    assert view["status"] == "finished"
    assert view["sheet"]
    assert len(view["result"]["places"]) == defaults["players"]


def test_the_reply_holds_the_next_turn_of_a_player_who_sits_out_a_whole_deal(ann):
    view = ann.create("loo", options={"players": 7}, seats=[ME, *[BOT] * 6])
    drop = {"type": "drop"}
    while view["status"] == "playing":
        assert view["legal"]
        view = ann.act(view["id"], drop if drop in view["legal"] else view["legal"][0])["view"]
