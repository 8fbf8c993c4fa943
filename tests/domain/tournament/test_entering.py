from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from domain.refusal import RefusedError
from domain.tournament import commands
from domain.tournament.pairing import planned_rounds
from domain.tournament.tables import deserted
from projections.standings.ranking import standings
from tests.domain.tournament.given import FOUR_ALONE, PARTNERS, TWO, Event, result


def pairs(players=8, **conditions):
    """p0 is with p1, p2 with p3, and so on."""
    given = {"partnerships": "fixed", "rounds": 9} | conditions
    return Event("swiss", PARTNERS, players, **given).start()


def next_round(event):
    if not event.round.closed:
        event.play_round()
    event.do(commands.OpenRound())
    return event.round.sat_at


def line_of(event, player):
    entrant = event.state.entrant_of(player)
    return next(line for line in standings(event.state) if line.entrant == entrant)


def test_a_late_entrant_is_seated_from_the_next_round_and_not_given_the_bye():
    event = Event("swiss", TWO, 4).start()
    event.enter_late("late")
    assert "late" not in event.round.sat_at
    assert "late" in next_round(event)
    assert line_of(event, "late").points == 0


def test_a_late_entrant_takes_a_house_bots_place_as_a_partner():
    event = pairs(7, fill="bots")
    event.enter_late("late")
    assert event.state.entrant_of("late").players == ("p6", "late")
    assert len(next_round(event)) == 8


def test_a_late_entrant_takes_the_empty_place_in_a_round_robin():
    event = Event("round_robin", TWO, 5).start()
    event.enter_late("late")
    event.play_all()
    assert [len(round_.byes) for round_ in event.state.rounds] == [1, 0, 0, 0, 0]
    assert sorted(event.meetings().values()) == [1] * 14


def test_a_full_round_robin_grows_for_a_late_entrant():
    event = Event("round_robin", TWO, 4).start()
    event.enter_late("late")
    assert planned_rounds(event.state) == 5
    for _ in range(5):
        event.play_round()
    assert {one for one, other in event.meetings() if other == 5} == {1, 2, 3, 4}


def test_a_withdrawal_is_undone_with_the_partner_and_the_points():
    event = pairs()
    event.play_round()
    before = line_of(event, "p0")
    event.do(commands.Withdraw("p0"))
    event.do(commands.Reinstate("p1"))
    assert line_of(event, "p0") == before
    assert {"p0", "p1"} <= next_round(event).keys()


def test_a_withdrawal_before_the_start_is_undone_with_the_entry_as_it_was():
    event = Event("swiss", PARTNERS, partnerships="fixed")
    (entry,) = event.enter("ann", "bob", "luck")
    event.do(commands.Withdraw("ann"))
    event.do(commands.Reinstate("ann"))
    assert event.state.entries == {"ann": entry}


def test_whoever_is_left_by_a_partner_keeps_the_line_and_finds_a_new_one():
    event = pairs(venue="in_person")
    number = event.state.entrant_of("p0").number
    event.do(commands.Withdraw("p1", alone=True))
    assert "p0" not in next_round(event)
    event.enter_late("new", "p0")
    assert event.state.entrants[number - 1].players == ("p0", "new")
    with pytest.raises(RefusedError, match="someone else"):
        event.do(commands.Reinstate("p1"))


def test_two_who_were_each_left_can_play_together():
    event = pairs(venue="in_person")
    for leaver in "p1", "p3":
        event.do(commands.Withdraw(leaver, alone=True))
    event.enter_late("p2", "p0")
    assert event.state.entrant_of("p2").players == ("p0", "p2")
    assert len(event.state.field) == 3


def test_one_of_a_pair_that_withdrew_starts_afresh_with_a_new_partner():
    event = pairs()
    event.play_round()
    event.do(commands.Withdraw("p1"))
    event.enter_late("p0", "new")
    assert (line_of(event, "p0").entrant.number, line_of(event, "p0").points) == (5, 0)


def test_a_whole_pair_is_not_split_by_a_late_entry():
    with pytest.raises(RefusedError, match="has a partner"):
        pairs().enter_late("new", "p0")


def test_a_substitute_gets_the_points_of_one_who_withdrew_only_if_that_is_asked_for():
    event = Event("swiss", TWO, 4).start()
    event.do(commands.Withdraw("p0"))
    change = commands.Substitute("p0", "new", "director", False, "refuse")
    with pytest.raises(RefusedError, match="take over their points"):
        event.do(change)
    event.do(replace(change, if_withdrawn="reinstate"))
    assert "new" in next_round(event)


def test_a_substitute_takes_the_place_of_one_who_left_a_partner_behind():
    event = pairs()
    event.do(commands.Withdraw("p1", alone=True))
    change = commands.Substitute("p1", "new", "director", True, "refuse")
    with pytest.raises(RefusedError, match="take over their points"):
        event.do(change)
    with pytest.raises(RefusedError, match="already in"):
        event.do(replace(change, substitute="p1", if_withdrawn="reinstate"))
    event.do(replace(change, if_withdrawn="reinstate"))
    assert event.state.entrant_of("p0").players == ("p0", "new")
    assert event.round.sat_at["new"] == event.round.sat_at["p0"]
    assert event.replayed() == event.state


def test_a_table_is_deserted_once_all_of_its_players_have_withdrawn():
    event = Event("swiss", TWO, 4).start()
    table = event.round.tables[0]
    event.do(commands.Withdraw(table.seats[0].player))
    assert deserted(event.state) == []
    event.do(commands.Withdraw(table.seats[1].player))
    assert deserted(event.state) == [table]


def test_sides_that_are_all_absent_earn_nothing():
    event = Event("swiss", TWO, 2).start()
    event.close_with([result([0, 0], defaulted=(0, 1))])
    assert [line.points for line in standings(event.state)] == [0, 0]


@pytest.mark.parametrize("form", ["swiss", "round_robin", "knockout"])
@pytest.mark.parametrize("sides", [TWO, FOUR_ALONE, PARTNERS, (0, 1, 0, 1, 0, 1)])
def test_whatever_the_evening_brings_nobody_plays_twice_and_the_log_verifies(form, sides):
    fixed = "fixed" if len(set(sides)) < len(sides) else None
    for seed in range(15):
        luck = Random(seed)
        venue, fill = luck.choice([("online", "bots"), ("in_person", "byes")])
        event = Event(form, sides, 12, partnerships=fixed, venue=venue, fill=fill).start()
        for _ in range(60):
            one, other = (f"p{number}" for number in luck.sample(range(16), 2))
            command = luck.choice(
                [
                    commands.Withdraw(one, luck.random() < 0.5),
                    commands.Reinstate(one),
                    commands.Substitute(one, other, "director", False, "reinstate"),
                    *[None] * 2,
                ]
            )
            with suppress(RefusedError):
                if command:
                    event.do(command)
                elif luck.random() < 0.3:
                    event.play_round()
                else:
                    event.enter_late(one, luck.choice([other, None]))
            playing = [p for e in event.state.entrants if not e.withdrawn for p in e.players]
            assert len(playing) == len(set(playing))
            assert all(0 < len(e.players) <= event.state.entrant_size for e in event.state.entrants)
        assert event.replayed() == event.state
