"""What starts, stops and keeps a seat's clock."""

from domain.events.base import CLOCK, GAME
from domain.game.commands import Abandon, GiveTimeBack, MakeRuling, OpenDispute, WithdrawDispute
from domain.state.clock import deadline
from tests.domain.table import DIRECTOR, Table, creation, player, set_deal

MINUTE = 60_000


def timed(*, directors=("director",), **options):
    options = {"first_dealer": 3, **options}
    return Table(creation("trumps", options, turn_seconds=60, directors=directors))


def dispute(table, at, seat=1):
    return table.must(OpenDispute(at, player(seat), 1, "digest"))[0].seq


def test_each_choice_has_the_whole_allowance():
    table = timed()
    assert deadline(table.game) == MINUTE
    table.now = 20_000
    table.play(table.legal_cards()[0])
    assert deadline(table.game) == 20_000 + MINUTE


def test_a_claim_gives_its_answerers_time_and_wins_the_claimer_none():
    table = timed()
    table.now = 50_000
    table.act(0, "claim", tricks=13)
    assert deadline(table.game) == 50_000 + MINUTE
    table.now = 80_000
    table.act(1, "reject_claim")
    assert deadline(table.game) == 90_000


def test_a_returned_lead_and_a_refused_redeal_restart_no_clock():
    table = timed(enforcement="table")
    table.now = 30_000
    table.act(1, "play", card=table.view(1).hand[0])
    table.act(0, "redeal")
    table.act(1, "reject_redeal")
    assert deadline(table.game) == MINUTE


def test_taking_a_revoke_back_restarts_no_clock():
    deal = set_deal("trumps", {}, ["2H", "3H 2D"], trump="S")
    table = Table(creation("trumps", {"enforcement": "table"}, turn_seconds=60, deals=(deal,)))
    table.play("2H")
    table.now = 50_000
    table.play("2D")
    table.now = 55_000
    table.act(1, "correct_revoke")
    assert deadline(table.game) == 65_000


def test_a_dispute_stops_the_clock_for_ten_minutes_or_until_it_is_closed():
    table = timed()
    opened = dispute(table, 10_000)
    assert deadline(table.game) == 11 * MINUTE
    table.must(MakeRuling(40_000, DIRECTOR, "dismissed", "digest", opened))
    assert deadline(table.game) == MINUTE + 30_000


def test_a_player_stops_the_clock_once_and_only_where_there_is_a_director():
    table = timed()
    table.must(WithdrawDispute(0, player(1), dispute(table, 0)))
    dispute(table, 0)
    undirected = timed(directors=())
    dispute(undirected, 0)
    assert deadline(table.game) == deadline(undirected.game) == MINUTE


def test_time_is_given_back_once_and_only_for_the_part_within_the_turn():
    table = timed()
    table.now = 10_000
    table.play(table.legal_cards()[0])
    outage = GiveTimeBack(100_000, GAME, since=5_000, until=100_000)
    table.must(outage)
    assert table.must(outage) == []
    assert deadline(table.game) == 100_000 + MINUTE


def test_those_who_walk_away_lose():
    table = timed()
    table.must(Abandon(0, CLOCK))
    assert table.view().result.places == (2, 1, 2, 1)
    assert deadline(table.game) is None
