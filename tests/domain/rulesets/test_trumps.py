"""Trumps: two partnerships, and a point a trick."""

import pytest

from domain.events.deal import CardTurned, Dealt
from tests.domain.deals import CLUBS, first_deal, pack, shuffled, won_by
from tests.domain.table import given, kinds


def test_all_52_cards_are_dealt():
    assert first_deal("trumps") == (pack("AKQJT98765432"), [13] * 4)


def test_the_ace_is_high():
    assert given("trumps", "KH", "AH", "QH", "JH", trump="S").play("KH AH QH JH").turn == 1


def test_the_dealers_last_card_is_trumps_and_stays_in_view_in_the_dealers_hand():
    table = given("trumps", "", "", "5D", dealer=2)
    seen = table.view()
    assert (seen.deal.trump, seen.deal.turned, seen.seats[2].shown) == ("D", "5D", ["5D"])
    assert "5D" in table.view(2).hand


def test_a_trick_is_a_point_for_both_partners_but_each_shows_its_own_tricks():
    table = won_by("trumps", "0000022211133").play_as_listed()
    assert table.view().deal.tricks == [5, 3, 3, 2]
    assert (table.scores, table.places) == ([8, 5, 8, 5], [1, 2, 1, 2])


def test_a_deal_is_played_out_although_the_target_is_reached():
    table = won_by("trumps", "0000000111111").play_as_listed(7)
    assert (table.places, table.scores) == (None, [0] * 4)


def test_if_both_sides_pass_the_target_the_higher_wins():
    table = shuffled("trumps", target=12).claim(0, 7).claim(0, 5)
    assert (table.scores, table.places) == ([12, 14, 12, 14], [2, 1, 2, 1])


@pytest.mark.parametrize("ending", [{"target": 13}, {"hands": 2}])
def test_deals_go_on_while_the_lead_is_shared(ending):
    table = shuffled("trumps", **ending).claim(0, 7).claim(0, 6)
    assert (table.scores, table.places) == ([13] * 4, None)
    assert table.claim(0, 6).places == [2, 1, 2, 1]


def test_a_game_of_so_many_hands_has_no_target():
    table = shuffled("trumps", hands=3).claim(0, 13).claim(0, 13)
    assert table.places is None
    assert table.claim(0, 13).places == [1, 2, 1, 2]


@pytest.mark.parametrize(("choice", "caller"), [("dealer", 3), ("eldest", 0)])
def test_called_trumps_are_named_by_that_seat_and_no_card_is_turned(choice, caller):
    table = given("trumps", options={"trump_choice": choice})
    assert table.to_act == [caller]
    assert table.legal() == [{"type": "call_trump", "suit": suit} for suit in "SHDC"]
    assert len(table.view(caller).hand) == 13
    table.say("call_trump", suit="D")
    assert (table.view().deal.trump, table.turn, table.facts(CardTurned)) == ("D", 0, [])


def test_only_the_no_trump_hand_has_no_trumps_and_it_scores_double():
    table = shuffled("trumps", hands=3, no_trump_hand=2)
    for _ in range(3):
        table.claim(0, 8)
    assert [row.trump is None for row in table.game.sheet] == [False, True, False]
    assert [row.points[:2] for row in table.game.sheet] == [(8, 5), (16, 10), (8, 5)]


def test_the_no_trump_hand_has_no_call_and_nothing_beats_the_suit_led():
    table = given("trumps", CLUBS, options={"no_trump_hand": 1, "trump_choice": "eldest"})
    assert kinds(table.legal()) == ["play"]
    assert table.play("2C AS AH AD").turn == 0


def test_the_no_trump_hand_can_score_singly():
    table = shuffled("trumps", no_trump_hand=1, no_trump_double=False)
    assert table.claim(0, 8).points == [8, 5, 8, 5]


def test_a_deal_set_by_hand_without_trumps_scores_singly():
    assert given("trumps", trump="none").play_as_listed().points == [13, 0, 13, 0]


def test_the_deal_after_the_last_one_set_by_hand_is_shuffled():
    table = given("trumps", options={"hands": 2}, trump="S").claim(0, 13)
    first, second = table.facts(Dealt)
    assert (second.dealer, second.hands == first.hands) == (0, False)
