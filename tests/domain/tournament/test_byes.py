from random import Random

import pytest

from domain.tournament import commands
from domain.tournament.outcomes import outcomes
from projections.standings.ranking import standings
from tests.domain.tournament.given import FOUR_ALONE, TWO, Event, result


def play(event, score):
    """`score` gives what an entrant makes against another."""
    seated = [[seat.entrant for seat in table.seats] for table in event.round.tables]
    event.close_with([result([score(one, other), score(other, one)]) for one, other in seated])


def two_rounds_of_five(version=None):
    event = Event("swiss", TWO, 5, version, rounds=3, tie_breaks=("buchholz",)).start()
    made = {(2, 1): 1, (4, 3): 1, (2, 4): 1, (4, 2): -9, (1, 5): 1}
    play(event, lambda *two: made.get(two, 0))
    event.do(commands.OpenRound())
    play(event, lambda *two: made.get(two, 0))
    assert [round_.byes for round_ in event.state.rounds] == [(5,), (3,)]
    return event


def test_the_bye_does_not_go_to_the_sole_leader():
    event = two_rounds_of_five()
    event.do(commands.OpenRound())
    assert event.round.byes == (4,)


def test_an_event_that_began_with_the_first_pairing_goes_on_with_it():
    event = two_rounds_of_five(version=1)
    event.do(commands.OpenRound())
    assert event.round.byes == (2,)


def pairable(field, met):
    return not field or any(
        pairable([one for one in field[1:] if one != other], met)
        for other in field[1:]
        if not met[tuple(sorted((field[0], other)))]
    )


@pytest.mark.parametrize("size", [3, 5, 7, 9, 11])
def test_the_bye_is_the_one_that_a_brute_force_search_finds(size):
    luck, checked = Random(size), 0
    for _ in range(20):
        event = Event("swiss", TWO, size, rounds=size).start()
        for _ in range(size - 1):
            play(event, lambda *_: luck.randrange(-3, 4))
            totals = {
                entrant: (sum(o.points for o in own), sum(o.score for o in own), -entrant)
                for entrant, own in outcomes(event.state).items()
            }
            rested = {bye for round_ in event.state.rounds for bye in round_.byes}
            met = event.meetings()
            due = [
                entrant
                for entrant in sorted(totals, key=totals.get)
                if entrant not in rested and pairable([e for e in totals if e != entrant], met)
            ]
            event.do(commands.OpenRound())
            assert not rested & set(event.round.byes)
            if due:
                checked += 1
                assert event.round.byes == (due[0],)
                assert max(event.meetings() - met, key=met.__getitem__) not in met
    assert checked >= 20


def buchholz(event):
    return {line.entrant.number: line.tie_breaks["buchholz"] for line in standings(event.state)}


def test_a_bye_counts_in_buchholz_as_an_opponent_with_ones_own_points():
    # 2 has four points, and all the others two.
    assert buchholz(two_rounds_of_five()) == {1: 6, 2: 4, 3: 4, 4: 6, 5: 4}
    assert buchholz(two_rounds_of_five(version=1)) == {1: 6, 2: 4, 3: 2, 4: 6, 5: 2}


@pytest.mark.parametrize(("fill", "points"), [("byes", 3), ("bots", 6)])
def test_at_a_larger_table_every_missing_opponent_counts_so(fill, points):
    event = Event("swiss", FOUR_ALONE, 5, fill=fill, tie_breaks=("buchholz",)).start()
    event.play_round()
    assert buchholz(event)[5] == 3 * points
