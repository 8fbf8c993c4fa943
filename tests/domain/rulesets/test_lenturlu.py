"""Lenturlu: La Bête with Pamphile, and a bonus for a flush."""

import pytest

from domain.events.deal import CardsShown
from tests.domain.deals import facing, first_deal, pack, won_by
from tests.domain.table import cards, given

PLAIN = ("KQJAS 2H", "KQJAH 2D", "KQJAD 2C")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_five_cards_each_from_52(players):
    assert first_deal("lenturlu", players=players) == (pack("KQJAT98765432"), [5] * players)


@pytest.mark.parametrize(
    ("winners", "options", "points"),
    [("00011", {}, 4), ("00112", {}, -4), ("00112", {"first_to_two": True}, 4)],
)
def test_the_man_plays_for_the_pool_with_no_contre(winners, options, points):
    table = won_by("lenturlu", winners, **options).says("declare")
    assert table.phase == "play"
    assert table.play_as_listed().points == [points, 0, 0, 0]


@pytest.mark.parametrize(
    ("trick", "hand", "lawful"),
    [
        ("9H", "K7H", "K7H"),
        ("9S", "JC", "JC"),
        ("9C", "J2C", "2C"),
        ("JC", "3S KC", "3S"),
        ("9H KS", "QS JC", "JC"),
    ],
)
def test_the_duty_is_to_ruff_and_pamphile_is_the_top_trump_and_no_club(trick, hand, lawful):
    assert facing("lenturlu", trick, hand).legal_cards() == cards(lawful)


def test_a_turned_pamphile_makes_clubs_trumps():
    assert given("lenturlu", stock="JC").view().deal.trump == "C"


@pytest.mark.parametrize(
    ("hand", "options", "bonus"),
    [
        ("76543C", {}, 2),
        ("7654H JC", {}, 2),
        ("76543C", {"flush_bonus": 7}, 7),
        ("7654C 3H", {}, 0),
    ],
)
def test_each_other_seat_pays_the_holder_of_a_lenturlu_when_the_deal_is_scored(
    hand, options, bonus
):
    table = given("lenturlu", *PLAIN, hand, options=options, stock="2S").says("declare")
    assert table.view().seats[3].shown == []
    assert table.claim(0, 5).points == [4 - bonus, -bonus, -bonus, 3 * bonus]
    assert [(shown.seat, list(shown.cards)) for shown in table.facts(CardsShown)] == (
        [(3, cards(hand))] if bonus else []
    )


def test_a_lenturlu_is_neither_shown_nor_paid_in_a_deal_passed_out():
    table = given("lenturlu", *PLAIN, "76543C", stock="2S").says("pass " * 4)
    assert (table.points, table.facts(CardsShown)) == ([0] * 4, [])
