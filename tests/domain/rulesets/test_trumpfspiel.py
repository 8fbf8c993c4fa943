"""Trumpfspiel: four standing top trumps, and honours that count."""

import pytest

from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import cards, given

KEY = "trumpfspiel"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_nine_cards_each_and_one_deal_for_each_player(players):
    assert first_deal(KEY, players=players) == (pack("AKQJT98765432"), [9] * players)
    assert len(shuffled(KEY, players=players).play_on(lambda game: False).game.sheet) == players


@pytest.mark.parametrize(("low", "high"), [("KD", "AH"), ("QS", "KD"), ("JC", "QS"), ("AS", "JC")])
def test_the_top_trumps_rank_above_the_ace_of_trumps(low, high):
    table = given(KEY, low, high, options={"players": 2}, stock="2S")
    assert table.play(f"{low} {high}").turn == 1


@pytest.mark.parametrize(
    ("trick", "hand", "lawful"),
    [
        ("9S", "AH KD JC 2H", "AH KD JC"),
        ("AH", "3S 2H", "3S"),
        ("9H", "A2H", "2H"),
        ("9H", "AH 98765432C", "AH 98765432C"),
    ],
)
def test_a_top_trump_belongs_to_the_trump_suit_alone(trick, hand, lawful):
    assert facing(KEY, trick, hand).legal_cards() == cards(lawful)


def test_a_turned_top_trump_makes_its_printed_suit_trumps():
    table = given(KEY, stock="KD")
    assert (table.view().deal.trump, table.phase) == ("D", "play")


def test_the_dealer_may_rob_a_turned_ace_and_top_trumps_continue_the_run():
    table = given(KEY, stock="AD 2D JC AH 3C 4D")
    assert table.to_act == [3]
    assert table.says("rob").view().deal.robbed.cards == ("AD", "2D", "JC", "AH")


def test_honours_count_4_3_2_and_1():
    # The first three tricks hold K Q J of hearts, A Q J of diamonds, and A K Q of clubs.
    assert won_by(KEY, "012333333").play_as_listed().points == [6, 7, 9, 0]


def test_all_nine_tricks_score_80_instead():
    assert won_by(KEY, "222222222").play_as_listed().points == [0, 0, 80, 0]
    assert won_by(KEY, "222222221").play_as_listed().points == [0, 0, 22, 0]
