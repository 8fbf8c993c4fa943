"""Trix: kingdoms, five contracts, doubling and the house rules."""

import pytest

from domain.cards.deck import mask_of
from domain.events.deal import CardsShown, TrickWon
from domain.rules.phases.layout import layable
from tests.domain.deals import CLUBS, DIAMONDS, HEARTS, SPADES, facing, shuffled
from tests.domain.table import cards, given, kinds

CONTRACTS = ["king_of_hearts", "queens", "diamonds", "tricks", "trix"]


def playing(contract, *hands, **options):
    """Seat 0 must hold `7H`."""
    table = given("trix", *hands, options=options)
    table.say("choose_contract", contract=contract)
    return table


def contracts(table):
    return [offered["contract"] for offered in table.legal()]


def test_whoever_holds_the_seven_of_hearts_is_king_and_chooses_and_leads():
    table = given("trix", "", "", "7H")
    assert (table.to_act, contracts(table)) == ([2], CONTRACTS)
    table.say("choose_contract", contract="tricks")
    assert (table.to_act, table.view().deal.trump) == ([2], None)


def test_a_contract_is_played_once_in_a_kingdom():
    table = playing("diamonds", "7H").finish_deal()
    assert (table.turn, contracts(table)) == (0, ["king_of_hearts", "queens", "tricks", "trix"])
    assert table.refusal(0, "choose_contract", contract="diamonds").code == "illegal_action"


@pytest.mark.parametrize("kingdoms", [4, 2, 1])
def test_the_next_seat_is_king_when_the_contracts_are_used_up(kingdoms):
    table = given("trix", "", "", "", "7H", options={"kingdoms": kingdoms})
    sheet = table.play_on(lambda game: False).game.sheet
    assert [row.declarer for row in sheet] == [k for k in (3, 0, 1, 2)[:kingdoms] for _ in range(5)]
    assert [sum(row.points) for row in sheet] == [-75, -100, -130, -195, 500] * kingdoms


@pytest.mark.parametrize(
    ("contract", "points", "tricks"),
    [("king_of_hearts", -75, 2), ("queens", -100, 3), ("diamonds", -130, 13), ("tricks", -195, 13)],
)
def test_a_penalty_deal_ends_with_the_trick_that_holds_the_last_penalty(contract, points, tricks):
    table = playing(contract, HEARTS, doubling=False).play_as_listed()
    assert (table.points, len(table.facts(TrickWon))) == ([points, 0, 0, 0], tricks)


def test_diamonds_ends_as_soon_as_all_are_taken():
    hands = ("AT62D 7H", "K95D", "Q84D", "J73D AKQJT98765C")
    table = playing("diamonds", *hands).play("AD KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D")
    table.finish_deal()
    assert (table.points, len(table.facts(TrickWon))) == ([-130, 0, 0, 0], 4)


def test_a_queen_costs_whoever_takes_it_25():
    hands = ("7H 5H 3C", "KH 9C", "2H AC", "QS QH AKJT9876543S")
    table = playing("queens", *hands, doubling=False).play("3C 9C AC QS")
    assert table.game.rules.score(table.game) == [0, 0, -25, 0]
    assert table.play("2H QH 5H KH").game.rules.score(table.game) == [0, -25, -25, 0]
    assert table.claim(0, 11).points == [-50, -25, -25, 0]


def test_the_layout_starts_from_jacks_and_grows_at_both_ends_of_a_row():
    table = playing("trix", "7H JS AKS 9S JD", "QTS JH JC", "", "")
    assert table.legal_cards() == cards("JS JD")
    assert table.refusal(0, "play", card="KS").code == "illegal_action"
    assert table.play("JS").legal_cards() == cards("QTS JH JC")
    assert table.play("QS").says("pass pass").legal_cards() == cards("KS JD")
    assert table.view().deal.rows == [["QS", "JS"], [], [], []]


def test_a_row_does_not_run_on_into_another_suit():
    assert layable(mask_of(cards(HEARTS))) == mask_of(cards("JS JD JC"))


def test_a_seat_passes_only_when_it_can_lay_nothing():
    table = playing("trix", "7H JS JH JD JC", "AKQH AKQD AKQC 5432S")
    assert table.refusal(0, "pass").code == "illegal_action"
    assert table.play("JS").legal() == [{"type": "pass"}]


def test_the_layout_pays_in_order_of_going_out_and_ends_with_the_third():
    table = given("trix", SPADES, DIAMONDS, HEARTS, CLUBS)
    table.say("choose_contract", contract="trix")
    table.play_on(lambda game: len(game.deal.out) == 2)
    assert table.turn == 0
    assert table.play(table.legal_cards()[0]).points == [100, 50, 200, 150]


def test_a_seat_that_is_out_is_skipped():
    # Seat 1 holds back the jack of spades, for which seats 2 and 3 are both waiting.
    table = playing("trix", HEARTS, "JS AKQJT9876543D", "AKQ65432S 5432C 2D", "T987S AKQJT9876C")
    while not table.game.deal.out:
        table.must(table.command(table.turn, table.view(table.turn).legal[-1]))
    assert (table.play("JS QS TS").game.deal.out, table.turn) == ((0, 1), 2)


def test_every_seat_from_the_king_is_asked_to_double_any_of_its_own_penalty_cards():
    table = playing("queens", "7H QS QD KH", "QH", "", "QC")
    assert [a["cards"] for a in table.legal()] == [(), ("QS",), ("QD",), ("QS", "QD")]
    table.say("double", cards=["QD", "QS"])
    assert table.says("double").legal(2) == [{"type": "double", "cards": ()}]
    assert table.view(3).seats[0].shown == cards("QS QD")
    assert table.view(3).seats[1].shown == []
    assert (table.says("double double").turn, kinds(table.legal())) == (0, ["play"])


@pytest.mark.parametrize(
    ("contract", "options"),
    [("diamonds", {}), ("tricks", {}), ("trix", {}), ("queens", {"doubling": False})],
)
def test_nobody_is_asked_to_double_in(contract, options):
    assert kinds(playing(contract, HEARTS, **options).legal()) == ["play"]


def test_a_doubled_card_costs_its_taker_twice_and_pays_its_doubler_once():
    table = playing("king_of_hearts", "A7H", "KH", "2H", "3H").says("double")
    table.say("double", cards=["KH"])
    assert table.says("double double").play("AH KH 2H 3H").points == [-150, 75, 0, 0]


@pytest.mark.parametrize(
    ("self_capture", "doubler", "trick", "points"),
    [
        ("net", 1, "7H KH 2H 3H", [0, -75, 0, 0]),
        ("leader", 1, "7H KH 2H 3H", [75, -150, 0, 0]),
        ("leader", 0, "KH 4H 2H 3H", [-75, 0, 0, 0]),
        ("leader", 1, "7H KH AH 3H", [0, 75, -150, 0]),
    ],
)
def test_who_gains_when_doublers_take_their_own_card(self_capture, doubler, trick, points):
    first, *others = trick.split()
    hands = (" ".join({first, "7H"}), *others)
    table = playing("king_of_hearts", *hands, self_capture=self_capture)
    for seat in range(4):
        table.say("double", cards=["KH"] * (seat == doubler))
    assert table.play(trick).points == points


def test_partners_add_their_scores():
    assert playing("trix", HEARTS, partners=True).finish_deal().points == [300, 200, 300, 200]


@pytest.mark.parametrize(
    ("contract", "forced", "choices"),
    [("king_of_hearts", True, 1), ("king_of_hearts", False, 13), ("queens", True, 13)],
)
def test_a_void_seat_can_be_made_to_discard_the_king_where_it_counts(contract, forced, choices):
    table = facing("trix", "3C", "KH", contract=contract, forced_king_discard=forced)
    assert ("KH" in table.legal_cards(), len(table.legal_cards())) == (True, choices)


def test_following_suit_comes_before_discarding_the_king():
    table = facing("trix", "3C", "KH 4C", contract="king_of_hearts", forced_king_discard=True)
    assert table.legal_cards() == ["4C"]


@pytest.mark.parametrize(
    ("contract", "barred", "hand", "may_lead"),
    [
        ("king_of_hearts", True, "7H 2C", False),
        ("king_of_hearts", True, HEARTS, True),
        ("king_of_hearts", False, "7H 2C", True),
        ("tricks", True, "7H 2C", True),
    ],
)
def test_leading_hearts_can_be_barred_where_the_king_counts(contract, barred, hand, may_lead):
    table = playing(contract, hand, doubling=False, no_heart_lead=barred)
    assert ("7H" in table.legal_cards()) is may_lead


@pytest.mark.parametrize("show_twos", [True, False])
def test_the_twos_can_be_shown_once_each_seat_has_had_a_turn(show_twos):
    table = playing("trix", HEARTS, show_twos=show_twos).play("JH JS JD")
    assert not table.facts(CardsShown)
    shown = [seat.shown for seat in table.play("JC").view().seats]
    assert shown == ([["2H"], ["2S"], ["2D"], ["2C"]] if show_twos else [[]] * 4)


def test_the_highest_total_wins():
    table = shuffled("trix", kingdoms=1).play_on(lambda game: False)
    assert table.places.index(1) == table.scores.index(max(table.scores))
