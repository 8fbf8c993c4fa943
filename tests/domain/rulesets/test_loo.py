"""Loo: Pam, leading trumps, flushes, and being looed."""

import pytest

from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import cards, given

THREE = {"players": 3}


def staying(*hands, **options):
    """Spades are trumps, and three seats have stayed."""
    return given("loo", *hands, options=THREE | options, stock="2S").says("stay " * 3)


@pytest.mark.parametrize("players", [3, 4, 5, 6, 7])
def test_five_cards_each_from_52_and_only_the_dealer_antes(players):
    assert first_deal("loo", players=players) == (pack("AKQJT98765432"), [5] * players)
    assert shuffled("loo", players=players, first_dealer=0).scores == [-5] + [0] * (players - 1)


@pytest.mark.parametrize(
    ("trick", "hand", "lawful"),
    [
        ("KH", "AQH", "AH"),
        ("AS", "KS JC", "JC"),
        ("9C", "J2C", "2C"),
        ("KH AS", "KS 5432D", "KS 5432D"),
    ],
)
def test_aces_are_high_pam_is_higher_and_nobody_undertrumps_by_duty(trick, hand, lawful):
    assert facing("loo", trick, hand).legal_cards() == cards(lawful)


def test_a_tricks_winner_must_lead_a_trump_if_holding_one():
    table = staying("AKH 3S JC 2D", "QJH 543D", "T9H 876D")
    assert len(table.legal_cards()) == 5
    assert table.play("AH QH TH").legal_cards() == cards("3S JC")
    assert table.refusal(0, "play", card="KH").code == "must_trump"


def test_only_a_lead_of_the_ace_of_trumps_is_offered_with_pam_be_civil():
    table = staying("AKS AH 32D", "QS JC 543H", "T9H 876D")
    assert [a for a in table.legal() if "civil" in a] == [
        {"type": "play", "card": "AS", "civil": True}
    ]
    assert {"type": "play", "card": "AS"} in table.legal()
    assert facing("loo", "KS", "AS").legal() == [{"type": "play", "card": "AS"}]


@pytest.mark.parametrize(
    ("civil", "hand", "lawful"),
    [(False, "QS JC 543H", "JC"), (True, "QS JC 543H", "QS"), (True, "JC 543H 4D", "JC")],
)
def test_civility_bars_pam_unless_it_is_its_holders_only_trump(civil, hand, lawful):
    table = staying("AKS AH 32D", hand, "T9H 876D")
    table.say("play", card="AS", civil=civil)
    assert table.legal_cards() == [lawful]


def test_civility_lasts_one_trick():
    table = staying("AKS AH 32D", "Q3S JC 54H", "T9H 876D")
    table.say("play", card="AS", civil=True)
    assert table.play("3S 6D KS").legal_cards() == ["JC"]


@pytest.mark.parametrize(
    ("hands", "points"),
    [
        (("76543H", "AKS 432D", "QJS 432C"), [5, -5, -5]),
        (("76543H", "76543D", "QJS 432C"), [5, 0, -5]),
        (("76543H", "7654D JC", "QJS 432C"), [0, 5, -5]),
        (("7654H JC", "76543S", "AKH 432C"), [0, 5, -5]),
        (("76543H", "AKS 43D JC", "QJS 432C"), [5, 0, -5]),
    ],
)
def test_the_best_flush_loos_all_but_the_holders_of_pam_or_a_flush(hands, points):
    assert staying(*hands).points == points


@pytest.mark.parametrize(
    ("options", "forfeit"),
    [({}, 5), ({"unlimited": True}, 30), ({"unlimited": True, "limit": 20}, 20)],
)
def test_a_pool_of_30_pays_6_a_trick_and_an_unlimited_loo_costs_30(options, forfeit):
    # Five seats are looed in the first deal, and then the dealer antes.
    table = won_by("loo", "00000", deals=2, players=6, **options).says("stay " * 6).play_as_listed()
    assert table.view().pool == 30
    table.says("stay stay drop drop drop drop").play_as_listed()
    assert table.points == [5 * 6, -forfeit, 0, 0, 0, 0]
