"""Table enforcement apart from revokes: leads out of turn, redeals and their penalties."""

import pytest

from domain.events.deal import Dealt
from domain.rulesets import RULESETS
from tests.domain.deals import shuffled, won_by
from tests.domain.table import given, kinds

TABLE = {"enforcement": "table"}
ALL_ACCEPT = "accept_score " * 4
WITH_REDEALS = {
    "trumps",
    "trumps-individual",
    "trumps-bid",
    "triomphe",
    "triomphe-toulouse",
    "french-ruff",
}
AT_A_TABLE = sorted(WITH_REDEALS | {"auvergne", "triunfo"})


def trumps(**options):
    """Seat 0 is on lead. The tricks as listed start with the top hearts, diamonds and clubs."""
    return won_by("trumps", "0000000111111", **TABLE, **options)


def redealt(table, seat=1):
    table.act(seat, "redeal")
    return table.says("accept_redeal " * (table.game.players - 1))


def test_only_these_games_are_played_as_at_a_table():
    assert sorted(key for key in RULESETS if "enforcement" in RULESETS[key].defaults) == AT_A_TABLE


@pytest.mark.parametrize("key", AT_A_TABLE)
def test_a_deal_ends_with_a_review(key):
    table = shuffled(key, **TABLE).play_on(lambda game: game.deal.phase == "review")
    assert (table.game.sheet, table.to_act) == ((), [0, 1, 2, 3])
    assert len(table.says(ALL_ACCEPT).game.sheet) == 1


def test_a_strict_game_refuses_a_lead_out_of_turn():
    assert given("trumps", trump="S").refusal(1, "play", card="AH").code == "not_your_turn"


def test_a_lead_out_of_turn_is_shown_and_goes_back_at_no_cost():
    table = trumps()
    table.act(1, "play", card="5H")
    seen = table.view()
    assert (seen.deal.trick, seen.to_act) == ((), (0,))
    assert (seen.seats[1].shown, seen.seats[1].cards) == (["5H"], 13)
    assert table.play_as_listed().says(ALL_ACCEPT).points == [7, 6, 7, 6]


def test_a_lead_out_of_turn_can_stand_and_play_goes_on_from_that_seat():
    table = trumps(lead_out_of_turn="stands")
    table.act(2, "play", card="QH")
    assert table.to_act == [3]
    assert table.play("JH AH KH").view().deal.tricks == [1, 0, 0, 0]


def test_only_a_lead_can_be_out_of_turn():
    assert trumps().play("AH").refusal(2, "play", card="QH").code == "not_your_turn"


def test_an_exposed_card_must_be_played_at_the_first_legal_chance():
    table = trumps(exposed_card=True)
    table.act(1, "play", card="6D")
    assert table.view().deal.exposed == ["6D"]
    assert "6D" not in table.play("AH").legal_cards()
    assert table.play("KH QH JH AD").legal_cards() == ["6D"]
    assert table.refusal(1, "play", card="KD").code == "illegal_action"
    assert table.play("6D").view().deal.exposed == []


def test_an_exposed_card_must_be_led_when_its_seat_gets_the_lead():
    table = won_by("trumps", "1000000111111", exposed_card=True, **TABLE)
    table.act(1, "play", card="6D")
    assert table.play("JH AH KH QH").legal_cards() == ["6D"]


def test_without_the_option_a_returned_card_is_free():
    table = trumps()
    table.act(1, "play", card="5H")
    assert len(table.play("AH").legal_cards()) > 1


@pytest.mark.parametrize("key", AT_A_TABLE)
def test_all_but_auvergne_and_triunfo_have_redeals(key):
    assert ("redeal" in kinds(shuffled(key, **TABLE).may(1))) == (key in WITH_REDEALS)


def test_a_redeal_is_asked_for_only_at_a_table_and_before_the_first_lead():
    assert "redeal" not in kinds(shuffled("trumps").may(1))
    assert "redeal" not in kinds(trumps().play("AH").may(1))
    assert "redeal" not in kinds(trumps().play_as_listed(1).may(0))


def test_if_all_agree_the_same_dealer_deals_again_under_the_next_number():
    table = shuffled("trumps", first_dealer=2, **TABLE)
    table.act(1, "redeal")
    assert (table.to_act, kinds(table.legal())) == ([0, 2, 3], ["reject_redeal", "accept_redeal"])
    first, second = table.says("accept_redeal " * 3).facts(Dealt)
    assert (second.number, second.dealer, table.scores) == (2, 2, [0] * 4)
    assert second.hands != first.hands


def test_one_refusal_keeps_the_deal():
    table = trumps()
    table.act(1, "redeal")
    table.says("accept_redeal accept_redeal reject_redeal")
    assert (table.game.deal.dealt.number, table.to_act, table.phase) == (1, [0], "play")


def test_a_redeal_counts_among_the_hands_but_never_ends_the_game():
    table = redealt(redealt(shuffled("trumps", hands=2, **TABLE)))
    assert table.places is None
    assert table.claim(0, 7).says(ALL_ACCEPT).places == [1, 2, 1, 2]


def test_a_redeal_of_the_no_trump_hand_has_no_trumps_either():
    table = redealt(shuffled("trumps", no_trump_hand=1, **TABLE))
    assert table.claim(0, 7).says(ALL_ACCEPT).points == [14, 12, 14, 12]


def test_a_seat_has_three_leads_out_of_turn_corrections_and_requests_for_a_redeal_in_all():
    table = trumps()
    table.act(1, "play", card="5H")
    table.act(1, "redeal")
    table.says("reject_redeal").play("AH KD").act(1, "correct_revoke")
    assert "correct_revoke" not in kinds(table.play("KD").may(1))
    table.play("QH JH")
    assert ["play" in kinds(table.may(seat)) for seat in (1, 2)] == [False, True]


def test_a_fourth_request_for_a_redeal_is_not_on_offer():
    table = trumps()
    for _ in range(3):
        table.act(1, "redeal")
        table.says("reject_redeal")
    assert ["redeal" in kinds(table.may(seat)) for seat in (1, 2)] == [False, True]


@pytest.mark.parametrize(("penalties", "fine"), [(True, 1), (False, 0)])
def test_in_french_ruff_a_misdeal_gives_1_to_the_side_that_did_not_deal(penalties, fine):
    table = redealt(shuffled("french-ruff", first_dealer=3, penalties=penalties, **TABLE), seat=0)
    assert (table.scores, table.game.deal.dealer) == ([fine, 0, fine, 0], 3)


def test_in_french_ruff_a_misdeal_can_end_the_game():
    table = redealt(shuffled("french-ruff", first_dealer=3, target=1, **TABLE))
    assert table.places == [1, 2, 1, 2]


@pytest.mark.parametrize("lead", ["returned", "stands"])
@pytest.mark.parametrize(
    ("tricks", "penalties", "fine"), [(0, True, 1), (3, True, 1), (4, True, 0), (0, False, 0)]
)
def test_in_french_ruff_a_card_out_of_turn_costs_1_except_in_the_last_trick(
    lead, tricks, penalties, fine
):
    table = won_by("french-ruff", "11100", penalties=penalties, lead_out_of_turn=lead, **TABLE)
    table.play_as_listed(tricks).act(3, "play", card=table.game.deal.dealt.hands[3][tricks])
    assert table.play_as_listed().says(ALL_ACCEPT).points == [fine, 1, fine, 1]
