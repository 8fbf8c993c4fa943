"""Choosing the next dealer."""

from collections.abc import Sequence

from domain.actions import Action, ChooseDealer
from domain.events.deal import DealerChosen
from domain.language.words import Words, say
from domain.rules.rules import Choice, Phase
from domain.state.draft import Draft
from domain.state.game import Game


class ChoosingDealer(Phase):
    """The dealer names a seat of the other side. Duplicate has fixed dealers instead."""

    name = "choose_dealer"

    def open(self, draft: Draft) -> None:
        if not draft.game.created.fixed_deals:
            self.ask(draft, draft.deal.dealer)

    def is_over(self, game: Game) -> bool:
        return game.current.next_dealer is not None

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return [ChooseDealer(other) for other in sorted(game.rules.opponents(seat))]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, ChooseDealer)
        draft.record_action(DealerChosen(seat, action.seat))

    def question(self, game: Game, seat: int) -> Words:
        return say("Which of your opponents deals next?")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, ChooseDealer)
        outcome = say("{seat} deals, and the next player leads.", seat=action.seat)
        return Choice(say("{seat}", seat=action.seat), outcome)
