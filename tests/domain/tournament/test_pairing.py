from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest

from domain.tournament import commands
from domain.tournament.grouping import group
from tests.domain.tournament.given import FOUR_ALONE, PARTNERS, TWO, Event

LAYOUTS = [
    *((tuple(range(seats)), None) for seats in range(2, 8)),
    *(
        (sides, partnerships)
        for sides in (PARTNERS, (0, 0, 1, 1), (0, 1, 0, 1, 0, 1))
        for partnerships in ("fixed", "rotating")
    ),
]


@pytest.mark.parametrize("fill", ["bots", "byes"])
@pytest.mark.parametrize("form", ["round_robin", "swiss", "duplicate"])
@pytest.mark.parametrize(("sides", "partnerships"), LAYOUTS)
def test_every_player_has_one_seat_or_a_bye_in_every_round(sides, partnerships, form, fill):
    conditions = {"partnerships": partnerships, "fill": fill, "rounds": 3, "deals_per_round": 1}
    state = Event(form, sides, 17, **conditions).start().play_all().state

    for round_ in state.rounds:
        seated = [seat.player for table in round_.tables for seat in table.seats if seat.player]
        idle = [player for bye in round_.byes for player in state.entrants[bye - 1].players]
        assert sorted(seated + idle) == sorted(state.entries)
        assert fill == "byes" or not idle
        for table in round_.tables:
            placed = {(s.entrant, side) for s, side in zip(table.seats, sides, strict=True)}
            entrants = [entrant for entrant, _ in placed if entrant]
            assert len(entrants) == len(set(entrants)), "an entrant sits on one side"
            assert fill == "bots" or all(seat.entrant for seat in table.seats)


@pytest.mark.parametrize(
    ("sides", "players", "rounds"),
    [(TWO, 2, 1), (TWO, 7, 7), (TWO, 8, 7), ((0, 1, 2), 9, 4), (FOUR_ALONE, 16, 5)],
)
def test_in_a_round_robin_every_two_meet_exactly_once(sides, players, rounds):
    event = Event("round_robin", sides, players).start().play_all()
    assert len(event.state.rounds) == rounds
    assert list(event.meetings().values()) == [1] * comb(players, 2)


@pytest.mark.parametrize("players", range(4, 15))
def test_where_once_each_is_impossible_every_two_still_meet(players):
    event = Event("round_robin", FOUR_ALONE, players).start().play_all()
    assert len(event.meetings()) == comb(players, 2)


@pytest.mark.parametrize("players", [4, 5, 8, 13])
def test_with_rotating_partners_every_two_are_partners_once(players):
    event = Event("round_robin", PARTNERS, players, partnerships="rotating").start().play_all()
    assert list(event.meetings(as_partners=True).values()) == [1] * comb(players, 2)


@pytest.mark.parametrize("form", ["round_robin", "swiss"])
@pytest.mark.parametrize(("sides", "partnerships"), [(FOUR_ALONE, None), (PARTNERS, "rotating")])
def test_house_bots_fill_a_field_that_is_smaller_than_one_table(sides, partnerships, form):
    event = Event(form, sides, 3, partnerships=partnerships, fill="bots").start().play_all()
    assert {len(round_.sat_at) for round_ in event.state.rounds} == {3}


def test_twice_the_rounds_make_a_double_round_robin():
    event = Event("round_robin", TWO, 4, rounds=6).start().play_all()
    assert list(event.meetings().values()) == [2] * 6


def test_swiss_winners_meet_winners():
    event = Event("swiss", TWO, 8).start()
    event.play_round()
    event.do(commands.OpenRound())
    tables = [{seat.entrant for seat in table.seats} for table in event.round.tables]
    assert tables == [{1, 3}, {5, 7}, {2, 4}, {6, 8}]


@pytest.mark.parametrize(
    ("sides", "players", "rounds"), [(TWO, 20, 10), (TWO, 9, 5), (FOUR_ALONE, 32, 5)]
)
def test_a_swiss_has_no_repeat_meeting_and_no_second_bye(sides, players, rounds):
    luck = Random(players)
    event = Event("swiss", sides, players, rounds=rounds).start()
    event.play_all(strength=lambda _: luck.randrange(100))
    assert set(event.meetings().values()) == {1}
    byes = Counter(bye for round_ in event.state.rounds for bye in round_.byes)
    assert set(byes.values()) <= {1}


def test_byes_at_large_tables_go_round():
    event = Event("swiss", FOUR_ALONE, 6, rounds=3).start().play_all()
    assert sorted(bye for round_ in event.state.rounds for bye in round_.byes) == [1, 2, 3, 4, 5, 6]


def fewest_repeats(field, size, met):
    if not field:
        return 0
    return min(
        sum(two in met for two in combinations((field[0], *others), 2))
        + fewest_repeats([other for other in field[1:] if other not in others], size, met)
        for others in combinations(field[1:], size - 1)
    )


@pytest.mark.parametrize(("players", "size", "density"), [(10, 2, 0.65), (9, 3, 0.3)])
def test_a_repeat_is_avoided_whenever_any_seating_avoids_it(players, size, density):
    luck, field, possible = Random(7), list(range(players)), Counter()
    for _ in range(150):
        met = {two for two in combinations(field, 2) if luck.random() < density}
        tables = group(field, size, lambda a, b, met=met: (min(a, b), max(a, b)) in met)
        repeats = sum(two in met for table in tables for two in combinations(table, 2))
        assert sorted(player for table in tables for player in table) == field
        assert (repeats == 0) == (fewest_repeats(field, size, met) == 0)
        possible[repeats == 0] += 1
    assert min(possible[True], possible[False]) > 10


def test_rotating_partners_change_even_when_the_table_cannot():
    event = Event("swiss", PARTNERS, 4, partnerships="rotating", rounds=3).start().play_all()
    assert list(event.meetings(as_partners=True).values()) == [1] * 6


def test_players_who_meet_again_change_seats():
    event = Event("swiss", FOUR_ALONE, 4, rounds=4).start().play_all()
    assert {round_.tables[0].seats[0].entrant for round_ in event.state.rounds} == {1, 2, 3, 4}


def test_a_pair_needs_both_to_agree_and_the_others_are_joined_up():
    event = Event("swiss", PARTNERS, partnerships="fixed", fill="bots")
    for player, partner in [("a", "d"), ("b", "e"), ("c", None), ("d", "a"), ("e", None)]:
        event.enter(player, partner)
    entrants = {entrant.players for entrant in event.start().state.entrants}
    assert entrants == {("a", "d"), ("b", "c"), ("e",)}
