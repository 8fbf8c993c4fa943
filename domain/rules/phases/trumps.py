"""The ways of finding trumps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from domain.actions import Action, CallTrump
from domain.cards.deck import SUIT_OF, SUITS, how_many, of_suit
from domain.events.deal import CardTurned, TrumpCalled, TrumpsAnnounced, TrumpSet
from domain.language.words import Words, say
from domain.rules.dealing import is_deal, set_by_hand
from domain.rules.rules import Choice, Phase
from domain.state.draft import Draft
from domain.state.game import Game


class TurningTrump(Phase):
    """The top card of the stock is turned. Its printed suit is trumps."""

    def open(self, draft: Draft) -> None:
        turn_next_card(draft)


def turn_next_card(draft: Draft) -> None:
    card = draft.deal.stock[len(draft.deal.turned)]
    draft.record(CardTurned(card, SUIT_OF[card]))


class _Calling(Phase):
    name = "call_trump"

    def is_over(self, game: Game) -> bool:
        return game.current.trump is not None

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return [CallTrump(suit) for suit in SUITS]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, CallTrump)
        draft.record_action(TrumpCalled(seat, action.suit))

    def question(self, game: Game, seat: int) -> Words:
        return say("Name the trump suit. Its cards beat those of every other.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, CallTrump)
        held = how_many(of_suit(action.suit), among=game.current.hands[seat])
        return Choice(say("{suit}", suit=action.suit), say("You hold {held} of them.", held=held))


@dataclass(frozen=True)
class DeclarerCalls(_Calling):
    contract: str

    def open(self, draft: Draft) -> None:
        if draft.deal.contract == self.contract and draft.deal.declarer is not None:
            self.ask(draft, draft.deal.declarer)


@dataclass(frozen=True)
class ChoosingTrumps(_Calling):
    """With no stock: trumps are set by hand, called, or those of the dealer's last card."""

    choice: Literal["turned", "dealer", "eldest"]
    no_trump_deal: int | None

    def open(self, draft: Draft) -> None:
        deal, given = draft.deal, set_by_hand(draft.game)
        if given and given.trump:
            draft.record(TrumpSet(None if given.trump == "none" else given.trump))
        elif is_deal(draft.game, self.no_trump_deal):
            draft.record(TrumpSet(None))
        elif self.choice == "turned":
            card = list(deal.dealt.hands[deal.dealer] or ())[-1]
            draft.record(CardTurned(card, SUIT_OF[card]))
        else:
            self.ask(draft, deal.dealer if self.choice == "dealer" else deal.eldest)


class AnnouncingTrumps(Phase):
    def open(self, draft: Draft) -> None:
        trumps = draft.game.rules.order.under(draft.deal.trump).trumps
        draft.record(TrumpsAnnounced(tuple((h & trumps).bit_count() for h in draft.deal.hands)))
