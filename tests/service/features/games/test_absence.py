"""A player who stops playing in a game with a clock."""

import msgspec
import pytest

from domain.events.base import CLOCK, GAME
from domain.game.aggregate import decide
from domain.game.chain import GENESIS, seal
from domain.game.commands import Abandon, Act, GiveTimeBack, MarkAway, OpenDispute
from domain.rules.turn import legal, may
from domain.state.results import official_result
from projections.records.record import with_hash
from projections.records.verify import verify_events
from service.features.games import automatic
from service.features.games.change import change
from service.features.games.snapshot import Snapshot
from tests.domain.table import Table, action, creation, player

TURN, FIVE_MINUTES = 60_000, 300_000
IDLE = automatic.IdleLimits(1, 1)
COME_BACK = action("come_back")


def clocked(**settings):
    options = {"players": 3, "hands": 1}
    return Table(creation("trumps-individual", options, turn_seconds=60, **settings))


def house_acts(table):
    """Waits until the house is due to act, and lets it, as the server does."""
    table.now = automatic.next_due(table.game, IDLE)
    command = automatic.overdue(table.game, IDLE, table.now, table.now)
    before = Snapshot(table.game.id, table.game.seq, GENESIS, False, b"", table.game, None, ())
    made = change(before, decide(table.game, command), IDLE)
    table.game = made.outcome.game
    table.log += [one.event for one in made.outcome.events]


def play_on(table, until, absent=0):
    while not until():
        if table.turn == absent:
            house_acts(table)
        else:
            table.must(table.command(table.turn, legal(table.game, table.turn)[0]))
    return table


def timeouts(table):
    return sum(event.by == CLOCK and hasattr(event.data, "card") for event in table.log)


def gone_away(**settings):
    table = clocked(**settings)
    return play_on(table, lambda: table.game.is_away(0))


def fault_in(table):
    events = [msgspec.json.decode(with_hash(one)) for one in seal(GENESIS, table.log)]
    return verify_events(events).fault


def test_after_three_timeouts_in_a_row_a_seat_is_away_and_gets_no_time():
    table = gone_away()
    assert (timeouts(table), table.now) == (3, 3 * TURN)
    assert may(table.game, 0)[0] == COME_BACK
    assert COME_BACK not in may(table.game, 1)
    play_on(table, lambda: timeouts(table) == 6)
    assert table.now == 3 * TURN + 3
    assert fault_in(table) is None


def test_a_choice_of_ones_own_starts_the_count_again():
    table = clocked()
    play_on(table, lambda: timeouts(table) == 2 and table.turn == 0)
    table.must(table.command(0, legal(table.game, 0)[0]))
    play_on(table, lambda: timeouts(table) == 4)
    assert not table.game.away
    assert table.attempt(MarkAway(table.now, CLOCK, 0)).code == "illegal_action"


@pytest.mark.parametrize("by_playing", [False, True])
def test_a_seat_that_comes_back_has_its_full_time_and_its_own_place(by_playing):
    table = gone_away()
    play_on(table, lambda: table.turn == 0)
    chosen, decision = (legal(table.game, 0)[0], None) if by_playing else (COME_BACK, 1)
    table.must(table.command(0, chosen, decision))
    assert table.refusal(0, "come_back").code == "illegal_action"
    assert automatic.next_due(table.game, IDLE) == table.now + TURN
    play_on(table, lambda: table.game.ended, absent=None)
    assert (table.game.ended.losers, fault_in(table)) == ((), None)


@pytest.mark.parametrize(("on_leave", "rated"), [("end", True), ("bot", False)])
def test_a_seat_that_is_away_at_the_end_is_last_whatever_the_clock_won_for_it(on_leave, rated):
    table = gone_away(on_leave=on_leave)
    play_on(table, lambda: table.game.ended)
    result = official_result(table.game)
    assert result.scores[0] > min(result.scores)
    assert (result.places[0], table.game.ended.losers) == (3, (0,))
    assert (table.game.rated, table.game.rated_for_leavers) == (rated, True)
    assert COME_BACK not in may(table.game, 0)
    assert fault_in(table) is None


def dawdle_until_someone_leaves(table):
    """The others use nearly all of their time, so that the deal outlasts five minutes."""
    while table.game.is_away(0) and not table.game.ended:
        if table.turn == 0 or automatic.next_due(table.game, IDLE) < table.now + TURN:
            house_acts(table)
        else:
            table.now += TURN - 1
            table.must(table.command(table.turn, legal(table.game, table.turn)[0]))


@pytest.mark.parametrize(("on_leave", "status"), [("end", "finished"), ("bot", "playing")])
def test_after_five_minutes_away_a_seat_has_left_and_on_leave_applies(on_leave, status):
    table = gone_away(on_leave=on_leave)
    since = table.now
    assert table.attempt(Abandon(since + FIVE_MINUTES - 1, CLOCK)).code == "illegal_action"
    dawdle_until_someone_leaves(table)
    assert (table.now - since, table.game.status) == (FIVE_MINUTES, status)
    assert table.game.ended.losers == (0,) if table.game.ended else table.game.seats[0].bot
    assert fault_in(table) is None


def test_time_with_the_server_down_is_not_time_away_even_in_a_later_deal():
    table = Table(creation("french-ruff", {"players": 2, "target": 50}, turn_seconds=60))
    play_on(table, lambda: table.game.is_away(0))
    since, deals = table.now, len(table.game.sheet)
    table.now += 2 * FIVE_MINUTES
    table.must(GiveTimeBack(table.now, GAME, since, table.now))
    play_on(table, lambda: len(table.game.sheet) == deals + 2)
    dawdle_until_someone_leaves(table)
    assert table.now - since == 3 * FIVE_MINUTES


def test_a_dispute_that_stops_the_clock_holds_the_turn_of_a_seat_that_is_away():
    table = gone_away(directors=("director",))
    play_on(table, lambda: table.turn == 0)
    table.must(OpenDispute(table.now, player(1), 1, "00" * 32))
    assert automatic.next_due(table.game, IDLE) > table.now + FIVE_MINUTES


def test_a_log_in_which_the_clock_always_waited_still_verifies_but_not_one_that_hurried():
    def timed_out(wait):
        table = clocked()
        for _ in range(12):
            table.now += wait
            table.must(Act(table.now, CLOCK, legal(table.game, table.turn)[0], table.turn))
        return table

    assert fault_in(timed_out(TURN)) is None
    assert "clock acted" in fault_in(timed_out(1)).detail
