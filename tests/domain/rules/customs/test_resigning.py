"""Giving up the game."""

import pytest

from domain.rulesets import RULESETS
from tests.domain.deals import shuffled, won_by


@pytest.mark.parametrize("key", RULESETS)
def test_a_resignation_finishes_the_game_with_that_side_last(key):
    table = shuffled(key)
    table.act(1, "resign")
    seen = table.view()
    assert (seen.status, seen.to_act, table.refusal(0, "resign").code) == (
        "finished",
        (),
        "game_over",
    )
    last = [place == max(table.places) for place in table.places]
    assert last == [seat.side == seen.seats[1].side for seat in seen.seats]


def test_any_seat_may_resign_at_any_time():
    table = shuffled("triomphe", enforcement="table")
    table.act(0, "redeal")
    assert all({"type": "resign"} in table.may(seat) for seat in range(4))
    table.says("reject_redeal")
    while not table.game.ended:
        assert all({"type": "resign"} in table.may(seat) for seat in range(4))
        table.must(table.command(table.turn, table.view(table.turn).legal[0]))


def test_the_leader_who_resigns_is_last_and_the_others_go_by_score():
    table = won_by("trumps-individual", "0000011122233").play_as_listed()
    table.act(0, "resign")
    assert (table.scores, table.places) == ([5, 3, 3, 2], [4, 1, 1, 3])


def test_a_resignation_leaves_no_counters_in_the_pool():
    table = shuffled("loo", first_dealer=0)
    table.act(2, "resign")
    assert (table.scores, table.places) == ([-4, 1, 1, 1, 1], [4, 1, 5, 1, 1])
