"""Giving up the game."""

from collections.abc import Sequence

from domain.actions import Action, Resign
from domain.course import finish
from domain.draft import Draft
from domain.events.game import Resigned
from domain.rules import Custom
from domain.state import Game


class Resigning(Custom):
    def may(self, game: Game, seat: int) -> Sequence[Action]:
        return (Resign(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.say(Resigned(seat))
        finish(draft, "resigned", [seat])
