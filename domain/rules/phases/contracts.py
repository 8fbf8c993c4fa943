"""Games of contracts: who chooses, what is left to choose, and doubling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.actions import Action, ChooseContract, Double
from domain.cards.deck import BIT, Card, Cards, subsets
from domain.events.deal import ContractChosen, DeclarerNamed, Doubled
from domain.rules.dealing import set_by_hand
from domain.rules.rules import Phase
from domain.state.deal import Deal
from domain.state.draft import Draft
from domain.state.game import Game


@dataclass(frozen=True)
class ChoosingContract(Phase):
    name = "choose_contract"
    first_holds: Card
    """Whoever holds this card in the first deal chooses first."""
    deals_each: int
    """After so many deals, the next seat chooses."""
    choices: Callable[[Game, int], Sequence[str]]
    contracts: tuple[str, ...] = ()
    """All that `choices` ever gives."""

    def declarer(self, first: int, deals_scored: int, players: int) -> int:
        return (first + deals_scored // self.deals_each) % players

    def open(self, draft: Draft) -> None:
        game = draft.game
        if game.sheet:
            first = game.sheet[0].declarer or 0
        elif (given := set_by_hand(game)) and given.declarer is not None:
            first = given.declarer
        else:
            first = [bool(hand & BIT[self.first_holds]) for hand in draft.deal.hands].index(True)
        declarer = self.declarer(first, len(game.sheet), game.players)
        draft.record(DeclarerNamed(declarer))
        self.ask(draft, declarer)

    def is_over(self, game: Game) -> bool:
        return game.current.contract is not None

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return [ChooseContract(contract) for contract in self.choices(game, seat)]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, ChooseContract)
        draft.say(ContractChosen(seat, action.contract))


@dataclass(frozen=True)
class Doubling(Phase):
    name = "double"
    cards: Callable[[Deal], Cards]

    def open(self, draft: Draft) -> None:
        if self.cards(draft.deal) and draft.deal.declarer is not None:
            self.ask(draft, draft.deal.declarer)

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        return [Double(cards) for cards in subsets(deal.hands[seat] & self.cards(deal))]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, Double)
        draft.say(Doubled(seat, action.cards))
