"""Giving up the game."""

from collections.abc import Sequence

from domain.actions import Action, Resign
from domain.language.words import say
from domain.rules.progression import plays_on_without, resign
from domain.rules.rules import Choice, Custom
from domain.state.draft import Draft
from domain.state.game import Game


class Resigning(Custom):
    def may(self, game: Game, seat: int) -> Sequence[Action]:
        return (Resign(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        resign(draft, [seat])

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if plays_on_without(game, [seat]):
            outcome = say("A house bot plays on in your seat, and you are placed last.")
        else:
            outcome = say("The game ends, and your side is placed last.")
        return Choice(say("Resign"), outcome)
