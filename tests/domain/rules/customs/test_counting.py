"""Triunfo at a table: a trick scores only if its winner counts it."""

from tests.domain.deals import won_by
from tests.domain.table import given, kinds

OPTIONS = {"enforcement": "table", "draw_partners": False}
ALL_ACCEPT = "accept_score " * 4


def triunfo():
    """Each of the first three tricks holds 6 points, and no other holds any."""
    return won_by("triunfo", "012000000", **OPTIONS)


def with_a_king_in_the_last_trick():
    hands = ("98765432S KS", "98765432H AH", "98765432D AD", "98765432C AC")
    return given("triunfo", *hands, options=OPTIONS, stock="AS").says("pass")


def test_nobody_counts_in_a_strict_game():
    table = won_by("triunfo", "012000000", draw_partners=False).play_as_listed(1)
    assert "count" not in kinds(table.legal())


def test_the_winner_may_count_once_before_playing_on():
    table = triunfo().play_as_listed(1)
    assert "count" in kinds(table.legal(0))
    assert table.refusal(2, "count").code == "not_your_turn"
    assert (table.says("count").to_act, "count" in kinds(table.legal())) == ([0], False)


def test_a_trick_that_was_not_counted_scores_for_nobody():
    table = triunfo().play_as_listed(2).says("count").play_as_listed()
    assert table.says(ALL_ACCEPT).points == [0, 12, 0, 12]


def test_the_last_trick_is_counted_before_the_score_is_accepted():
    table = with_a_king_in_the_last_trick().play_as_listed()
    assert kinds(table.legal(0)) == ["accept_score", "count"]
    assert table.says(f"count {ALL_ACCEPT}").points == [6, 0, 6, 0]
    assert with_a_king_in_the_last_trick().play_as_listed().says(ALL_ACCEPT).points == [0] * 4


def test_a_revoke_proven_later_does_not_bring_an_uncounted_trick_back():
    hands = ("9876543S 2H KS", "9876543H AH 2S", "98765432D AD", "98765432C AC")
    table = given("triunfo", *hands, options=OPTIONS, stock="AS").says("pass")
    table.play_as_listed(7).play("2H 2S 2D 2C AH AD AC KS").act(0, "accept_score")
    table.act(2, "claim_revoke", seat=1, trick=1, remedy="penalty")
    assert table.points == [0] * 4


def test_claimed_tricks_need_no_counting():
    assert triunfo().play_as_listed(1).claim(1, 8).says(ALL_ACCEPT).points == [0, 24, 0, 24]


def test_a_concession_does_not_rob_a_winner_of_the_chance_to_count():
    table = triunfo().play_as_listed(1)
    table.act(1, "concede")
    assert table.points == [36, 0, 36, 0]
