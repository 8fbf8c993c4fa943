"""La Bête, and what all games for a pool share."""

import pytest

from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import kinds

UNCHALLENGED = "declare pass pass pass"


def passed_out(deals, **options):
    """Nobody played the deals so far, so the pool holds their antes and those of this one."""
    return won_by("bete", "01112", deals + 1, **options).says("pass " * 4 * deals)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_five_cards_each_from_32_and_an_ante_of_1(players):
    assert first_deal("bete", players=players) == (pack("KQJAT987"), [5] * players)
    seen = shuffled("bete", players=players).view()
    assert (seen.scores, seen.pool) == ((-1,) * players, players)


def test_the_duty_is_to_head_the_trick():
    assert facing("bete", "9H", "K7H").legal_cards() == ["KH"]


def test_if_all_pass_the_deal_moves_on_and_the_pool_stays():
    seen = shuffled("bete", first_dealer=0).says("pass " * 4).view()
    assert (seen.deal.number, seen.deal.dealer, seen.pool) == (2, 1, 8)


def test_all_the_others_are_asked_for_a_contre_from_the_seat_after_the_man():
    table, asked = won_by("bete", "00000").says("pass pass declare"), []
    while kinds(table.legal()) == ["contre", "pass"]:
        asked.append(table.turn)
        table.say("pass")
    assert (asked, table.phase, table.turn) == ([3, 0, 1], "play", 0)


def test_the_first_contre_ends_the_asking():
    table = won_by("bete", "00000").says("declare contre")
    assert (table.view().deal.challenger, table.phase) == (1, "play")


@pytest.mark.parametrize(
    ("winners", "first_to_two", "won"),
    [
        ("11000", False, True),
        ("00112", False, False),
        ("00112", True, True),
        ("01102", True, False),
        ("00111", True, False),
    ],
)
def test_the_man_takes_the_pool_or_pays_as_much_into_it(winners, first_to_two, won):
    table = won_by("bete", winners, first_to_two=first_to_two).says(UNCHALLENGED).play_as_listed()
    assert (table.points, table.view().pool) == (([4, 0, 0, 0], 4) if won else ([-4, 0, 0, 0], 12))


@pytest.mark.parametrize(
    ("winners", "points"), [("00011", [8, 0, -4, 0]), ("00111", [-8, 0, 4, 0])]
)
def test_after_a_contre_as_much_passes_to_whichever_was_right(winners, points):
    assert won_by("bete", winners).says("declare pass contre").play_as_listed().points == points


def test_the_limit_caps_a_forfeit_and_a_contre_but_not_the_pool_won():
    assert passed_out(2, limit=5).says("declare contre").play_as_listed().points == [-10, 5, 0, 0]
    table = passed_out(2, limit=5).says("pass declare contre").play_as_listed()
    assert table.points == [0, 12 + 5, -5, 0]


def test_the_game_lasts_two_deals_for_each_player_passed_out_ones_included():
    table = shuffled("bete", players=3).says("pass " * 3 * 5)
    assert table.places is None
    assert table.says("pass " * 3).places == [1, 1, 1]


def test_the_last_pool_is_shared_with_odd_counters_from_eldest_on():
    # The pool ends with two antes from each seat, and a bête of 5.
    table = passed_out(1, limit=5, hands=2).says("pass pass declare pass pass pass")
    seen = table.play_as_listed().view()
    assert (seen.scores, seen.pool) == ((-2 + 4, -2 + 3, -2 - 5 + 3, -2 + 3), 0)
