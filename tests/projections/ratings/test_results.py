import pytest

from domain.actions import Resign
from domain.events.base import Actor
from domain.events.director import VoidGame
from domain.events.game import Seat
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, CreateGame, MakeRuling
from projections.ratings.results import is_news, outcome_of

ANN, DIRECTOR = Actor("player", "ann"), Actor("director", "eve")
PLAYERS = ("ann", "bob", "cy", "di")
SEATS = tuple(map(Seat, PLAYERS))


def resigned_by_ann(seats=SEATS, **settings):
    create = CreateGame(
        1000, ANN, id="g", ruleset="trumps", secret="ab" * 32, seats=seats, **settings
    )
    events = decide(None, create)
    return events + decide(fold(events), Act(2000, ANN, Resign()))


def test_an_outcome_has_the_players_their_sides_and_their_places():
    outcome = outcome_of(resigned_by_ann())
    assert (outcome.players, outcome.sides) == (PLAYERS, (0, 1, 0, 1))
    assert (outcome.result.places, outcome.rated, outcome.public) == ((2, 1, 2, 1), True, True)


@pytest.mark.parametrize(
    "settings",
    [
        {"visibility": "private"},
        {"rated": False},
        {"options": {"enforcement": "table"}},
        {"seats": (Seat("ann"), Seat("bob"), Seat("cy"), Seat(bot="random"))},
        {"seats": (Seat("ann"), Seat("bob"), Seat("cy"), Seat("bob"))},
    ],
)
def test_a_game_that_is_not_a_fair_public_contest_is_unrated(settings):
    assert not outcome_of(resigned_by_ann(**settings)).rated


def test_a_later_ruling_changes_the_result_but_not_when_the_game_ended():
    events = resigned_by_ann(directors=("eve",))
    ruling = MakeRuling(9000, DIRECTOR, "upheld", "00" * 32, remedy=VoidGame())
    played, void = outcome_of(events), outcome_of(events + decide(fold(events), ruling))

    assert (void.result, void.ended_at) == (None, 2000)
    assert is_news(void, played)
    assert not is_news(played, void)
