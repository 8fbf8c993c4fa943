"""Trix Complex: the layout, and all four penalties at once."""

import pytest

from domain.events.deal import TrickWon
from tests.domain.deals import HEARTS, facing
from tests.domain.table import given

KEY = "trix-complex"


def test_a_kingdom_has_two_contracts_and_a_game_eight_deals():
    table = given(KEY, "7H")
    assert {offered["contract"] for offered in table.legal()} == {"complex", "trix"}
    sheet = table.play_on(lambda game: False).game.sheet
    assert [row.declarer for row in sheet] == [0, 0, 1, 1, 2, 2, 3, 3]


def test_complex_counts_every_penalty_over_thirteen_tricks():
    table = given(KEY, HEARTS, options={"doubling": False})
    table.say("choose_contract", contract="complex")
    assert table.play_as_listed().points == [-500, 0, 0, 0]
    assert len(table.facts(TrickWon)) == 13


@pytest.mark.parametrize(
    ("third", "doubled", "points"),
    [
        ("2H", [], [-50, 0, 0, 0]),
        ("2H", ["QD"], [-75, 25, 0, 0]),
        ("KH", ["QD", "KH"], [-225, 25, 75, 0]),
    ],
)
def test_a_trick_with_the_queen_of_diamonds(third, doubled, points):
    hands = ("AC 7H", "AKQJT9876543D 2S", "AKQJT9865432H 3S", "2C")
    table = given(KEY, *hands)
    table.say("choose_contract", contract="complex")
    for seat in range(4):
        table.say("double", cards=[card for card in doubled if card in table.view(seat).hand])
    assert table.play(f"AC QD {third} 2C").game.rules.score(table.game) == points


def test_the_house_rules_about_the_king_apply_in_complex():
    void = facing(KEY, "3C", "KH", contract="complex", forced_king_discard=True)
    assert void.legal_cards() == ["KH"]
    assert "7H" not in facing(KEY, "", "7H", contract="complex", no_heart_lead=True).legal_cards()
