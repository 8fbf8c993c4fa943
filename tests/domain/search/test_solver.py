from itertools import islice
from random import Random

import pytest

from domain.actions import Claim, Count, PlayCard
from domain.events.deal import DealScored, TrickWon
from domain.events.game import SetDeal
from domain.game.aggregate import fold
from domain.rules.turn import legal, to_act
from domain.rulesets import RULESETS
from domain.search.solver import Worth, points_as_claimed, sure_points, sure_tricks, worth
from tests.domain.positions import act, endings, new_game

VARIANTS = [
    *[(key, {}) for key in RULESETS],
    ("trumps-individual", {"players": 2}),
    ("trumps-individual", {"players": 3}),
    ("trix-complex", {"partners": True, "self_capture": "leader", "no_heart_lead": True}),
    ("french-ruff", {"players": 6}),
    ("triunfo", {"enforcement": "table"}),
]


def by_trying_everything(game, seat):
    """Tricks lost and points scored, each by plain minimax through `decide`, with no shortcut."""
    sides = game.rules.sides
    turn = to_act(game)[0]
    actions = legal(game, turn)
    if Count() in actions:
        actions = [Count()]
    outcomes = []
    for action in [one for one in actions if isinstance(one, PlayCard)] or actions:
        events = act(game, turn, action)
        facts = [event.data for event in events]
        lost = sum(isinstance(f, TrickWon) and sides[f.seat] != sides[seat] for f in facts)
        if scored := [fact for fact in facts if isinstance(fact, DealScored)]:
            outcomes.append((lost, scored[0].points[seat]))
        else:
            later, points = by_trying_everything(fold(events, game), seat)
            outcomes.append((lost + later, points))
    losses, points = zip(*outcomes, strict=True)
    return (min(losses), max(points)) if sides[turn] == sides[seat] else (max(losses), min(points))


@pytest.mark.deep(except_for="^(trumps|trix|triomphe|bete)-{}")
@pytest.mark.parametrize(("ruleset", "options"), VARIANTS, ids=str)
def test_the_search_finds_what_trying_every_card_finds(ruleset, options):
    luck = Random(ruleset)
    for game in islice(endings(ruleset, luck, 3, options), 0, 30, 5):
        seat = luck.choice(game.current.still_in)
        lost, points = by_trying_everything(game, seat)
        assert worth(game, seat) == Worth(3 - lost, points)


def finesse(king_with):
    """South holds the ace and queen of spades, and North has the lead, with two tricks left."""
    ranks = "AKQJT987654"
    east, west = (["KS", "4S"], ["5S", "6S"])[:: 1 if king_with == "east" else -1]
    spare = ["JS", "TS", "9S", "8S", "7S", "3H", "2H", "3D", "2D", "3C", "2C"]
    hands = (
        (*[rank + "H" for rank in ranks], "2S", "3S"),
        (*[rank + "D" for rank in ranks], *east),
        (*spare, "AS", "QS"),
        (*[rank + "C" for rank in ranks], *west),
    )
    game = fold(new_game("trumps", Random(0), deals=(SetDeal(hands, dealer=3, trump="none"),)))
    for trick in range(11):
        for seat, hand in enumerate(hands):
            card = [*spare[5:], *spare[:5]][trick] if seat == 2 else hand[trick]
            game = fold(act(game, seat, PlayCard(card)), game)
    return game


def test_a_finesse_wins_only_when_the_king_lies_under_the_ace():
    assert worth(finesse("east"), 2) == Worth(tricks=2, points=13)
    assert worth(finesse("west"), 2) == Worth(tricks=1, points=12)
    assert worth(finesse("west"), 3) == Worth(tricks=1, points=1)


def test_a_claim_that_waits_for_its_answer_is_worth_the_same():
    game = finesse("west")
    claimed = fold(act(game, 2, Claim(2)), game)
    assert worth(claimed, 2) == worth(game, 2)
    assert points_as_claimed(claimed, 2, 2) == 13


def test_past_its_budget_the_search_gives_no_answer():
    game = next(endings("trumps", Random(1), 5))
    assert (sure_tricks(game, 0, budget=15), sure_points(game, 0, budget=15)) == (None, None)
    assert sure_tricks(game, 0) + sure_tricks(game, 1) == 5
