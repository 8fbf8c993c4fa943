import pytest

from domain.cards.deck import DECK
from domain.events.game import SetDeal
from domain.game.aggregate import decide
from domain.rules.turn import legal
from tests.domain.table import Table, action, creation, listed

DEMAND, PASS = action("demand_redeal"), action("pass")


def dealt(cards, contract, ruleset="trix"):
    """Seat 2 is king. Seat 0 holds `cards`, and no other heart, two or three."""
    own = listed(cards)
    own += [card for card in DECK if card[1] != "H" and card[0] not in "23"][: 13 - len(own)]
    rest = [card for card in DECK if card not in own]
    hands = (tuple(own), *(tuple(rest[start::3]) for start in range(3)))
    table = Table(creation(ruleset, {"redeal_by_right": True}, deals=(SetDeal(hands, declarer=2),)))
    table.say("choose_contract", contract=contract)
    return table


@pytest.mark.parametrize(
    ("cards", "contract", "entitled"),
    [
        ("2S 2H 2D 2C", "trix", True),
        ("2S 2H 2D 3C", "trix", True),
        ("32S 2H 2D", "trix", False),
        ("KH", "trix", False),
        ("KH", "king_of_hearts", True),
        ("AKH", "king_of_hearts", True),
        ("K5H", "king_of_hearts", False),
        ("AH", "king_of_hearts", False),
    ],
)
def test_every_seat_from_the_king_on_is_asked_and_only_these_hands_may_demand(
    cards, contract, entitled
):
    table = dealt(cards, contract)
    assert (table.phase, table.turn) == ("demand_redeal", 2)
    table.says("pass pass")
    assert legal(table.game, 0) == [DEMAND] * entitled + [PASS]
    table.says("pass pass")
    assert table.phase == ("layout" if contract == "trix" else "double")


def test_other_contracts_give_no_right():
    assert dealt("KH", "queens").phase == "double"
    assert dealt("KH", "complex", "trix-complex").phase == "double"


def test_the_hand_is_shown_and_the_same_king_chooses_afresh():
    table = dealt("KH", "king_of_hearts").says("pass pass")
    shown = table.say("demand_redeal")[1].data
    assert (shown.seat, len(shown.cards)) == (0, 13)
    assert "7H" not in table.game.deal.dealt.hands[2], "or this would prove nothing"
    assert (table.phase, table.turn, table.game.sheet) == ("choose_contract", 2, ())
    assert len(legal(table.game, 2)) == 5


def test_the_first_version_has_no_such_option():
    command = creation("trix", {"redeal_by_right": True}, rules_version=1)
    assert "has no option" in decide(None, command).detail
