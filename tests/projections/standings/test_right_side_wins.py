"""Version 3 of the ranking, beside version 2, by which stored events finish as they began."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.director import OrderRedeal
from domain.game import aggregate as games
from domain.game.commands import Forfeit, MakeRuling
from domain.tournament.commands import Finish, OpenRound, Withdraw
from domain.tournament.decide import why_no_next_round
from domain.tournament.matchpoints import score_deal
from domain.tournament.pairing import planned_rounds
from domain.tournament.tables import result_of
from projections.standings.ranking import Lead, standings
from projections.standings.season import earned_in
from tests.domain.tournament.given import FOUR_ALONE, PARTNERS, TWO, Event, result
from tests.domain.tournament.test_tables import opened, play_out, started
from tests.projections.standings.test_standings import MARGINS, round_robin

DIRECTOR = Actor("director", "organizer")


def ranks(event):
    return {line.entrant.players[0]: line.rank for line in standings(event.state)}


@pytest.mark.parametrize(("version", "rank"), [(2, 1), (3, 2)])
def test_of_two_finalists_the_one_who_stayed_wins(version, rank):
    event = Event("knockout", TWO, 4, version, seeding="entry_order").start()
    event.play_round()
    event.do(Withdraw("p0"))
    event.do(Finish())
    assert ranks(event) == {"p1": 1, "p0": rank, "p2": 3, "p3": 3}


def trix_with_a_no_show(form, version):
    """Gives the event, the player who was forfeited at 0, and the one who came last on -100."""
    event = started("trix", form, version)
    events = opened(event)[0]
    events += games.decide(games.fold(events), Forfeit(0, DIRECTOR, (3,)))
    event.close_with([result_of(games.fold(events), b"", version), result([90, 20, -10, -100])])
    return event, *(table.seats[3].player for table in event.round.tables)


@pytest.mark.parametrize("form", ["swiss", "round_robin", "knockout"])
def test_whoever_played_ranks_above_whoever_forfeited(form):
    event, no_show, last = trix_with_a_no_show(form, 3)
    assert (ranks(event)[last], ranks(event)[no_show]) == (7, 8)
    assert standings(event.state)[6].ahead_on == Lead("missed", 0, 1)
    event, no_show, last = trix_with_a_no_show(form, 2)
    assert ranks(event)[no_show] <= ranks(event)[last]


def test_whoever_played_ranks_above_whoever_was_not_in_the_round():
    event = Event("swiss", FOUR_ALONE, 4, tie_breaks=("score",)).start()
    event.enter_late("late")
    event.close_with([result([90, 20, -10, -100])])
    assert ranks(event)["late"] == 5
    assert "late" not in earned_in(event.state, [5, 4, 3, 2, 1])


@pytest.mark.parametrize(("version", "earns"), [(2, True), (3, False)])
def test_someone_who_never_sat_at_a_table_earns_no_season_points(version, earns):
    event, no_show, last = trix_with_a_no_show("swiss", version)
    earned = earned_in(event.state, [1] * 8)
    assert (no_show in earned, earned[last]) == (earns, 1)


def test_nor_does_the_partner_of_the_seat_that_a_forfeit_names():
    event = started("trumps", "swiss", 3)
    results = []
    for events in opened(event):
        events += games.decide(games.fold(events), Forfeit(0, DIRECTOR, (0,)))
        results.append(result_of(games.fold(events), b"", 3))
    event.close_with(results)
    came = {seat.player for table in event.round.tables for seat in table.seats[1::2]}
    assert earned_in(event.state, [1] * 8).keys() == came


@pytest.mark.parametrize("version", [2, 3])
def test_a_board_that_was_dealt_again_at_one_table_gets_an_average(version):
    event = started("trumps", "duplicate", version, deals_per_round=2)
    one, two = opened(event)
    one += games.decide(
        games.fold(one), MakeRuling(0, DIRECTOR, "upheld", "", remedy=OrderRedeal())
    )
    played = [play_out(events, Random(seed)) for seed, events in enumerate((one, two))]
    results = [result_of(game, b"", version) for game in played]
    first, second = (score_deal(results, deal, PARTNERS) for deal in (1, 2))
    assert (first == [[1] * 4] * 2) == (version == 3)
    assert sorted(seats[0] for seats in second) == [0, 2]


def test_tables_that_dealt_again_as_often_had_the_same_cards_and_are_compared():
    def table(tricks, redeals):
        made = result((0, 0), [(tricks, 13 - tricks)])
        return replace(made, redeals=redeals)

    results = [table(9, (1,)), table(5, ()), table(8, (1,)), table(13, (2,))]
    top, bottom = Fraction(5), Fraction(1)
    assert [seats[0] for seats in score_deal(results, 1, TWO)] == [top, 3, bottom, 3]


def two_pairs_and_one(version):
    event = Event("round_robin", PARTNERS, 5, version, partnerships="fixed", venue="in_person")
    event.start().play_round()
    return event


def play_to_the_end(event):
    while not why_no_next_round(event.state):
        event.do(OpenRound())
        event.play_round()
    assert event.replayed() == event.state
    return [len(round_.tables) for round_ in event.state.rounds]


def test_a_round_robin_opens_no_round_without_a_table():
    event = two_pairs_and_one(3)
    assert (planned_rounds(event.state), play_to_the_end(event)) == (1, [1])
    assert sorted(play_to_the_end(two_pairs_and_one(2))) == [0, 0, 1]


def test_the_rounds_that_were_left_out_are_played_once_the_lone_player_has_a_partner():
    event = two_pairs_and_one(3)
    event.enter_late("late")
    assert play_to_the_end(event) == [1, 1, 1]
    assert dict(event.meetings()) == {(1, 2): 1, (1, 3): 1, (2, 3): 1}


@pytest.mark.parametrize("sides", [TWO, FOUR_ALONE])
@pytest.mark.parametrize("spare", [1, 2])
def test_nor_does_a_withdrawal_leave_a_round_without_a_table(sides, spare):
    event = Event("round_robin", sides, len(sides) + spare).start()
    event.play_round()
    event.do(Withdraw("p0"))
    assert all(play_to_the_end(event))


def test_a_line_says_which_tie_break_puts_it_above_the_next():
    event = round_robin(MARGINS, tie_breaks=("buchholz", "score"))
    assert [line.ahead_on for line in standings(event.state)] == [
        Lead("score", 10, 2),
        None,
        Lead("score", 3, 2),
        None,
    ]
