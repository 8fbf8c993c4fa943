"""Giving up the game."""

from collections.abc import Sequence

from domain.actions import Action, Resign
from domain.events.game import Resigned
from domain.rules.progression import finish
from domain.rules.rules import Custom
from domain.state.draft import Draft
from domain.state.game import Game


class Resigning(Custom):
    def may(self, game: Game, seat: int) -> Sequence[Action]:
        return (Resign(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.say(Resigned(seat))
        finish(draft, "resigned", [seat])
