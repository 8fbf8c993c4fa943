"""A slip that is taken counts, and a corrected sheet is one that was written rightly at first."""

import random

import msgspec
import pytest

from domain.events.director import AdjustScore, AverageDeal, GivePenalty, SetResult, VoidGame
from domain.events.slips import Slip
from domain.game.commands import ConfirmSlip, MakeRuling, WriteSlip
from domain.rulesets import RULESETS
from domain.state.results import official_result, official_sheet
from domain.view.score_pad import score_pad, waiting_slip
from tests.domain.game.test_slips import OUT, TRICKS, Evening
from tests.domain.table import DIRECTOR, player

QUEENS = {"contract": "queens", "points": [-100, 0, 0, 0]}
DIAMONDS = {"contract": "diamonds", "points": [0, -130, 0, 0]}
WITH_A_TARGET = [key for key, one in RULESETS.items() if "target" in one.schema["properties"]]


def write(table, by, slip, **how):
    return table.send(WriteSlip(0, by, msgspec.convert(slip, Slip), **how))


def ruff_to_five(*deals, **how):
    table = Evening("french-ruff", {"players": 2, "target": 5})
    for points in deals:
        assert write(table, DIRECTOR, {"points": points}, **how) is None
    return table


def won_late_by_the_second_player(**how):
    return ruff_to_five([2, 0], [2, 0], [0, 1], [0, 2], [0, 5], **how)


@pytest.mark.parametrize(
    ("remedy", "slip", "reason"),
    [
        (SetResult((1, 6)), {"deal": 1, "points": [6, 0]}, "result_was_set"),
        (SetResult((1, 6)), {"scores": [6, 0]}, "result_was_set"),
        (VoidGame(), {"deal": 1, "points": [6, 0]}, "game_is_void"),
        (AdjustScore(1, (6, 1)), {"deal": 1, "points": [6, 0]}, "deal_was_ruled"),
    ],
)
def test_a_slip_that_a_ruling_would_override_is_refused_until_that_is_superseded(
    remedy, slip, reason
):
    table = ruff_to_five()
    table.write(player(0), points=[5, 0])
    table.send(ConfirmSlip(0, player(1)))
    table.write(player(0), **slip)
    table.rule(remedy)
    assert waiting_slip(table.game) is None
    assert table.send(ConfirmSlip(0, player(1))).reason == table.write(**slip).reason == reason
    table.must(MakeRuling(0, DIRECTOR, "dismissed", "00", supersedes=table.game.seq))
    assert table.write(**slip) is None
    assert official_result(table.game).scores == (6, 0)
    assert table.verifies()


def test_a_board_with_an_average_takes_no_correction():
    table = Evening("trumps", fixed_deals=3, tournament="t", embargo=True)
    table.rule(AverageDeal(1))
    assert table.write(deal=1, tricks=[7, 6, 0, 0]).reason == "deal_was_ruled"


def test_a_correction_that_reaches_the_target_earlier_ends_the_game_there():
    table = won_late_by_the_second_player()
    assert table.write(deal=3, points=[1, 0]) is None
    result = official_result(table.game)
    assert (result.scores, result.places, len(table.game.sheet)) == ((5, 0), (1, 2), 3)
    assert score_pad(table.game).set_aside == [4, 5]
    assert table.verifies()


def test_deals_that_were_set_aside_count_again_when_the_correction_is_undone():
    table = won_late_by_the_second_player()
    before = table.game
    table.write(deal=1, points=[20, 0])
    table.write(deal=1, points=[2, 0])
    assert (table.game.sheet, table.game.ended) == (before.sheet, before.ended)


def test_a_penalty_in_a_deal_that_is_set_aside_is_shown_in_the_last_deal_that_counts():
    table = won_late_by_the_second_player()
    table.send(MakeRuling(0, DIRECTOR, "upheld", "digest", remedy=GivePenalty(0, 2)))
    write(table, DIRECTOR, {"deal": 3, "points": [1, 0]})
    assert official_result(table.game).scores == (3, 0)
    assert [row.points for row in official_sheet(table.game)] == [(2, 0), (2, 0), (-1, 0)]


def test_a_correction_that_a_player_confirms_ends_a_game_in_play_at_that_deal():
    table = Evening("french-ruff", {"players": 2, "target": 5})
    for slip in (
        *({"points": one} for one in ([2, 0], [2, 0], [0, 1])),
        {"deal": 2, "points": [3, 0]},
    ):
        table.write(player(0), **slip)
        table.send(ConfirmSlip(0, player(1)))
    assert (table.game.status, table.game.scores) == ("finished", (5, 0))
    assert table.verifies()


@pytest.mark.parametrize("key", WITH_A_TARGET)
def test_a_corrected_game_to_a_target_ends_as_one_that_was_written_rightly(key):
    luck = random.Random(key)
    for _ in range(20):
        wrong, right = (Evening(key, {"target": 6}) for _ in range(2))
        sides = wrong.game.rules.sides

        def deal(sides=sides):
            gains = [luck.randrange(4) for _ in sides]
            return [gains[side] for side in sides]

        deals = []
        while not wrong.game.ended:
            deals.append(deal())
            wrong.write(points=deals[-1])
        for _ in range(3):
            number = luck.randrange(len(wrong.game.sheet))
            deals[number] = deal()
            assert wrong.write(deal=number + 1, points=deals[number]) is None
        for points in deals:
            right.write(points=points)
        assert (wrong.game.sheet, wrong.game.scores) == (right.game.sheet, right.game.scores)
        assert official_result(right.game) in (None, official_result(wrong.game))
        assert wrong.verifies()


def test_a_log_from_before_these_rules_still_verifies():
    table = won_late_by_the_second_player(version=1)
    write(table, DIRECTOR, {"deal": 3, "points": [1, 0]}, version=1)
    assert table.game.scores == (5, 7)
    table.rule(SetResult((1, 6)))
    assert write(table, DIRECTOR, {"scores": [9, 0]}, version=1) is None
    assert table.verifies()


def test_no_deal_is_added_on_top_of_the_final_totals():
    table = Evening()
    table.write(player(0), **TRICKS)
    table.write(scores=[120, -35, 15, -100])
    assert table.send(ConfirmSlip(0, player(1))).reason == "totals_given"
    assert table.write(**TRICKS).reason == score_pad(table.game).closed == "totals_given"
    assert table.write(scores=[100, -15, 15, -100]) is None


def test_a_correction_cannot_end_the_game_before_its_final_totals():
    table = ruff_to_five([2, 0], [2, 0], [0, 1])
    table.write(scores=[4, 7])
    assert table.write(deal=3, points=[1, 0]).reason == "totals_given"
    assert table.write(deal=3, points=[0, 2]) is None
    assert table.game.scores == (4, 8)


@pytest.mark.parametrize(
    ("key", "options", "slip", "doubt"),
    [
        ("trix", {}, {"scores": [100, 50, -50, -1000]}, "wrong_sum"),
        ("trix", {}, {"scores": [100, 50, -50, -100]}, None),
        ("trix", {"partners": True}, {"scores": [100, -100, 100, -100]}, None),
        ("trix-complex", {"kingdoms": 1}, {"scores": [1, 0, 0, 0]}, "wrong_sum"),
        ("trix-complex", {"kingdoms": 1}, {"scores": [5, -5, 0, 0]}, None),
        ("king", {}, {"scores": [500, -500, 10, 0]}, "wrong_sum"),
        ("king", {}, {"scores": [500, -500, 10, -10]}, None),
        ("trix", {}, QUEENS | {"points": [-25, 0, 0, 0]}, "wrong_sum"),
        ("trix", {"partners": True}, QUEENS | {"points": [-25, -75, -25, -75]}, None),
        ("trumps", {}, {"scores": [0, 0, 0, 0]}, "all_zero"),
        ("french-ruff", {"players": 2}, {"scores": [5, 3]}, None),
    ],
)
def test_numbers_that_the_game_cannot_give_are_asked_about(key, options, slip, doubt):
    table = Evening(key, options)
    refusal = write(table, player(0), slip, ask_first=True)
    assert (refusal and (refusal.code, refusal.reason)) == (doubt and ("doubtful_slip", doubt))
    assert write(table, player(0), slip) is None
    assert waiting_slip(table.game).doubt == doubt


def test_a_game_may_end_in_the_middle_of_a_kingdom_with_the_totals_of_its_sheet():
    table = Evening()
    table.write(**TRICKS)
    assert write(table, DIRECTOR, {"scores": [-195, 0, 0, 0]}, ask_first=True) is None


def test_a_correction_that_would_set_deals_aside_is_asked_about():
    slip = {"deal": 3, "points": [1, 0]}
    refusal = write(won_late_by_the_second_player(), DIRECTOR, slip, ask_first=True)
    assert (refusal.reason, "deal 3" in refusal.detail) == ("ends_earlier", True)


@pytest.mark.parametrize(("deal", "other", "slip"), [(1, 3, DIAMONDS), (3, 1, QUEENS)])
def test_two_deals_whose_contracts_were_swapped_change_places(deal, other, slip):
    wrong, right = Evening(), Evening()
    for first, second in zip((QUEENS, OUT, DIAMONDS), (DIAMONDS, OUT, QUEENS), strict=True):
        wrong.write(**first)
        right.write(**second)
    assert wrong.write(**slip, deal=deal).reason == "contract_used"
    assert wrong.write(**slip, deal=deal, swap_with=other) is None
    assert (wrong.game.sheet, wrong.game.scores) == (right.game.sheet, right.game.scores)
    assert wrong.verifies()


def test_a_swap_must_leave_every_contract_lawful_and_respect_the_director():
    table = Evening()
    table.write(player(0), **QUEENS)
    table.send(ConfirmSlip(0, player(1)))
    table.write(**DIAMONDS)
    table.write(**OUT)
    assert table.write(player(0), **DIAMONDS, deal=1, swap_with=2).code == "forbidden"
    for deal, other in (1, 3), (1, 1), (1, 4), (4, 1):
        assert table.write(**DIAMONDS, deal=deal, swap_with=other).code == "impossible_slip"


def test_a_slip_that_replaced_another_is_confirmed_only_by_its_seq():
    table = ruff_to_five()
    for scores in [2, 5], [5, 2]:
        table.write(player(0), scores=scores)
    refusal = table.send(ConfirmSlip(0, player(1)))
    assert (refusal.code, refusal.reason) == ("stale_decision", "slip_replaced")
    assert table.send(ConfirmSlip(0, player(1), waiting_slip(table.game).seq)) is None
    assert table.verifies()


def test_an_officials_own_slip_counts_until_an_opponent_has_spoken_for_that_deal():
    table = Evening("french-ruff", {"players": 2}, tournament="t")

    def official(**slip):
        assert write(table, player(0), slip, is_official=True) is None
        return table.game.scores

    assert official(points=[2, 0]) == (2, 0)
    assert official(deal=1, points=[1, 0]) == (1, 0)
    assert [(one.deal, one.seat) for one in score_pad(table.game).unconfirmed] == [(1, 0)]
    table.write(player(1), deal=1, points=[0, 1])
    assert official(points=[2, 0]) == (3, 0)
    assert table.send(ConfirmSlip(0, player(0))) is None
    assert official(deal=1, points=[1, 0]) == official(scores=[5, 0]) == (2, 1)
    assert [one.deal for one in score_pad(table.game).unconfirmed] == [2]
    assert table.verifies()
