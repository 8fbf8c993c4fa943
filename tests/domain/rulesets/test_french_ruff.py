"""French Ruff. Its penalties are tested with the rest of table enforcement."""

import pytest

from domain.cards import shuffle
from domain.cards.deck import ALL_CARDS
from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import SECRET, given

KEY = "french-ruff"


@pytest.mark.parametrize("players", [2, 4, 6])
def test_five_cards_each_from_52_with_the_even_seats_against_the_odd(players):
    assert first_deal(KEY, players=players) == (pack("KQJAT98765432"), [5] * players)
    sides = [seat.side for seat in shuffled(KEY, players=players).view().seats]
    assert sides == [0, 1] * (players // 2)


def test_the_cards_are_dealt_two_and_then_three():
    deck = shuffle.shuffled(ALL_CARDS, SECRET, (), "deal", 1, 0)
    deal = shuffled(KEY, players=2, first_dealer=1).game.deal
    assert deal.dealt.hands == ((*deck[0:2], *deck[4:7]), (*deck[2:4], *deck[7:10]))
    assert deal.turned == (deck[10],)


def test_the_duty_is_to_ruff():
    assert facing(KEY, "KH 9S", "Q7S").legal_cards() == ["QS"]


def test_three_or_four_tricks_score_1_for_the_whole_side():
    assert won_by(KEY, "02413", players=6).play_as_listed().points == [1, 0] * 3
    assert won_by(KEY, "11110", players=2).play_as_listed().points == [0, 1]


def test_a_vole_wins_the_game_unless_it_scores_2():
    table = won_by(KEY, "13131").play_as_listed()
    assert (table.scores, table.places) == ([0, 5, 0, 5], [2, 1, 2, 1])
    table = won_by(KEY, "13131", vole_points=2).play_as_listed()
    assert (table.scores, table.places) == ([0, 2, 0, 2], None)


def test_the_deal_moves_on_unasked():
    assert won_by(KEY, "00011").play_as_listed().game.deal.dealer == 0


@pytest.mark.parametrize(
    ("robbing", "taken"), [("ace", ("AD",)), ("run", ("AD", "9D")), ("holder", ("AD", "9D"))]
)
def test_the_dealer_may_rob_a_turned_ace(robbing, taken):
    table = given(KEY, options={"robbing": robbing}, stock="A9D 2C")
    assert table.to_act == [3]
    assert table.says("rob").view().deal.robbed.cards == taken


@pytest.mark.parametrize(
    ("robbing", "turned", "phase"),
    [("ace", "KD", "play"), ("run", "KD", "play"), ("holder", "KD", "rob"), ("none", "AD", "play")],
)
def test_who_else_is_asked_to_rob(robbing, turned, phase):
    table = given(KEY, options={"robbing": robbing}, stock=turned)
    assert (table.phase, table.to_act) == (phase, [0])
