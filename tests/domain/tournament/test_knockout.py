import pytest

from domain.refusal import RefusedError
from domain.tournament import commands, knockout
from domain.tournament.decide import why_no_next_round
from domain.tournament.pairing import planned_rounds
from projections.standings.ranking import standings
from tests.domain.tournament.given import FOUR_ALONE, TWO, Event, result


def cup(sides, players, **conditions):
    return Event("knockout", sides, players, seeding="entry_order", **conditions).start()


def tables(event):
    return [sorted({s.entrant for s in table.seats if s.entrant}) for table in event.round.tables]


def ranks(event):
    return {line.entrant.number: line.rank for line in standings(event.state)}


def test_seeds_follow_the_entries_and_the_best_have_the_byes():
    event = cup(TWO, 6)
    assert [entrant.players for entrant in event.state.entrants] == [(f"p{n}",) for n in range(6)]
    assert (event.round.byes, tables(event)) == ((1, 2), [[3, 6], [4, 5]])
    event.play_round()
    event.do(commands.OpenRound())
    assert tables(event) == [[1, 4], [2, 3]]


def test_entrants_rank_by_how_far_they_came():
    event = cup(TWO, 6).play_all(strength=lambda seed: seed)
    assert ranks(event) == {6: 1, 5: 2, 1: 3, 2: 3, 3: 5, 4: 5}
    assert knockout.knocked_out(event.state) == {3: 1, 4: 1, 1: 2, 2: 2, 5: 3}


def test_the_top_half_of_a_larger_table_goes_through():
    event = cup(FOUR_ALONE, 8)
    assert tables(event) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    event.play_round(strength=lambda seed: seed)
    event.do(commands.OpenRound())
    assert tables(event) == [[5, 6, 7, 8]]


@pytest.mark.parametrize("drawn", [result([3, 3]), result([0, 0], void=True)])
def test_a_tie_goes_to_the_better_seed(drawn):
    event = cup(TWO, 2)
    event.close_with([drawn])
    assert ranks(event) == {1: 1, 2: 2}


def test_two_who_are_both_absent_are_both_out():
    event = cup(TWO, 4)
    event.close_with([result([0, 0], defaulted=(0, 1)), result([1, 0])])
    assert ranks(event)[2] == 1
    assert why_no_next_round(event.state)


def test_without_bots_the_best_loser_takes_the_place_of_one_who_withdraws():
    event = cup(FOUR_ALONE, 8)
    event.play_round()
    event.do(commands.Withdraw("p0"))
    event.do(commands.OpenRound())
    assert tables(event) == [[2, 3, 4, 5]]


def test_a_knockout_takes_no_late_entrant():
    with pytest.raises(RefusedError, match="no new entrant"):
        cup(TWO, 3).enter_late("late")


@pytest.mark.parametrize("fill", ["bots", "byes"])
@pytest.mark.parametrize("size", range(2, 8))
def test_every_field_ends_in_one_final_in_the_rounds_announced(size, fill):
    for players in range(size, 40):
        event = cup(tuple(range(size)), players, fill=fill)
        rounds = planned_rounds(event.state)
        event.play_all()
        assert (len(event.state.rounds), planned_rounds(event.state)) == (rounds, rounds)
        assert (tables(event), event.round.byes) == ([list(range(1, size + 1))], ())
        assert [seed for seed, rank in ranks(event).items() if rank == 1] == [1]
        assert why_no_next_round(event.state)
    assert event.replayed() == event.state
