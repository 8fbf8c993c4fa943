"""Triomphe: five cards, robbing, and choosing the dealer."""

import pytest

from domain.events.deal import Discarded
from domain.view.redaction import SPECTATOR, seated, seen
from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import cards, given, kinds

ACE_AT_SEAT_1 = ("KQJATH", "AS 5432D", "KQJATD", "KQJATC")


@pytest.mark.parametrize(("size", "ranks"), [(52, "KQJAT98765432"), (32, "KQJAT987")])
def test_five_cards_each_from_a_full_or_a_short_pack(size, ranks):
    assert first_deal("triomphe", pack=size) == (pack(ranks), [5] * 4)


def test_the_top_card_of_the_stock_is_turned_for_trumps():
    deal = given("triomphe", stock="7D 8C").view().deal
    assert (deal.turned, deal.trump) == ("7D", "D")


def test_a_void_seat_must_overtrump_when_it_can():
    assert facing("triomphe", "KH 9S", "7S QS 2D").legal_cards() == ["QS"]


@pytest.mark.parametrize(
    ("winners", "points"),
    [("00211", [1, 0, 1, 0]), ("01313", [0, 1, 0, 1]), ("02020", [2, 0, 2, 0])],
)
def test_three_or_four_tricks_score_1_and_all_five_2(winners, points):
    assert won_by("triomphe", winners, robbing=False).play_as_listed().points == points


def test_every_seat_from_eldest_is_asked_but_only_the_holder_of_the_ace_can_rob():
    table = given("triomphe", *ACE_AT_SEAT_1, stock="7S")
    asked = []
    while table.phase == "rob":
        asked.append((table.turn, kinds(table.legal())))
        table.say("pass")
    assert asked == [(0, ["pass"]), (1, ["rob", "pass"]), (2, ["pass"]), (3, ["pass"])]
    assert table.view().seats[1].shown == []


def test_the_robber_shows_the_ace_and_takes_the_run_up_to_the_first_plain_card():
    table = given("triomphe", *ACE_AT_SEAT_1, stock="7K2S 2C QS").says("pass rob")
    assert table.view(1).hand == cards("AK72S 5432D")
    assert table.view().seats[1].shown == cards("AK72S")
    assert table.view().deal.robbed.left == "2C"


def test_the_robber_discards_any_card_for_each_one_taken_and_then_eldest_leads():
    table = given("triomphe", *ACE_AT_SEAT_1, stock="7KS 2C").says("pass rob")
    assert table.legal() == [{"type": "discard", "card": card} for card in cards("AK7S 5432D")]
    table.say("discard", card="7S")
    assert table.to_act == [1]
    table.say("discard", card="2D")
    assert (table.phase, table.turn, table.view(1).hand) == ("play", 0, cards("AKS 543D"))


def test_a_discard_is_private():
    table = given("triomphe", *ACE_AT_SEAT_1, stock="7S 2C").says("pass rob")
    table.say("discard", card="2D")
    (discarded,) = table.facts(Discarded)
    viewers = (seated(1), seated(3), SPECTATOR)
    assert [seen(discarded, viewer).card for viewer in viewers] == ["2D", None, None]


def test_if_the_ace_is_turned_only_the_dealer_is_asked():
    table = given("triomphe", stock="AD 9D 2C")
    assert (table.to_act, kinds(table.legal())) == ([3], ["rob", "pass"])
    assert table.says("rob").view().deal.robbed.cards == ("AD", "9D")
    assert given("triomphe", stock="AD").says("pass").phase == "play"


def test_without_robbing_play_starts_at_once():
    assert given("triomphe", stock="AD", options={"robbing": False}).phase == "play"


def test_the_dealer_chooses_the_next_from_the_other_side():
    table = shuffled("triomphe", robbing=False, first_dealer=1).claim(0, 3)
    assert (table.to_act, table.scores) == ([1], [1, 0, 1, 0])
    assert table.legal() == [{"type": "choose_dealer", "seat": seat} for seat in (0, 2)]
    table.say("choose_dealer", seat=0)
    assert (table.game.deal.dealer, table.turn) == (0, 1)


@pytest.mark.parametrize(("options", "deals"), [({}, 5), ({"target": 2}, 2)])
def test_the_game_ends_at_its_target_with_no_dealer_chosen(options, deals):
    table = shuffled("triomphe", robbing=False, **options)
    while not table.game.ended:
        table.play_on(lambda game: game.deal.phase == "play").claim(1, 3)
    assert (len(table.game.sheet), table.places, table.phase) == (deals, [2, 1, 2, 1], "scored")
