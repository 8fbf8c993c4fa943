from domain.tournament.events import TableScored
from projections.standings.changes import StandingChange, changes_if
from tests.domain.tournament.given import TWO, Event, result


def test_only_the_lines_that_another_result_would_move_are_given():
    event = Event("swiss", TWO, 4).start()
    event.close_with([result([1, 0])] * 2)
    winner, loser = (seat.player for seat in event.round.tables[0].seats)
    names = {winner: "Ann", loser: "Bob"}
    assert changes_if(event.state, TableScored(1, 1, result([0, 1])), names) == [
        StandingChange("Bob", 3, 0, 1, 2),
        StandingChange("Ann", 1, 2, 3, 0),
    ]
