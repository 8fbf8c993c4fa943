"""Rulings change the official result, and never the table's."""

import pytest

from domain.events.base import Actor
from domain.events.director import AdjustScore, GivePenalty, OrderRedeal, VoidGame
from domain.game.commands import Forfeit, Look, MakeRuling, OpenDispute, Substitute, WithdrawDispute
from domain.state.results import Result, official_result, official_sheet, table_result
from tests.domain.table import DIRECTOR, Table, creation, given, player

AT_THE_TABLE = Result((13, 0, 13, 0), (1, 2, 1, 2))


def finished():
    """Seat 0 holds all the trumps."""
    return given("trumps", trump="S").finish_deal()


def ruling(remedy=None, **about):
    return MakeRuling(0, DIRECTOR, "upheld", "digest", remedy=remedy, **about)


@pytest.mark.parametrize(
    ("remedy", "official"),
    [
        (None, AT_THE_TABLE),
        (AdjustScore(1, (6, 7, 6, 7)), Result((6, 7, 6, 7), (2, 1, 2, 1))),
        (GivePenalty(2, 13), Result((0, 0, 0, 0), (1, 1, 1, 1))),
        (VoidGame(), None),
    ],
)
def test_a_ruling_sets_the_official_result_until_it_is_superseded(remedy, official):
    table = finished()
    first = table.must(ruling(remedy))[0].seq
    assert (table_result(table.game), official_result(table.game)) == (AT_THE_TABLE, official)
    assert official is None or official_sheet(table.game)[0].points == official.scores
    table.must(ruling(supersedes=first))
    assert official_result(table.game) == AT_THE_TABLE
    assert table.attempt(ruling(supersedes=first)).code == "illegal_action"


@pytest.mark.parametrize(
    ("remedy", "code"),
    [
        (AdjustScore(2, (6, 7, 6, 7)), "invalid_request"),
        (AdjustScore(1, (6, 7, 5, 7)), "invalid_request"),
        (AdjustScore(1, (6, 7)), "invalid_request"),
        (GivePenalty(4, 1), "invalid_request"),
        (OrderRedeal(), "game_over"),
    ],
)
def test_a_remedy_must_fit_the_game(remedy, code):
    assert finished().attempt(ruling(remedy)).code == code


def test_a_redeal_gives_the_same_dealer_new_cards_and_takes_no_second_ante():
    table = Table(creation("mouche"))
    before = table.game
    table.must(ruling(OrderRedeal()))
    dealt = table.game.deal.dealt
    assert (dealt.number, dealt.board, dealt.dealer) == (2, 1, before.deal.dealer)
    assert table.game.deal.hands != before.deal.hands
    assert table.game.scores == before.scores


def test_a_kingdom_is_still_played_whole_after_a_redeal():
    table = Table(creation("trix", {"kingdoms": 1})).finish_deal()
    table.must(ruling(OrderRedeal()))
    table.play_on(lambda game: False)
    assert len({row.contract for row in table.game.sheet}) == 5


def test_voiding_a_game_in_play_ends_it():
    table = Table(creation("trumps"))
    table.must(ruling(VoidGame()))
    assert (table.game.status, table.game.ended.reason) == ("aborted", "voided")


def test_a_dispute_is_withdrawn_by_its_author_only_and_then_cannot_be_ruled_on():
    table = finished()
    opened = table.must(OpenDispute(0, player(1), 5, "digest"))[0].seq
    assert table.attempt(WithdrawDispute(0, player(3), opened)).code == "forbidden"
    table.must(WithdrawDispute(0, player(1), opened))
    assert table.attempt(ruling(dispute=opened)).code == "illegal_action"


def test_nobody_both_plays_and_directs():
    table = Table(creation("trumps"))
    table.must(Look(0, Actor("director", "onlooker")))
    assert table.attempt(Substitute(0, DIRECTOR, 0, "onlooker")).code == "forbidden"
    table.must(Substitute(0, DIRECTOR, 0, "newcomer"))
    for former_or_present in ("p0", "newcomer"):
        assert table.attempt(Look(0, Actor("director", former_or_present))).code == "forbidden"
    assert not table.game.rated


def test_a_forfeit_places_those_sides_last_whatever_the_score():
    table = Table(creation("trix")).finish_deal()
    leader = table.game.scores.index(max(table.game.scores))
    table.must(Forfeit(0, DIRECTOR, (leader,)))
    assert official_result(table.game).places[leader] == 4


def test_after_a_forfeit_a_penalty_goes_to_the_last_deal_that_was_scored():
    table = given("trumps", trump="S", options={"hands": 2}, deals=2).finish_deal()
    table.must(Forfeit(0, DIRECTOR, (1,)))
    table.must(ruling(GivePenalty(0, 3)))
    assert [row.points for row in official_sheet(table.game)] == [(10, 0, 10, 0)]
