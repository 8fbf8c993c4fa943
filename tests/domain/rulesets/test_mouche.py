"""La Mouche, and the staying and dropping that it shares with Loo and Bourré."""

import pytest

from domain.events.deal import TrickWon
from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import cards, given, kinds

ALL_STAY = "stay " * 4
MIXED = ("KQJH 76D", "KQJD 76C", "KQJC 76H", "KQJS 98H")


@pytest.mark.parametrize(
    ("players", "ranks"),
    [(3, "KQJAT98"), (4, "KQJAT9876"), (5, "KQJAT9876543"), (6, "KQJAT98765432")],
)
def test_the_pack_grows_with_the_players_and_each_antes_5(players, ranks):
    assert first_deal("mouche", players=players) == (pack(ranks), [5] * players)
    assert shuffled("mouche", players=players).scores == [-5] * players


def test_the_duty_is_to_head_the_trick():
    assert facing("mouche", "9H", "K7H").legal_cards() == ["KH"]


def test_a_seat_drops_or_stays_with_any_subset_of_its_cards():
    offered = given("mouche").legal()
    assert (kinds(offered), len(offered)) == (["stay", "drop"], 2**5 + 1)


def test_new_cards_come_at_once_from_under_the_turned_one_and_only_their_number_is_public():
    table = given("mouche", *MIXED, stock="6S A9C TS")
    table.say("stay", cards=["7D", "6D"])
    assert table.view(0).hand == cards("KQJH A9C")
    table.say("stay", cards=["6C"])
    assert table.view(1).hand == cards("TS KQJD 7C")
    seen = table.view(2)
    assert (seen.deal.exchanged, seen.seats[0].shown) == ([2, 1, None, None], [])


def test_a_seat_exchanges_no_more_than_the_stock_has_under_the_turned_card():
    table = shuffled("mouche", players=3)
    for _ in range(2):
        table.say("stay", cards=table.view(table.turn).hand)
    assert max(len(offered.get("cards", ())) for offered in table.legal()) == 28 - 15 - 1 - 10


def test_a_dropped_hand_is_thrown_in_and_the_first_seat_still_in_leads():
    table = won_by("mouche", "11133").says("drop stay drop stay")
    assert ([seat.cards for seat in table.view().seats], table.turn) == ([0, 5, 0, 5], 1)
    assert table.play_as_listed().points == [0, 12, 0, 8]


def test_a_lone_seat_takes_the_pool_unplayed():
    assert won_by("mouche", "00000").says("drop stay drop drop").points == [0, 20, 0, 0]


def test_the_last_seat_cannot_drop_if_all_the_others_have():
    table = won_by("mouche", "00000").says("drop drop drop")
    assert kinds(table.legal()) == ["stay"]
    assert table.says("stay").points == [0, 0, 0, 20]


def test_a_trick_takes_a_fifth_and_staying_for_none_costs_the_pool_as_it_was():
    table = won_by("mouche", "00011").says(ALL_STAY).play_as_listed()
    assert (table.points, table.view().pool) == ([12, 8, -20, -20], 40 + 20)


def test_no_forfeit_is_more_than_the_limit():
    table = won_by("mouche", "00011", limit=15).says(ALL_STAY).play_as_listed()
    assert table.points == [12, 8, -15, -15]


@pytest.mark.parametrize(
    ("winners", "points"), [("00123", [20, 0, 0, 0]), ("00112", [0, 0, 0, -20])]
)
def test_most_tricks_can_take_the_whole_pool_which_a_tie_leaves(winners, points):
    table = won_by("mouche", winners, payout="winner").says(ALL_STAY).play_as_listed()
    assert table.points == points


def test_a_flush_after_the_exchange_takes_the_pool_unplayed_and_all_who_stayed_forfeit():
    table = given("mouche", *MIXED, stock="6S ATH")
    table.say("stay", cards=["7D", "6D"])
    assert table.says("stay drop stay").points == [20, -20, 0, -20]
    assert not table.facts(TrickWon)


@pytest.mark.parametrize(
    ("turned", "dealer", "points"),
    [
        ("6S", 3, [20, -20, -20, -20]),
        ("6S", 0, [-20, 20, -20, -20]),
        ("6D", 3, [-20, 20, -20, -20]),
    ],
)
def test_a_flush_in_trumps_beats_a_plain_one_and_then_the_elder_hand_wins(turned, dealer, points):
    hands = ("T9876H", "KQJATD", "KQJC KQH", "KQJS JAH")
    assert given("mouche", *hands, stock=turned, dealer=dealer).says(ALL_STAY).points == points
