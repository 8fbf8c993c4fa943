"""English Triumph: the ace robs four cards, and only trumps count."""

import pytest

from domain.events.deal import CardsDrawn
from domain.view.redaction import seated, seen
from tests.domain.deals import facing, first_deal, pack
from tests.domain.table import cards, given, kinds

KEY = "english-triumph"
SUITS = ("KQJAT9876543S", "KQJAT9876543H", "KQJAT9876543D", "KQJAT9876543C")
TWOS = "2S 2H 2D 2C"


@pytest.mark.parametrize("each", [12, 9])
def test_twelve_or_nine_cards_each_from_52(each):
    assert first_deal(KEY, cards=each) == (pack("KQJAT98765432"), [each] * 4)


def test_a_void_seat_need_not_trump():
    assert len(facing(KEY, "9H", "KS").legal_cards()) == 12


def test_the_holder_of_the_ace_robs_four_cards_of_which_only_the_turned_one_is_public():
    table = given(KEY, *SUITS, stock=TWOS).says("rob")
    assert table.view(0).hand == cards(f"{SUITS[0]} {TWOS}")
    assert table.view(2).seats[0].shown == cards("A2S")
    assert seen(table.facts(CardsDrawn)[0], seated(2)).cards == ()


def test_with_nine_cards_the_robber_still_takes_four():
    table = given(KEY, "AS", options={"cards": 9}, stock="2S").says("rob")
    assert len(table.view(0).hand) == 13


def test_the_dealer_robs_a_turned_ace():
    table = given(KEY, stock="AD")
    assert (table.to_act, kinds(table.legal())) == ([3], ["rob", "pass"])
    assert len(table.says("rob").view(3).hand) == 16


def test_the_trumps_held_are_announced_after_the_discards_without_an_action():
    table = given(KEY, *SUITS, stock=TWOS).says("rob")
    for card in ("KS", "QS", "2D", "2C"):
        assert table.view().deal.trumps_held is None
        table.say("discard", card=card)
    assert (table.view().deal.trumps_held, table.phase) == ((11, 0, 0, 0), "play")
    # The discarded king and queen count for nobody.
    assert table.claim(0, 12).points == [12, 0, 12, 0]


@pytest.mark.parametrize(
    ("trump", "points"), [("KS", 4), ("QS", 3), ("JS", 2), ("AS", 1), ("3S", 1)]
)
def test_only_captured_trumps_count(trump, points):
    others = "KQJAT9876543".replace(trump[0], "")
    hands = (SUITS[1], f"{trump} KQJAT987654D", SUITS[3], f"{others}S 3D")
    table = given(KEY, *hands, stock=TWOS).says("pass " * 4).play(f"KH {trump} KC 3D")
    assert table.claim(0, 11).points == [18 - points, points] * 2


def test_the_game_ends_at_31():
    table = given(KEY, *SUITS, stock=TWOS, deals=2).says("pass " * 4).play_as_listed()
    assert (table.scores, table.places) == ([18, 0, 18, 0], None)
    assert table.says("pass " * 4).play_as_listed().places == [1, 2, 1, 2]
