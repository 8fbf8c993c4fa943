from projections.standings.season import earned_in, season_standings
from tests.domain.tournament.given import FOUR_ALONE, Event, result


def test_tied_places_share_their_points_and_places_past_the_list_earn_none():
    event = Event("swiss", FOUR_ALONE, 4).start()
    event.close_with([result([9, 5, 5, 0])])
    seated = [seat.player for seat in event.round.tables[0].seats]
    assert earned_in(event.state, [10, 7]) == dict(zip(seated, [10, 3.5, 3.5, 0], strict=True))


def test_only_the_best_results_count_and_equal_totals_share_a_rank():
    events = [{"ann": 10, "bob": 6}, {"ann": 1, "bob": 10, "cy": 3}, {"ann": 6}]
    assert season_standings(events, 2) == [(1, "ann", 16, 3), (1, "bob", 16, 2), (3, "cy", 3, 1)]
    assert season_standings(events, None)[0] == (1, "ann", 17, 3)
