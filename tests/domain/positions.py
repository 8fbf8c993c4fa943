"""Positions reached by seeded random play."""

from domain.actions import PlayCard
from domain.events.base import Actor
from domain.events.game import Seat
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, CreateGame
from domain.rules.turn import legal, to_act
from domain.rulesets import RULESETS
from domain.state.deal import PLAY

ANN = Actor("player", "ann")


def new_game(ruleset, luck, options=None, deals=()):
    """The first events of a game in which one player holds every seat."""
    players = RULESETS[ruleset].settle(options or {})["players"]
    return decide(
        None,
        CreateGame(
            0,
            ANN,
            id=f"game-{luck.getrandbits(64)}",
            ruleset=ruleset,
            secret=luck.randbytes(32).hex(),
            options=options or {},
            seats=(Seat("ann"),) * players,
            deals=deals,
        ),
    )


def act(game, seat, action):
    return decide(game, Act(0, ANN, action, seat))


def random_step(game, luck):
    seat = to_act(game)[0]
    actions = legal(game, seat)
    plays = [action for action in actions if isinstance(action, PlayCard)]
    return act(game, seat, luck.choice(plays or actions))


def endings(ruleset, luck, tricks_left, options=None):
    """Without end: every position of trick play with so many tricks left, in game after game."""
    while True:
        game = fold(new_game(ruleset, luck, options))
        while not game.ended:
            deal = game.current
            if deal.phase == PLAY and not deal.offer and deal.tricks_left == tricks_left:
                yield game
            game = fold(random_step(game, luck), game)
