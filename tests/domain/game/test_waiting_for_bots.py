"""House bots fill a table once somebody who sits there has waited long enough."""

from domain.events.base import CLOCK
from domain.game.commands import LeaveSeat, SeatBots, TakeSeat
from domain.state.clock import bots_due
from tests.domain.table import Table, creation, player


def test_the_wait_of_a_player_who_got_up_does_not_count_for_the_next():
    table = Table(creation("trumps", seats=None, fill_after=30))
    table.must(TakeSeat(29_000, player(1)))
    assert bots_due(table.game) == 30_000
    table.must(LeaveSeat(29_500, player(0)))
    assert bots_due(table.game) == 59_000
    table.must(LeaveSeat(40_000, player(1)))
    table.must(TakeSeat(100_000, player(2)))
    assert bots_due(table.game) == 130_000


def test_a_log_in_which_bots_came_by_the_tables_age_still_holds():
    table = Table(creation("trumps", seats=None, fill_after=30))
    table.must(LeaveSeat(1000, player(0)))
    table.must(TakeSeat(100_000, player(1)))
    table.must(SeatBots(100_000, CLOCK))
