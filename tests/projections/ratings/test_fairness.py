from functools import partial
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from projections.ratings.duplicate import compared
from projections.ratings.leaderboard import Record, rate
from projections.ratings.results import RATING_VERSION, DuplicateTable, as_correction
from tests.projections import outcomes
from tests.projections.outcomes import ruled

outcome = partial(outcomes.outcome, rating_version=RATING_VERSION)


def ratings(game, records=None):
    return [step.record.mu - 3 * step.record.sigma for step in rate(records or {}, game)]


def test_tied_places_share_what_those_places_would_earn():
    first, second, third, fourth = ratings(outcome("a b c d", [1, 2, 3, 4]))
    shared = (first + second) / 2
    assert ratings(outcome("a b c d", [1, 1, 3, 4])) == pytest.approx(
        [shared, shared, third, fourth]
    )


def test_among_equals_a_worse_place_never_gains_more_and_the_same_place_the_same():
    luck = Random(1)
    for _ in range(300):
        sides, each = luck.choice([(2, 1), (3, 1), (4, 1), (5, 1), (7, 1), (2, 2), (3, 2)])
        kinds = [Record(luck.uniform(5, 45), luck.uniform(0.7, 8.4)) for _ in range(2)]
        skills = [luck.choice(kinds) for _ in range(sides)]
        scores = [luck.randrange(sides) for _ in range(sides)]
        places = [1 + sum(other > score for other in scores) for score in scores]
        players = [f"p{seat}" for seat in range(sides * each)]
        game = outcome(players, places * each, sides=list(range(sides)) * each)
        after = ratings(game, dict(zip(players, skills * each, strict=True)))[::each]
        for one, other in combinations(sorted(range(sides), key=places.__getitem__), 2):
            if skills[one] == skills[other]:
                tied = places[one] == places[other]
                assert after[one] == after[other] if tied else after[one] > after[other]


def test_a_game_of_the_first_version_is_rated_as_it_was_also_when_corrected():
    old = outcome("a b c d", [1, 2, 3, 4], rating_version=1)
    corrected = as_correction(replace(ruled(old, [1, 1, 3, 4]), rating_version=2), old)
    assert [step.record.rating for step in rate({}, corrected)] == [1.14, 1.14, 1.42, -2.30]


def table(players, *tricks, defaulted=()):
    """The first side holds the better cards."""
    boards = tuple(None if taken is None else (taken, 13 - taken) * 2 for taken in tricks)
    played = DuplicateTable("deals", boards, defaulted)
    return outcome(players, [1, 2, 1, 2], sides=[0, 1, 0, 1], duplicate=played)


def test_duplicate_tables_that_play_alike_gain_alike_whatever_cards_they_held():
    both = compared([table("a b c d", 10), table("e f g h", 10)])
    assert len({rating for game in both.values() for rating in ratings(game)}) == 1


@pytest.mark.parametrize(
    ("first", "places"),
    [
        (table("a b c d", 9, 9), (2, 1, 2, 1)),
        (table("a b c d", 11, None), (1, 2, 1, 2)),
        (table("a b c d", 11, 9), (1, 1, 1, 1)),
        (table("a b c d", 11, defaulted=(0,)), (2, 1, 2, 1)),
    ],
)
def test_a_duplicate_side_is_placed_by_how_it_did_against_those_with_its_cards(first, places):
    assert compared([first, table("e f g h", 10, 10)])[first.game].result.places == places


@pytest.mark.parametrize(("version", "places"), [(2, (1, 2, 1, 2)), (3, (1, 1, 1, 1))])
def test_a_deal_that_was_dealt_again_is_not_rated_against_other_cards(version, places):
    redealt = table("a b c d", 13)
    redealt = replace(
        redealt, rating_version=version, duplicate=replace(redealt.duplicate, redeals=(1,))
    )
    assert compared([redealt, table("e f g h", 7)])[redealt.game].result.places == places
