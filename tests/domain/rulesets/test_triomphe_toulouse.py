"""The Triomphe of Toulouse: partners side by side, with open hands and signals."""

from tests.domain.deals import first_deal, pack, shuffled, won_by
from tests.domain.table import cards, given, kinds

KEY = "triomphe-toulouse"
HANDS = ("KQJATH", "KQJATD", "KQJATC", "KQJT9S")


def test_nobody_robs():
    assert given(KEY, *HANDS, stock="AS").phase == "play"


def test_the_short_pack_stops_at_the_seven():
    assert first_deal(KEY, pack=32) == (pack("KQJAT987"), [5] * 4)


def test_seats_0_and_1_play_against_2_and_3():
    assert won_by(KEY, "01023").play_as_listed().points == [1, 1, 0, 0]
    assert won_by(KEY, "23232").play_as_listed().points == [0, 0, 2, 2]


def test_the_dealer_chooses_the_next_from_the_other_side():
    table = shuffled(KEY, first_dealer=0).claim(0, 3)
    assert [offered["seat"] for offered in table.legal(0)] == [2, 3]


def test_partners_see_each_others_hands_and_nobody_else_does():
    table = given(KEY, *HANDS, stock="2S")
    assert [seat.shown for seat in table.view(0).seats] == [[], cards(HANDS[1]), [], []]
    assert [seat.shown for seat in table.view(3).seats] == [[], [], cards(HANDS[2]), []]
    assert [seat.shown for seat in table.view().seats] == [[]] * 4


def test_only_the_partner_of_the_seat_to_play_may_signal_and_only_its_cards():
    table = given(KEY, *HANDS, stock="2S")
    assert ["signal" in kinds(table.may(seat)) for seat in range(4)] == [False, True, False, False]
    assert [a["card"] for a in table.may(1) if a["type"] == "signal"] == cards(HANDS[0])


def test_a_signal_is_given_once_a_turn_binds_nobody_and_stays_within_its_side():
    table = given(KEY, *HANDS, stock="2S")
    decision = table.game.decision
    table.act(1, "signal", card="QH")
    told = [table.view(seat).deal.signal.card for seat in (0, 1, 2, 3, None)]
    assert told == ["QH", "QH", None, None, None]
    assert ("signal" in kinds(table.may(1)), table.game.decision) == (False, decision)
    assert "signal" in kinds(table.play("KH").may(0))
