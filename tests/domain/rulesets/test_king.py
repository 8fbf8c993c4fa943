"""King: six penalties and trumps, over twenty deals."""

import random
from collections import Counter

import pytest

from domain.events.deal import TrickWon
from tests.domain.deals import DIAMONDS, HEARTS, facing, shuffled, won_by
from tests.domain.table import cards, given

PENALTIES = ["tricks", "hearts", "men", "queens", "king_of_hearts", "last_two"]


def contracts(table):
    return [offered["contract"] for offered in table.legal()]


def playing(contract, *hands):
    """Seat 0 must hold `2D`."""
    table = given("king", *hands, options={"penalties_first": False})
    table.say("choose_contract", contract=contract)
    return table


def test_the_holder_of_the_two_of_diamonds_declares_first_and_leads():
    table = given("king", "", "2D")
    assert (table.to_act, contracts(table)) == ([1], PENALTIES)
    table.say("choose_contract", contract="men")
    assert table.to_act == [1]


@pytest.mark.parametrize("penalties_first", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_each_seat_in_turn_chooses_three_penalties_and_two_trumps(seed, penalties_first):
    table, luck = shuffled("king", penalties_first=penalties_first), random.Random(seed)
    while not table.game.ended:
        if len(table.game.sheet) < 4:
            assert ("trumps" in contracts(table)) is not penalties_first
        table.say("choose_contract", contract=luck.choice(contracts(table)))
        table.play_on(lambda game: game.deal.phase == "play").claim(0, 13)
    sheet, first = table.game.sheet, table.game.sheet[0].declarer
    assert [row.declarer for row in sheet] == [(first + n) % 4 for n in range(20)]
    assert Counter(row.contract for row in sheet) == dict.fromkeys(PENALTIES, 2) | {"trumps": 8}
    trumps = Counter(row.declarer for row in sheet if row.contract == "trumps")
    assert (trumps, sum(table.scores)) == (dict.fromkeys(range(4), 2), 0)


@pytest.mark.parametrize(
    ("contract", "total", "tricks"),
    [
        ("tricks", -650, 13),
        ("hearts", -390, 13),
        ("men", -480, 4),
        ("queens", -400, 3),
        ("king_of_hearts", -320, 1),
        ("last_two", -360, 13),
    ],
)
def test_what_a_penalty_costs_in_all_and_when_its_deal_ends(contract, total, tricks):
    table = playing(contract, DIAMONDS).finish_deal()
    assert (table.points, len(table.facts(TrickWon))) == ([total, 0, 0, 0], tricks)


@pytest.mark.parametrize(
    ("contract", "points"),
    [("tricks", [-250, -150, -150, -100]), ("last_two", [0, 0, 0, -360])],
)
def test_tricks_cost_50_each_and_the_last_two_180(contract, points):
    table = won_by("king", "0000011122233")
    table.say("choose_contract", contract=contract)
    assert table.play_as_listed().points == points


@pytest.mark.parametrize(
    ("contract", "trick", "cost"),
    [
        ("hearts", "AD 3D 4D 2H", -30),
        ("men", "AD KD JD 3D", -120),
        ("queens", "AD QD 3D 4D", -100),
    ],
)
def test_what_one_penalty_card_costs(contract, trick, cost):
    first, second, third, last = trick.split()
    table = playing(contract, f"{first} 2D", second, third, f"{last} AKQJT9876543C").play(trick)
    assert table.game.rules.score(table.game) == [cost, 0, 0, 0]


def test_in_trumps_the_declarer_calls_and_leads_and_a_trick_is_worth_50():
    table = playing("trumps", DIAMONDS)
    assert table.to_act == [0]
    table.say("call_trump", suit="C")
    assert table.turn == 0
    assert table.finish_deal().points == [0, 0, 0, 650]


@pytest.mark.parametrize(
    ("contract", "trick", "hand", "lawful"),
    [
        ("queens", "5D KD", "Q3D", "QD"),
        ("queens", "5D 9D", "Q3D", "Q3D"),
        ("queens", "5D", "3D QS", "3D"),
        ("queens", "5C", "QS QH", "QS QH"),
        ("men", "4C QC", "KJ2C", "KJC"),
        ("men", "4C 9C", "KJ2C", "KJ2C"),
        ("king_of_hearts", "4C", "K4H 8S", "KH"),
        ("hearts", "4C", "K4H 8S", "K4H"),
        ("tricks", "4C", "AKQJT98765432H", "AKQJT98765432H"),
        ("trumps", "AH 9S", "Q3S 7D", "Q3S"),
        ("trumps", "AH", "2H QS", "2H"),
    ],
)
def test_what_must_be_played(contract, trick, hand, lawful):
    table = facing("king", trick, hand, contract=contract, penalties_first=False)
    assert table.legal_cards() == cards(lawful)


@pytest.mark.parametrize("contract", ["hearts", "king_of_hearts"])
def test_no_heart_is_led_before_one_has_been_played(contract):
    table = playing(contract, "AK2D KH 3H", "3D", "4D", "AQJT9876542H 32C")
    assert "3H" not in table.legal_cards()
    assert table.refusal(0, "play", card="3H").code == "illegal_action"
    assert "3H" in table.play("AD 3D 4D 2H").legal_cards()


def test_a_heart_is_led_from_a_hand_of_hearts():
    table = given("king", DIAMONDS, HEARTS, deals=2)
    table.say("choose_contract", contract="tricks")
    table.claim(0, 13).say("choose_contract", contract="hearts")
    assert table.legal_cards() == cards(HEARTS)


def test_hearts_are_led_freely_in_other_contracts():
    assert "3H" in playing("queens", "2D 3H").legal_cards()
