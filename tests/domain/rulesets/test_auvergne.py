"""Homme d'Auvergne: the Man against the rest, and points for kings."""

import pytest

from tests.domain.deals import facing, first_deal, pack, won_by
from tests.domain.table import given, kinds

KEY = "auvergne"
TWO = {"players": 2}


@pytest.mark.parametrize(
    ("players", "ranks"), [(2, "KQJAT98"), (3, "KQJAT98"), (4, "KQJAT987"), (5, "KQJAT987")]
)
def test_28_cards_for_two_or_three_and_32_for_more(players, ranks):
    assert first_deal(KEY, players=players) == (pack(ranks), [5] * players)


def test_the_duty_is_to_head_the_trick():
    assert facing(KEY, "9H", "K7H").legal_cards() == ["KH"]


def test_the_first_to_declare_is_the_man_and_eldest_leads():
    table = won_by(KEY, "00000")
    assert (table.turn, kinds(table.legal())) == (0, ["declare", "pass"])
    table.says("pass declare")
    assert (table.view().deal.declarer, table.phase, table.turn) == (1, "play", 0)


def test_if_all_pass_the_next_card_is_turned_up_to_four_and_then_the_deal_moves_on():
    table = given(KEY, options=TWO, stock="8S 8H 8D 8C 9C")
    for turned in ("8S", "8H", "8D", "8C"):
        deal = table.view().deal
        assert (deal.number, deal.turned, deal.trump, table.turn) == (1, turned, turned[1], 0)
        table.says("pass pass")
    assert (table.view().deal.number, table.view().deal.dealer, table.scores) == (2, 0, [0, 0])


@pytest.mark.parametrize(
    ("winners", "points"),
    [
        ("11000", [1, 0, 0, 0]),
        ("10012", [1, 0, 0, 0]),
        ("12003", [1, 0, 0, 0]),
        ("00111", [-1, 1, 0, 0]),
        ("02201", [-1, 0, 1, 0]),
    ],
)
def test_the_man_needs_three_tricks_or_to_be_first_to_two_when_nobody_has_three(winners, points):
    assert won_by(KEY, winners).says("declare").play_as_listed().points == points


def test_the_mans_point_goes_to_nobody_when_each_has_one_trick():
    hands = ("K7H 97D TC", "Q8H K8D AC", "J9H QD K7C", "AH JD Q8C 9S", "TH AD J9C 8S")
    table = given(KEY, *hands, options={"players": 5}, stock="7S").says("declare")
    table.play("KH QH JH AH TH  9D KD QD JD AD  AC KC QC JC TC  7C 8C 9C 7H 8H  8S 7D 8D 9H 9S")
    assert table.points == [-1, 0, 0, 0, 0]


def test_the_dealer_scores_each_king_turned_even_in_a_deal_passed_out():
    table = given(KEY, "KC", options=TWO, stock="KS 8H KD 8C KH")
    assert table.says("pass " * 7).scores == [0, 0]
    assert table.says("pass").scores == [0, 2]


def test_a_king_turned_before_the_one_that_stands_scores_too():
    table = given(KEY, "QJAT9S", "QJAT9H", options=TWO, stock="KH 8S").says("pass pass declare")
    assert table.play_as_listed().points == [1, 1]


def test_the_king_of_trumps_scores_1_and_so_does_each_other_king_in_that_hand():
    table = given(KEY, "KQJS KH KD", "KQJATC", options=TWO, stock="8S").says("declare")
    assert table.play_as_listed().points == [1 + 3, 0]


def test_a_king_of_the_suit_led_passes_a_point_to_whoever_trumps_it():
    table = given(KEY, "KH QJATH", "QJAT9S", options=TWO, stock="8S").says("pass declare")
    assert table.play_as_listed().points == [-1, 1 + 1]


def test_a_discarded_king_passes_nothing():
    table = given(KEY, "QH KH KD 98H", "QJAT9S", options=TWO, stock="8S").says("pass declare")
    assert table.play_as_listed().points == [0, 1]


@pytest.mark.parametrize(("hand", "points"), [("KH QJATH", [-1, 2]), ("KS QJATH", [1, 1])])
def test_a_claim_takes_a_plain_king_on_the_table_as_a_trump_would(hand, points):
    table = given(KEY, hand, "QJAT9S", options=TWO, stock="8S").says("pass declare")
    assert table.play(hand[:2]).claim(1, 5).points == points


def test_the_game_ends_at_7():
    table = won_by(KEY, "00000", deals=7)
    for _ in range(7):
        assert table.places is None
        table.says("declare").play_as_listed()
    assert table.places == [1, 2, 2, 2]
