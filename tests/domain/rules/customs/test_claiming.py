"""Claiming the rest of the tricks."""

import pytest

from domain.rulesets import RULESETS
from tests.domain.deals import DIAMONDS, HEARTS, SPADES, shuffled, won_by
from tests.domain.table import cards, given, kinds

ANY_NUMBER = {"trumps", "triomphe", "triomphe-toulouse", "french-ruff"}


def claimable(table, seat):
    return [offered["tricks"] for offered in table.may(seat) if offered["type"] == "claim"]


def in_play(key, **options):
    return shuffled(key, **options).play_on(lambda game: game.deal.phase == "play")


@pytest.mark.parametrize("key", RULESETS)
def test_two_sides_that_score_by_tricks_claim_any_number_and_all_others_claim_all(key):
    table = in_play(key)
    left = table.game.rules.hand_size
    for seat in range(table.game.players):
        assert claimable(table, seat) == ([*range(left + 1)] if key in ANY_NUMBER else [left])


@pytest.mark.parametrize("key", ["trumps-individual", "trumps-bid"])
def test_two_players_of_trumps_are_two_sides(key):
    assert claimable(in_play(key, players=2), 0) == [*range(27)]


def test_a_claim_counts_the_trick_on_the_table_whether_or_not_the_claimer_has_played_to_it():
    table = given("trumps", trump="S").play("AS AH AD AC KS KH")
    assert claimable(table, 0)[-1] == claimable(table, 3)[-1] == 12
    assert table.refusal(2, "claim", tricks=13).code == "illegal_action"
    assert table.claim(3, 4).points == [9, 4, 9, 4]


def test_a_claim_of_0_concedes():
    assert given("trumps", trump="S").claim(0, 0).points == [0, 13, 0, 13]


def test_there_is_no_claim_before_the_trick_play_or_in_the_layout():
    table = given("trix", HEARTS)
    assert not claimable(table, 0)
    table.say("choose_contract", contract="trix")
    assert not claimable(table, 0)
    assert not claimable(shuffled("trumps-bid"), 0)


def test_the_claimers_hand_is_shown_to_its_opponents_only():
    table = given("trumps", trump="S")
    table.act(0, "claim", tricks=13)
    shown = [table.view(seat).seats[0].shown for seat in (1, 2, 3, None)]
    assert shown == [cards(SPADES), [], cards(SPADES), []]


def test_the_opponents_answer_in_any_order_while_play_waits():
    table = given("trumps", trump="S")
    table.act(2, "claim", tricks=13)
    assert (table.to_act, kinds(table.legal())) == ([1, 3], ["reject_claim", "accept_claim"])
    assert table.refusal(0, "play", card="AS").code == "not_your_turn"
    table.act(3, "accept_claim")
    assert (table.to_act, table.places) == ([1], None)
    assert table.says("accept_claim").places == [1, 2, 1, 2]


@pytest.mark.parametrize(("seat", "answer"), [(3, "reject_claim"), (2, "withdraw_claim")])
def test_one_refusal_or_a_withdrawal_resumes_play_and_a_seat_claims_once_a_deal(seat, answer):
    table = given("trumps", trump="S", options={"hands": 2}).play("AS")
    table.act(2, "claim", tricks=13)
    table.act(1, "accept_claim")
    table.act(seat, answer)
    assert (table.to_act, table.view().deal.claim, table.view().deal.trick[0].card) == (
        [1],
        None,
        "AS",
    )
    assert (bool(claimable(table, 0)), bool(claimable(table, 2))) == (True, False)
    assert claimable(table.finish_deal(), 2)


def test_only_the_claimer_withdraws():
    table = given("trumps", trump="S")
    table.act(2, "claim", tricks=13)
    assert [seat for seat in range(4) if "withdraw_claim" in kinds(table.may(seat))] == [2]


def test_a_claim_and_its_refusal_renew_the_decision_and_an_acceptance_does_not():
    table = given("trumps", trump="S")
    decisions = [table.game.decision]
    for seat, kind, fields in [
        (0, "claim", {"tricks": 13}),
        (1, "accept_claim", {}),
        (3, "reject_claim", {}),
    ]:
        table.act(seat, kind, **fields)
        decisions.append(table.game.decision)
    assert decisions[0] < decisions[1] == decisions[2] < decisions[3]


def test_a_seat_that_dropped_neither_claims_nor_answers():
    table = won_by("bourre", "00000").says("stay drop stay stay")
    assert not claimable(table, 1)
    table.act(2, "claim", tricks=5)
    assert table.to_act == [0, 3]
    assert table.says("accept_claim accept_claim").points == [-40, 0, 20, -40]


def test_a_claim_takes_the_penalties_in_the_hands_and_on_the_table_doubled_ones_too():
    table = given("trix", HEARTS)
    table.say("choose_contract", contract="queens")
    table.say("double", cards=["QH"])
    assert table.says("double " * 3).play("QH QS").claim(3, 13).points == [25, 0, 0, -125]


def test_a_claim_takes_the_last_two_tricks_in_king():
    table = given("king", DIAMONDS)
    table.say("choose_contract", contract="last_two")
    assert table.play_as_listed(12).claim(1, 1).points == [-180, -180, 0, 0]


def test_claimed_tricks_count_towards_all_nine_and_towards_the_vole():
    assert won_by("trumpfspiel", "111111111").play_as_listed(2).claim(1, 7).points == [0, 80, 0, 0]
    assert won_by("french-ruff", "11111").play_as_listed(2).claim(3, 3).points == [0, 5, 0, 5]
