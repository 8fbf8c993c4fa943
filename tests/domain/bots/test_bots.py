"""House bots choose from `legal`, and club bots as a sensible person would."""

import pytest

from domain.actions import AcceptClaim, Bid, Double, Drop, PlayCard, RejectClaim, Stay
from domain.bots import choose, choose_for_clock
from domain.rules.turn import to_act
from domain.view.game_view import view
from domain.view.redaction import seated
from tests.domain.random_games import every_variant, random_game
from tests.domain.table import Table, creation, given

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def club(table, seat=None):
    return choose("club", table.view(table.turn if seat is None else seat), 0)


@every_variant
def test_every_bot_chooses_a_legal_action_wherever_it_is_asked(case):
    moves = random_game(case)[1]
    for luck, move in enumerate(moves[:: len(moves) // 60 + 1]):
        seat = to_act(move.before)[-1]
        seen = view(move.before, seated(seat), seat)
        assert {choose("club", seen, luck), choose("random", seen, luck)} <= set(seen.legal)


@pytest.mark.parametrize("level", ["club", "random"])
def test_a_claim_of_all_thirteen_at_the_first_lead_beats_no_bot(level):
    table = Table(creation("trumps", {"first_dealer": 3}))
    table.act(0, "claim", tricks=13)
    assert {choose(level, table.view(1), luck) for luck in range(8)} == {RejectClaim()}


def test_a_club_bot_accepts_a_claim_that_cannot_fail_but_the_clock_never_does():
    table = given("trumps", SPADES, trump="S")
    table.act(0, "claim", tricks=13)
    assert club(table, 1) == AcceptClaim()
    assert choose_for_clock(table.view(1)) == RejectClaim()


def test_top_cards_are_no_sure_claim_while_another_seat_is_on_lead():
    table = given("trumps", SPADES, trump="none", dealer=0)
    table.act(0, "claim", tricks=13)
    assert club(table, 1) == RejectClaim()


def test_a_club_bot_accepts_a_concession():
    table = given("trumps", trump="H")
    table.act(0, "claim", tricks=0)
    assert club(table, 1) == AcceptClaim()


def test_a_club_bot_does_not_trump_its_partners_winner_but_trumps_an_opponents():
    void_in_clubs = "AS KS 4S 3S 2S 9H 8H 7H 6H 5H 4D 3D 2D"
    for led, second, suits in (("9C", "2C", "HD"), ("2C", "9C", "S")):
        table = given("trumps", led, second, void_in_clubs, trump="S").play(f"{led} {second}")
        assert club(table).card[1] in suits


def test_a_club_bot_gives_a_queen_away_and_ducks_under_one():
    table = given("trix", "7H AC", "QC 2C", "KC JC 3C", options={"doubling": False})
    table.say("choose_contract", contract="queens")
    assert club(table.play("AC")) == PlayCard("QC")
    table = given("trix", "7H 4C", "QC", "KC JC 3C", options={"doubling": False})
    table.say("choose_contract", contract="queens")
    assert club(table.play("4C QC")) == PlayCard("JC")


@pytest.mark.parametrize(
    ("hand", "doubled"),
    [
        ("KH 7H 4H 3H 2H 9C 8C 7C 6C 5C 4C 3C 2C", ("KH",)),
        ("KH 7H 4D 3D 2D 9C 8C 7C 6C 5C 4C 3C 2C", ()),
    ],
)
def test_a_club_bot_doubles_only_a_guarded_king(hand, doubled):
    table = given("trix", hand)
    table.say("choose_contract", contract="king_of_hearts")
    assert club(table) == Double(doubled)


def test_a_club_bot_picks_the_layout_with_jacks_and_holds_back_one_that_only_helps_others():
    table = given("trix", "JS JH QH TH 9H 8H 7H JD QD TD JC QC TC")
    assert club(table).contract == "trix"
    table.say("choose_contract", contract="trix")
    assert club(table) != PlayCard("JS")


def test_a_club_bot_bids_by_the_strength_of_its_hand():
    weak = "5H 4H 3H 2H 5D 4D 3D 2D 6C 5C 4C 3C 2C"
    assert club(given("trumps-bid", SPADES, trump="S")).tricks >= 9
    assert club(given("trumps-bid", weak, trump="S")) == Bid(0)


def test_a_club_bot_drops_a_hopeless_hand_and_keeps_its_trumps():
    assert club(given("bourre", "7H 8H 7D 8D 7C", stock="9S")) == Drop()
    assert club(given("bourre", "KS QS JS 8D 7C", stock="9S")) == Stay(("8D", "7C"))
