import pytest

from tests.harness import ME, ok
from tests.service.web.games import deal, play, suit

HIGH = "AKQJT987654"
SPARE = "3H 2H 3D 2D 3C 2C JS TS 9S 8S 7S"
HANDS = (
    suit("H", HIGH) + " 2S 3S",
    suit("D", HIGH) + " KS 4S",
    SPARE + " AS QS",
    suit("C", HIGH) + " 5S 6S",
)


def a_finesse_refused(host):
    """Seat 2 plays the ace where the queen would win, and claims both tricks all the same."""
    deals = [deal(*HANDS, trump="none")]
    game = host.create("trumps", seats=[ME] * 4, options={"hands": 1}, deals=deals)["id"]
    for trick in zip(*(hand.split()[:11] for hand in HANDS), strict=True):
        play(host, game, *trick)
    ace = play(host, game, "2S", "4S", "AS")["seq"]
    host.act(game, {"type": "claim", "tricks": 2}, seat=2)
    for seat in (1, 3):
        host.act(game, {"type": "accept_claim"}, seat=seat)
    return game, ace


@pytest.mark.deep(except_for="sqlite")
def test_each_card_has_its_cost_and_the_cards_that_cost_nothing(api):
    game, ace = a_finesse_refused(api.register())
    analysis = ok(api.get(f"/v1/games/{game}/analysis?deal=1"))
    assert (analysis["unit"], len(analysis["plays"])) == ("tricks", 47)
    assert [play for play in analysis["plays"] if play["cost"] != 0] == [
        {"seq": ace, "seat": 2, "card": "AS", "cost": 1, "best": ["QS"], "worth": 13}
    ]
    assert api.get(f"/v1/games/{game}/analysis?deal=2").status_code == 404


def test_a_claim_for_too_much_has_its_line_in_the_review_and_the_board(api):
    game, _ = a_finesse_refused(api.register())
    audit = ok(api.get(f"/v1/games/{game}/audit"))
    line = audit["claims"][0]["line"]
    assert [play["seat"] for play in line] == [3, 2, 3, 0, 1]
    assert audit["boards"][0]["claim"] == {"claimed": 13, "best_play": 12, "line": line}


def test_the_analysis_of_a_game_in_play_is_not_for_its_players(api):
    host = api.register()
    game = host.create("trumps", seats=[ME] * 4)["id"]
    assert host.get(f"/v1/games/{game}/analysis?deal=1").json()["code"] == "not_released"
