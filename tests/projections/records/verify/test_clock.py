"""Records whose chain is sound, but in which the clock did what it may not."""

import msgspec
import pytest

from domain.actions import AcceptClaim, Claim, RejectClaim, Resign
from domain.events.base import CLOCK, GAME
from domain.events.game import Seat
from domain.game.chain import GENESIS, seal
from domain.game.commands import Abandon, Act, CallOff, GiveTimeBack, SeatBots
from projections.records.record import with_hash
from projections.records.verify import verify_events
from tests.domain.table import Table, creation, player

LATE = 60_000


def fault_of(table):
    return verify_events(
        [msgspec.json.decode(with_hash(e)) for e in seal(GENESIS, table.log)]
    ).fault


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Abandon(1, CLOCK), "abandoned only by"),
        (Act(LATE, CLOCK, Resign(), 1), "abandoned only by"),
        (Act(LATE, CLOCK, AcceptClaim(), 1), "never accepts a claim"),
        (Act(1, CLOCK, RejectClaim(), 1), "whose time ran until"),
        (GiveTimeBack(LATE, player(1), 0, LATE), "Only the service"),
        (GiveTimeBack(LATE, GAME, LATE, 0), "Only the service"),
    ],
)
def test_a_clock_that_oversteps_is_found(command, cause):
    table = Table(creation("trumps", {"first_dealer": 3}, turn_seconds=10))
    table.act(0, "claim", tricks=13)
    seq = table.must(command)[0].seq
    fault = fault_of(table)
    assert (fault.seq, cause in fault.detail) == (seq, True), fault


def test_the_clock_takes_no_action_that_is_not_due():
    table = Table(creation("trumps", {"first_dealer": 3}, turn_seconds=10))
    table.must(Act(LATE, CLOCK, Claim(0), 0))
    assert "a choice that is due" in fault_of(table).detail


def test_what_the_clock_may_do_verifies():
    clocked, unclocked = (Table(creation("trumps", turn_seconds=n)) for n in (10, None))
    clocked.act(clocked.turn, "claim", tricks=13)
    clocked.must(Act(LATE, CLOCK, RejectClaim(), clocked.turn))
    unclocked.must(Abandon(LATE, CLOCK))
    unfilled = Table(creation("trumps", seats=(Seat(),) * 4))
    unfilled.must(CallOff(LATE, CLOCK))
    assert [fault_of(table) for table in (clocked, unclocked, unfilled)] == [None] * 3


def test_house_bots_are_not_seated_early():
    table = Table(creation("trumps", seats=(Seat("p0"), *[Seat()] * 3), fill_after=60))
    assert table.attempt(SeatBots(LATE - 1, CLOCK)).code == "illegal_action"
    table.must(SeatBots(LATE, CLOCK))
    assert (table.game.status, fault_of(table)) == ("playing", None)
