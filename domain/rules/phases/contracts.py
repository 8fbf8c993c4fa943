"""Games of contracts: who chooses, what is left to choose, and doubling."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from domain.actions import Action, ChooseContract, DemandRedeal, Double, Pass
from domain.cards.deck import BIT, Card, Cards, cards_of, subsets
from domain.events.deal import CardsShown, ContractChosen, DeclarerNamed, Doubled, Passed
from domain.events.table import DealThrownIn, RedealDemanded
from domain.language.words import Words, say
from domain.rules.dealing import set_by_hand
from domain.rules.rules import Choice, Phase, rules_of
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
        elif game.first_declarer is not None:
            first = game.first_declarer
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
        draft.record_action(ContractChosen(seat, action.contract))

    def question(self, game: Game, seat: int) -> Words:
        return say("Choose the contract of this deal.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, ChooseContract)
        contract = rules_of(game).worth(action.contract, None)
        return Choice(contract.title, contract.explained())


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
        draft.record_action(Doubled(seat, action.cards))

    def question(self, game: Game, seat: int) -> Words:
        if game.current.hands[seat] & self.cards(game.current):
            return say("Will you show and double any of your penalty cards?")
        return say("You hold no card to double. All are asked, so that the asking tells nothing.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, Double)
        if not action.cards:
            return Choice(
                say("No double"), say("Your cards stay hidden, and cost what they usually do.")
            )
        outcome = say("All see it. Whoever takes it loses double, and you gain its usual value.")
        return Choice(say("Double {cards}", cards=action.cards), outcome)


@dataclass(frozen=True)
class RedealByRight(Phase):
    """Every seat is asked, or the question itself would tell who has the right."""

    name = "demand_redeal"
    entitled: Mapping[str, Callable[[Cards], bool]]
    """For each contract that gives the right, the hands that have it."""

    def open(self, draft: Draft) -> None:
        if draft.deal.contract in self.entitled and draft.deal.declarer is not None:
            self.ask(draft, draft.deal.declarer)

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        has_right = self.entitled[deal.contract or ""](deal.hands[seat])
        return (DemandRedeal(), Pass()) if has_right else (Pass(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        if isinstance(action, Pass):
            draft.record_action(Passed(seat))
            return
        draft.record_action(RedealDemanded(seat))
        draft.record(CardsShown(seat, tuple(cards_of(draft.deal.hands[seat]))))
        draft.record(DealThrownIn())

    def question(self, game: Game, seat: int) -> Words:
        if DemandRedeal() in self.legal(game, seat):
            return say("Your hand has the right to a redeal. Will you demand one?")
        return say(
            "Your hand has no right to a redeal. All are asked, so that the asking tells nothing."
        )

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, Pass):
            return Choice(say("Pass"), say("You play the cards that you have."))
        outcome = say("Your hand is shown, the cards are dealt again, and the king chooses afresh.")
        return Choice(say("Demand a redeal"), outcome)
