"""Bid Trumps: exactly the tricks bid."""

import pytest

from tests.domain.deals import shuffled, won_by
from tests.domain.table import kinds

KEY = "trumps-bid"


def bid(table, *bids):
    for tricks in bids:
        table.say("bid", tricks=tricks)
    return table


@pytest.mark.parametrize(("players", "most"), [(4, 13), (3, 17), (2, 26)])
def test_a_bid_is_from_0_to_the_size_of_the_hand(players, most):
    offered = shuffled(KEY, players=players).legal()
    assert offered == [{"type": "bid", "tricks": tricks} for tricks in range(most + 1)]


def test_the_seats_bid_from_eldest_once_trumps_are_known():
    table = shuffled(KEY, first_dealer=1, trump_choice="dealer")
    table.say("call_trump", suit="H")
    assert bid(table, 5, 6).view().deal.bids == [None, None, 5, 6]
    assert bid(table, 7, 8).view().deal.bids == [7, 8, 5, 6]
    assert (table.turn, kinds(table.legal())) == (2, ["play"])


def test_an_exact_bid_is_won_and_more_or_fewer_tricks_lose_it():
    table = bid(won_by(KEY, "0000011122233"), 5, 2, 4, 2)
    assert table.play_as_listed().points == [5, -2, -4, 2]


def test_a_bid_of_0_neither_wins_nor_loses():
    table = bid(won_by(KEY, "0000000000111"), 10, 0, 0, 1)
    assert table.play_as_listed().points == [10, 0, 0, -1]


def test_the_no_trump_hand_doubles_lost_bids_too():
    table = bid(shuffled(KEY, first_dealer=3, no_trump_hand=1), 13, 2, 0, 1)
    assert table.claim(0, 13).points == [26, -4, 0, -2]


def test_the_game_lasts_eight_deals():
    table = shuffled(KEY, players=2)
    while not table.game.ended:
        bid(table, *([20, 1] if table.turn == 0 else [1, 20])).claim(0, 20)
    assert table.scores == [160, -8]
