"""Revokes at a table: they stand until claimed, and each game has its own remedy."""

import pytest

from domain.events.deal import CardPlayed
from domain.events.table import PlayRewound, RevokeClaimed
from tests.domain.deals import facing, won_by
from tests.domain.table import given, kinds

TABLE = {"enforcement": "table"}
ALL_ACCEPT = "accept_score " * 4


def revoked(winners="0000000111111", later=0, key="trumps", **options):
    """Seat 1 has revoked in the first trick, and `later` more tricks are complete."""
    table = revoking(winners, key, **options).play("QH JH")
    return table.play_on(lambda game: len(game.deal.tricks) > later)


def revoking(winners="0000000111111", key="trumps", **options):
    """Seat 1 has just played a diamond to a lead of hearts, which it holds."""
    table = won_by(key, winners, **TABLE, **options).play_on(lambda game: game.deal.phase == "play")
    first, second = table.game.deal.dealt.hands[:2]
    return table.play(f"{first[0]} {second[1]}")


def claim(table, seat, remedy="penalty", offender=1, trick=1):
    table.act(seat, "claim_revoke", seat=offender, trick=trick, remedy=remedy)
    return table.facts(RevokeClaimed)[-1].upheld


def remedies(table, seat=0, offender=1, trick=1):
    claims = [offered for offered in table.may(seat) if offered["type"] == "claim_revoke"]
    return [c["remedy"] for c in claims if (c["seat"], c["trick"]) == (offender, trick)]


def to_review(table):
    return table.play_on(lambda game: game.deal.phase == "review")


def test_any_held_card_is_accepted_but_only_the_lawful_ones_are_in_legal():
    table = given("trumps", "2H", "3H AKQJT9876543D", options=TABLE, trump="S").play("2H")
    assert table.legal_cards() == ["3H"]
    assert sum(offered["type"] == "play" for offered in table.may(1)) == 12
    assert table.refusal(1, "play", card="AS").code == "card_not_held"
    assert table.play("AD").to_act == [2]


def test_a_revoke_that_nobody_claims_costs_nothing():
    assert revoked().claim(0, 6).says(ALL_ACCEPT).points == [7, 6, 7, 6]


def test_the_claims_on_offer_do_not_tell_whether_there_was_a_revoke():
    honest = won_by("trumps", "0000000111111", **TABLE).play_as_listed(1)
    assert honest.may(2) == revoked().may(2)


def test_only_an_opponents_card_can_be_claimed():
    assert [bool(remedies(revoked(), seat)) for seat in range(4)] == [True, False, True, False]


def test_the_remedy_depends_on_when_the_revoke_comes_to_light():
    assert remedies(revoking()) == ["correction"]
    assert remedies(revoked()) == remedies(revoked(later=1)) == ["correction", "penalty"]
    assert remedies(revoked(later=2)) == remedies(to_review(revoked())) == ["penalty"]


def test_claimed_tricks_close_the_time_for_a_correction_too():
    assert remedies(revoked().claim(0, 6)) == ["penalty"]


def test_the_offender_corrects_a_revoke_only_before_its_trick_is_complete():
    table = revoking().play("QH")
    assert [seat for seat in range(4) if "correct_revoke" in kinds(table.may(seat))] == [1]
    assert "correct_revoke" not in kinds(table.play("JH").may(1))


@pytest.mark.parametrize(
    "correct",
    [lambda table: table.act(1, "correct_revoke"), lambda table: claim(table, 0, "correction")],
)
def test_a_correction_takes_back_that_card_and_those_after_it_at_no_cost(correct):
    table = revoking().play("QH")
    correct(table)
    seen = table.view()
    assert ([play.card for play in seen.deal.trick], seen.to_act) == (["AH"], (1,))
    assert [seat.cards for seat in seen.seats] == [12, 13, 13, 13]
    assert [seat.shown for seat in seen.seats] == [[], ["KD"], ["QH"], []]
    assert table.play_as_listed().says(ALL_ACCEPT).points == [7, 6, 7, 6]


def test_a_later_correction_rewinds_whole_tricks_with_a_new_event_and_edits_none():
    table = revoked(later=1)
    table.play(table.legal_cards()[0])
    before = list(table.log)
    assert claim(table, 2, "correction")
    assert table.log[: len(before)] == before
    assert (len(table.facts(CardPlayed)), len(table.facts(PlayRewound)[0].cards)) == (9, 8)
    assert (table.view().deal.tricks, table.to_act) == ([0] * 4, [1])


def test_a_correction_in_the_review_takes_play_up_again():
    table = won_by("trumps", "0000000111111", **TABLE).play_as_listed(11).play("6S 2H 4S 3S")
    assert claim(to_review(table).says("accept_score"), 1, "correction", offender=2, trick=12)
    assert (table.phase, table.to_act) == ("play", [2])
    assert table.play_as_listed().to_act == [0, 1, 2, 3]


def test_the_penalty_passes_two_tricks_when_the_deal_is_scored():
    table = revoked()
    assert claim(table, 2)
    assert (table.view().deal.tricks, table.scores, remedies(table)) == ([1, 0, 0, 0], [0] * 4, [])
    assert table.claim(0, 6).says(ALL_ACCEPT).points == [9, 4, 9, 4]


@pytest.mark.parametrize("won", [0, 1])
def test_no_more_tricks_pass_than_the_offenders_side_has(won):
    table = revoked()
    claim(table, 0)
    assert table.claim(3, won).says(ALL_ACCEPT).points == [13, 0, 13, 0]


def test_alone_the_two_tricks_go_to_the_claimant():
    table = revoked(key="trumps-individual")
    claim(table, 3)
    assert table.claim(1, 12).says(ALL_ACCEPT).points == [1, 10, 0, 2]


def test_bids_are_judged_after_the_two_tricks_have_passed():
    table = won_by("trumps-bid", "0000000111111", **TABLE)
    for tricks in (1, 12, 2, 0):
        table.say("bid", tricks=tricks)
    claim(table.play("AH KD QH JH"), 2)
    assert table.claim(1, 12).says(ALL_ACCEPT).points == [1, -12, 2, 0]


def test_after_one_unfounded_claim_that_side_has_no_more_in_the_deal():
    table = revoked(hands=2)
    assert not claim(table, 0, offender=3)
    assert (remedies(table, 0), remedies(table, 2)) == ([], [])
    assert remedies(table, 1, offender=2)
    table.claim(0, 12).says(ALL_ACCEPT)
    assert remedies(table.play_on(lambda game: game.deal.tricks), 0)


def test_the_review_asks_every_seat_in_any_order_before_the_deal_is_scored():
    table = revoked().claim(0, 6)
    assert (table.to_act, table.legal(2)) == ([0, 1, 2, 3], [{"type": "accept_score"}])
    assert table.view().deal.points == (7, 6, 7, 6)
    decision = table.game.decision
    for seat in (2, 3, 0):
        table.act(seat, "accept_score")
    assert (table.to_act, table.scores, table.game.decision) == ([1], [0] * 4, decision)


def test_a_claim_upheld_in_the_review_asks_everyone_again():
    table = revoked().claim(0, 6).says("accept_score " * 3)
    assert claim(table, 0)
    assert (table.to_act, table.view().deal.points) == ([0, 1, 2, 3], (9, 4, 9, 4))


def test_a_strict_game_has_no_review_and_no_claims_of_revokes():
    table = won_by("trumps", "0000000111111").play_as_listed(1)
    assert kinds(table.may(1)) == ["claim", "resign"]
    assert table.play_as_listed().places == [1, 2, 1, 2]


@pytest.mark.parametrize(
    ("key", "options", "places"),
    [
        ("triomphe", {"robbing": False}, [1, 2, 1, 2]),
        ("triomphe-toulouse", {}, [2, 2, 1, 1]),
        ("auvergne", {}, [1, 4, 1, 1]),
    ],
)
def test_a_proven_revoke_loses_the_game(key, options, places):
    table = revoking("00000", key, **options)
    assert (remedies(table, 2), "correct_revoke" in kinds(table.may(1))) == (["penalty"], False)
    assert claim(table, 2)
    assert (table.places, table.game.ended.reason) == (places, "revoke")


@pytest.mark.parametrize(
    ("key", "hand", "card"), [("french-ruff", "7S KD", "KD"), ("auvergne", "K7H", "7H")]
)
def test_failing_to_trump_or_to_head_is_a_revoke_too(key, hand, card):
    assert claim(facing(key, "9H", hand, **TABLE).play(card), 0)


@pytest.mark.parametrize(
    ("options", "fine"), [({}, 1), ({"revoke_points": 2}, 2), ({"penalties": False}, 0)]
)
def test_in_french_ruff_the_other_side_scores_for_a_revoke(options, fine):
    table = revoking("00000", "french-ruff", **options)
    assert claim(table, 0)
    assert table.claim(1, 3).says(ALL_ACCEPT).points == [fine, 1, fine, 1]


def test_in_triunfo_a_proven_revoke_concedes_the_deal():
    table = revoking("000000000", "triunfo", draw_partners=False)
    assert claim(table, 0)
    assert (table.points, table.view().counters) == ([36, 0, 36, 0], (1, -1, 1, -1))


def both_revoked():
    table = given("trumps", "AS", "2S 2H", "3S 3H", "4S", options=TABLE, trump="C")
    return table.play("AS 2H 3H 4S")


@pytest.mark.parametrize("claimants", [(0, 1), (1, 0)])
def test_a_penalty_is_paid_only_from_tricks_won_in_play(claimants):
    table = both_revoked()
    table.claim(0, 12)
    assert all(claim(table, seat, offender=seat + 1) for seat in claimants)
    table.says(ALL_ACCEPT)
    assert table.points == [11, 2, 11, 2]


def test_a_revoke_that_has_been_penalised_cannot_be_corrected_by_its_offender():
    table = both_revoked()
    assert claim(table, 0, "penalty", offender=1)
    assert claim(table, 3, "correction", offender=2)
    assert "correct_revoke" not in kinds(table.may(1))


@pytest.mark.parametrize("claimer", [None, 0, 1])
def test_in_triunfo_a_claim_of_the_rest_does_not_change_what_a_revoke_costs(claimer):
    options = TABLE | {"draw_partners": False}
    table = given("triunfo", "3H", "4H 3D", "5H", "6H", options=options, stock="2S")
    table.play("3H 3D 5H 6H")
    if claimer is not None:
        table.claim(claimer, 8)
    assert claim(table, 0)
    assert table.points == [44, 0, 44, 0]
