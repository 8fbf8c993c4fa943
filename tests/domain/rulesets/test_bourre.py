"""Bourré: a forfeit of twice the pool."""

import pytest

from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import given


@pytest.mark.parametrize("players", [3, 4])
def test_five_cards_each_from_32_and_an_ante_of_5(players):
    assert first_deal("bourre", players=players) == (pack("KQJAT987"), [5] * players)
    assert shuffled("bourre", players=players).scores == [-5] * players


def test_the_duty_is_to_head_the_trick():
    assert facing("bourre", "9H", "K7H").legal_cards() == ["KH"]


def test_a_flush_counts_for_nothing():
    assert given("bourre", "KQJATH", stock="7S").says("stay " * 4).phase == "play"


def test_a_pool_of_20_with_tricks_3_2_0_pays_12_and_8_and_the_third_seat_forfeits_40():
    table = won_by("bourre", "00011").says("stay stay stay drop").play_as_listed()
    assert table.points == [12, 8, -40, 0]


def test_nobody_antes_after_a_deal_with_a_forfeit():
    table = won_by("bourre", "00011", deals=2).says("stay stay stay drop").play_as_listed()
    assert (table.scores, table.view().pool) == ([7, 3, -45, -5], 40)
    table.says("stay stay drop drop").play_as_listed()
    assert (table.scores, table.view().pool) == ([26, 14, -50, -10], 20)


def test_no_forfeit_is_more_than_100():
    table = won_by("bourre", "00011", deals=2)
    for _ in range(2):
        table.says("stay " * 4).play_as_listed()
    assert table.points == [48, 32, -100, -100]
