import pytest
from openskill.models import PlackettLuce

from projections.ratings.leaderboard import Board, boards_of, rate
from tests.projections.outcomes import outcome, ruled


def records_after(*games):
    records = {}
    for game in games:
        records |= {step.player: step.record for step in rate(records, game)}
    return records


def test_a_partnership_is_one_openskill_team():
    records = records_after(
        outcome("ann bob", [1, 2]), outcome("ann bob cy di", [2, 1, 2, 1], sides=[0, 1, 0, 1])
    )

    model = PlackettLuce()
    [ann], [bob] = model.rate([[model.rating()], [model.rating()]])
    [bob, di], [ann, cy] = model.rate([[bob, model.rating()], [ann, model.rating()]])
    for name, skill in {"ann": ann, "bob": bob, "cy": cy, "di": di}.items():
        assert (records[name].mu, records[name].sigma) == pytest.approx((skill.mu, skill.sigma))
        assert records[name].rating == round(skill.ordinal(), 2)


def test_a_better_place_earns_a_better_rating_and_a_shared_place_the_same():
    records = records_after(outcome("ann bob cy di", [2, 4, 1, 2]))
    assert records["cy"].rating > records["ann"].rating > records["bob"].rating
    assert records["ann"].rating == records["di"].rating


@pytest.mark.parametrize(
    ("places", "wins"), [([1, 2, 3], [1, 0, 0]), ([1, 1, 3], [1, 1, 0]), ([1, 1, 1], [0, 0, 0])]
)
def test_first_place_is_a_win_unless_all_share_it(places, wins):
    records = records_after(outcome("ann bob cy", places))
    assert [records[name].wins for name in ("ann", "bob", "cy")] == wins


def test_a_rating_is_provisional_until_ten_different_opponents():
    nine = [outcome(["ann", f"rival{n % 9}"], [1, 2]) for n in range(30)]
    assert not records_after(*nine)["ann"].established
    assert records_after(*nine, outcome("ann tenth", [2, 1]), nine[0])["ann"].established


def test_a_partner_is_not_an_opponent():
    games = [
        outcome(["ann", "bob", f"partner{n}", "di"], [1, 2, 1, 2], sides=[0, 1, 0, 1])
        for n in range(9)
    ]
    records = records_after(*games)
    assert records["bob"].established
    assert not records["ann"].established


def test_a_game_counts_for_all_time_and_for_the_month_in_which_it_ended():
    game = outcome("ann bob", [1, 2], on="2030-01-31T23:59:59.999")
    assert boards_of(game) == (Board("trumps", "all"), Board("trumps", "2030-01"))


def test_an_unrated_or_void_game_counts_on_no_board():
    assert boards_of(outcome("ann bob", [1, 2], rated=False)) == ()
    assert boards_of(ruled(outcome("ann bob", [1, 2]), None)) == ()
