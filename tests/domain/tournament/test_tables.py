from random import Random

import pytest
from msgspec.structs import asdict

from domain.events.base import Actor
from domain.events.deal import Dealt
from domain.game import aggregate as games
from domain.game.commands import Abandon, Act, Forfeit
from domain.rules.turn import legal, to_act
from domain.rulesets import RULESETS
from domain.tournament import keys
from domain.tournament.conditions import Proposal, settle
from domain.tournament.decide import VERSION
from domain.tournament.outcomes import outcomes
from domain.tournament.tables import create_table, result_of
from tests.domain.tournament.given import SECRET, Event


def started(ruleset, form, version=None, **asked):
    conditions = asdict(settle(Proposal(ruleset=ruleset, format=form, **asked)))
    sides = conditions.pop("sides")
    return Event(conditions.pop("format"), sides, 2 * len(sides), version, **conditions).start()


def opened(event):
    key = keys.round_key(SECRET, 1)
    creations = (create_table(event.state, table, key, (), 0) for table in event.round.tables)
    return [games.decide(None, creation) for creation in creations]


def play_out(events, luck):
    game = games.fold(events)
    while not game.ended:
        seat = to_act(game)[0]
        move = Act(0, Actor("player", game.seats[seat].player), luck.choice(legal(game, seat)))
        events += (news := games.decide(game, move))
        game = games.fold(news, game)
    return game


def deals(events):
    dealt = (event.data for event in events if isinstance(event.data, Dealt))
    return [(deal.dealer, deal.hands, deal.stock) for deal in dealt]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_duplicate_tables_keep_the_same_deals_and_dealers_however_they_play(ruleset):
    boards = RULESETS[ruleset].rules_for(RULESETS[ruleset].defaults).ending.boards
    event = started(ruleset, "duplicate", deals_per_round=None if boards else 6)
    one, two = opened(event)
    for seed, events in enumerate((one, two)):
        game = play_out(events, Random(seed))
        assert not game.released
        assert result_of(game, b"", VERSION).deals == tuple(row.points for row in game.sheet)
    assert deals(one) == deals(two)
    assert len(deals(one)) == (boards or 6)


def test_outside_duplicate_each_table_has_its_own_deals():
    one, two = opened(started("trumps", "swiss"))
    assert deals(one) != deals(two)


def test_no_tournament_draws_partners():
    assert settle(Proposal(ruleset="triunfo", format="swiss")).options["draw_partners"] is False


@pytest.mark.parametrize(
    ("version", "ending", "points"),
    [
        (1, Abandon(0, Actor("clock")), 1),
        (2, Abandon(0, Actor("clock")), 0),
        (1, Forfeit(0, Actor("director", "organizer"), (0, 1)), 0),
    ],
)
def test_sides_that_all_walk_away_draw_only_where_1_0_said_so(version, ending, points):
    options = {"players": 2, "hands": 1, "enforcement": "table"}
    event = started("trumps-individual", "swiss", version, options=options)
    game = games.fold(opened(event)[0])
    while len(seats := to_act(game)) == 1:  # until both are asked to accept the score
        move = Act(0, Actor("player", game.seats[seats[0]].player), legal(game, seats[0])[0])
        game = games.fold(games.decide(game, move), game)
    event.close_with([result_of(games.fold(games.decide(game, ending), game), b"", version)] * 2)
    assert {earned.points for (earned,) in outcomes(event.state).values()} == {points}
