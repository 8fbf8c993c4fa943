"""A table at which a house bot takes over from whoever leaves."""

import msgspec

from domain.events.base import BOT, CLOCK
from domain.game.chain import GENESIS, seal
from domain.game.commands import Abandon, Act
from domain.rules.turn import legal
from domain.state.results import official_result
from projections.ratings.leaderboard import NEWCOMER, rate
from projections.ratings.results import outcome_of
from projections.records.record import with_hash
from projections.records.verify import verify_events
from tests.domain.table import Table, creation


def table_of(ruleset, options):
    return Table(
        creation(ruleset, options | {"first_dealer": options.get("players", 4) - 1}, on_leave="bot")
    )


def test_the_leaver_is_last_and_alone_rated_and_their_partner_can_still_win():
    table = table_of("trumps", {"hands": 1})
    table.act(2, "resign")
    assert (table.game.status, table.game.seats[2].bot, table.game.rated) == (
        "playing",
        "club",
        False,
    )
    table.claim(0, 13)
    assert official_result(table.game).places == table.game.ended.places == (1, 2, 3, 2)
    (step,) = rate({}, outcome := outcome_of(table.log))
    assert (outcome.rated, step.player, step.record.mu < NEWCOMER.mu) == (True, "p2", True)


def test_one_who_walks_away_is_taken_over_and_the_last_to_leave_ends_the_game():
    table = table_of("trumps-individual", {"players": 3})
    table.must(Abandon(0, CLOCK))
    table.must(Act(0, BOT, legal(table.game, 0)[0], 0))
    table.act(1, "resign")
    assert table.game.has_played("p0")
    table.act(2, "resign")
    assert (table.game.ended.reason, sorted(table.game.ended.losers)) == ("resigned", [0, 1, 2])
    events = [msgspec.json.decode(with_hash(one)) for one in seal(GENESIS, table.log)]
    assert verify_events(events).fault is None
