import csv
import io
from fractions import Fraction

import pytest

from domain.tournament.commands import OpenRound, Score, Withdraw
from domain.tournament.events import TableScored
from projections.standings.csv_file import as_text_cell, standings_csv
from projections.standings.ranking import standings
from tests.domain.tournament.given import FOUR_ALONE, TWO, Event, result


def ranks(event):
    return [(line.rank, line.entrant.number, line.points) for line in standings(event.state)]


def round_robin(margins, **conditions):
    """`margins` maps (winner, loser) to the winner's score."""
    event = Event("round_robin", TWO, 4, **conditions).start()
    for number in range(3):
        if number:
            event.do(OpenRound())
        seated = [[seat.entrant for seat in table.seats] for table in event.round.tables]
        event.close_with(
            result((margins.get((a, b), 0), margins.get((b, a), 0))) for a, b in seated
        )
    return event


# 1 and 2 win twice, 3 and 4 once.
MARGINS = {(1, 2): 1, (1, 3): 1, (2, 3): 5, (2, 4): 5, (3, 4): 2, (4, 1): 3}


def test_entrants_on_equal_points_share_a_rank():
    assert ranks(round_robin(MARGINS)) == [(1, 1, 4), (1, 2, 4), (3, 3, 2), (3, 4, 2)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("head_to_head", [(1, 1, 1), (2, 2, -1), (3, 3, 1), (4, 4, -1)]),
        ("score", [(1, 2, 10), (2, 1, 2), (3, 4, 3), (4, 3, 2)]),
        ("sonneborn_berger", [(1, 1, 6), (2, 2, 4), (3, 4, 4), (4, 3, 2)]),
        ("buchholz", [(1, 1, 8), (1, 2, 8), (3, 3, 10), (3, 4, 10)]),
        ("wins", [(1, 1, 2), (1, 2, 2), (3, 3, 1), (3, 4, 1)]),
    ],
)
def test_a_tie_break_orders_only_those_who_are_level(name, expected):
    lines = standings(round_robin(MARGINS, tie_breaks=(name,)).state)
    assert [(line.rank, line.entrant.number, line.tie_breaks[name]) for line in lines] == expected


def test_a_second_tie_break_counts_only_where_the_first_leaves_a_tie():
    after_a_tie = round_robin(MARGINS, tie_breaks=("wins", "score"))
    after_a_split = round_robin(MARGINS, tie_breaks=("head_to_head", "score"))
    assert [entrant for _, entrant, _ in ranks(after_a_tie)] == [2, 1, 4, 3]
    assert [entrant for _, entrant, _ in ranks(after_a_split)] == [1, 2, 3, 4]


def test_a_table_of_four_gives_two_points_for_each_player_beaten_and_a_bye_the_average():
    event = Event("swiss", FOUR_ALONE, 5).start()
    event.close_with([result((300, -50, -50, -200))])
    assert ranks(event) == [(1, 1, 6), (2, 2, 3), (2, 3, 3), (2, 5, 3), (5, 4, 0)]


def test_a_void_game_is_a_draw_with_no_score():
    event = Event("swiss", TWO, 2).start()
    event.close_with([result((7, 6), void=True)])
    assert [(line.points, line.score) for line in standings(event.state)] == [(1, 0), (1, 0)]


def test_a_ruling_changes_an_earlier_round():
    event = Event("swiss", TWO, 2).start()
    event.close_with([result((7, 6))])
    event.do(Score((TableScored(1, 1, result((5, 8), seq=2)),)))
    assert ranks(event) == [(1, 2, 2), (2, 1, 0)]


def test_in_duplicate_a_low_score_wins_if_the_same_seat_did_worse_elsewhere():
    event = Event("duplicate", TWO, 4, rounds=1, deals_per_round=2).start()
    event.close_with([result((5, 21), [(2, 11), (3, 10)]), result((4, 22), [(1, 12), (3, 10)])])
    shares = {line.entrant.number: line.percentage for line in standings(event.state)}
    assert shares == {1: 75, 2: 25, 3: 25, 4: 75}


def test_in_duplicate_a_bye_leaves_the_percentage_alone_and_a_missed_round_lowers_it():
    event = Event("duplicate", TWO, 6, rounds=2, deals_per_round=1).start()
    event.do(Withdraw(event.state.entrants[0].players[0]))
    event.play_all()
    (bye,) = event.round.byes
    lines = {line.entrant.number: line for line in standings(event.state)}
    assert (lines[1].points, lines[1].percentage) == (4, Fraction(400, 6))
    assert lines[bye].percentage == 100 * lines[bye].points / 4


def test_the_csv_keeps_names_as_text_and_negative_scores_as_numbers():
    event = Event("swiss", TWO, 2).start()
    event.close_with([result((25, -25))])
    first, second = (entrant.players[0] for entrant in event.state.entrants)
    written = standings_csv(event.state, {first: 'ليلى, "Lee"', second: "=1+1"})
    assert written.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(io.StringIO(written.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert list(rows) == [
        ["rank", "player", "points", "score", "wins", "withdrawn", "round_1", "missed"],
        [1, 'ليلى, "Lee"', 2, 25, 1, "no", 2, 0],
        [2, "'=1+1", 0, -25, 0, "no", 0, 0],
    ]


@pytest.mark.parametrize("name", ["=A1", "+1", "-1+2", "@SUM(A1)", "\N{FULLWIDTH EQUALS SIGN}1"])
def test_whatever_a_spreadsheet_would_run_is_marked_as_text(name):
    assert as_text_cell(name) == f"'{name}"
