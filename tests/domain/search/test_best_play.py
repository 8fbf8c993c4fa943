from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from domain.actions import AcceptScore, Claim, Count, PlayCard
from domain.cards.deck import cards_of, mask_of
from domain.events.deal import DealScored, TrickWon
from domain.game.aggregate import fold
from domain.rules.turn import legal, to_act
from domain.search import solver
from domain.search.best_play import BestPlay, Stage
from domain.search.kernel import PLAIN
from domain.search.solver import Worth
from domain.search.tables import can_express
from domain.state.deal import Play
from tests.domain.positions import act, endings
from tests.domain.search.test_solver import VARIANTS, finesse

MORE_VARIANTS = [*VARIANTS, ("trix", {"forced_king_discard": True})]


@pytest.mark.parametrize(("ruleset", "options"), MORE_VARIANTS, ids=str)
def test_the_fast_search_finds_what_the_reference_finds(ruleset, options):
    luck, search = Random(ruleset), BestPlay()
    for game in islice(endings(ruleset, luck, 3, options), 0, 42, 7):
        seat = luck.choice(game.current.still_in)
        assert search.worth(game, seat) == solver.worth(game, seat)


@pytest.mark.parametrize("ruleset", ["trumps-bid", "trix", "king", "english-triumph"])
def test_the_tables_express_the_points_of_the_long_games(ruleset):
    assert can_express(next(endings(ruleset, Random(1), 3)), "points")


def test_an_exposed_card_must_be_played_in_the_fast_search_too():
    luck = Random(1)
    for game in islice(endings("trumps", luck, 4), 0, 60, 3):
        exposed = mask_of(luck.sample(cards_of(sum(game.current.hands)), 2))
        game = replace(game, deal=replace(game.current, exposed=exposed))
        assert BestPlay().worth(game, 0) == solver.worth(game, 0)


def replayed(game, line, seat):
    """The tricks that the seat's side loses, and its points, when `decide` is given the line."""
    facts, plays = [], list(line)
    while not any(isinstance(fact, DealScored) for fact in facts):
        turn = to_act(game)[0]
        action = next((one for one in (Count(), AcceptScore()) if one in legal(game, turn)), None)
        if action is None:
            assert plays[0].seat == turn
            action = PlayCard(plays.pop(0).card)
            assert action in legal(game, turn)
        events = act(game, turn, action)
        facts, game = facts + [event.data for event in events], fold(events, game)
    assert not plays
    rivals = game.rules.opponents(seat)
    lost = sum(isinstance(fact, TrickWon) and fact.seat in rivals for fact in facts)
    return lost, next(fact for fact in facts if isinstance(fact, DealScored)).points[seat]


@pytest.mark.parametrize(("ruleset", "options"), MORE_VARIANTS, ids=str)
def test_a_line_is_lawful_and_gives_the_stated_result(ruleset, options):
    luck = Random(ruleset)
    for game in islice(endings(ruleset, luck, 3, options), 0, 15, 7):
        seat, search = luck.choice(game.current.still_in), BestPlay()
        tricks, points = search.worth(game, seat).tricks, search.worth(game, seat).points
        assert replayed(game, search.line(game, seat, "tricks"), seat)[0] == 3 - tricks
        assert replayed(game, search.line(game, seat, "points"), seat)[1] == points


def test_only_a_claim_for_too_much_has_a_line():
    def line(game, tricks):
        return BestPlay().worth(fold(act(game, 2, Claim(tricks)), game), 2).line

    assert line(finesse("east"), 2) is None
    assert line(finesse("west"), 1) is None
    assert Play(3, "KS") in line(finesse("west"), 2)


def test_past_its_budget_the_fast_search_gives_no_answer():
    game = next(endings("trumps", Random(1), 7))
    assert BestPlay([Stage(lambda: PLAIN, 15)]).worth(game, 0) == Worth(None, None)


def test_a_search_that_runs_out_goes_on_with_the_next_kernel():
    game = next(endings("king", Random(1), 5))
    staged = BestPlay([Stage(lambda: PLAIN, 15), Stage(lambda: PLAIN, 10**6)])
    assert staged.values(game, 0, "points") == BestPlay().values(game, 0, "points")
    assert staged.budgets[0] < 0
