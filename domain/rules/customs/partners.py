"""What partners do together: drawing for each other, showing hands, and signalling."""

from collections.abc import Sequence

from domain.actions import Action, Signal
from domain.cards.deck import cards_of
from domain.events.deal import HandShown, Signalled
from domain.events.game import Reseated
from domain.language.words import say
from domain.rules.dealing import cut
from domain.rules.rules import Choice, Custom, Phase
from domain.state.deal import PLAY
from domain.state.draft import Draft
from domain.state.game import Game


class DrawingPartners(Custom):
    """The two highest cards play against the two lowest."""

    def before_game(self, draft: Draft) -> None:
        first, second, third, fourth = cut(draft, "draw")
        draft.record(Reseated((first, third, second, fourth)))


class ShowingPartner(Phase):
    def open(self, draft: Draft) -> None:
        for seat, hand in enumerate(draft.deal.hands):
            partners = tuple(draft.game.rules.partners(seat))
            draft.record(HandShown(seat, partners, tuple(cards_of(hand)), draft.salt()))


class Signalling(Custom):
    """While a seat is to play, its partner may point at one of its cards, once."""

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.phase != PLAY or deal.offer or deal.signal:
            return ()
        if seat not in game.rules.partners(deal.turn):
            return ()
        return [Signal(card) for card in cards_of(deal.hands[deal.turn])]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, Signal)
        draft.record_action(Signalled(seat, draft.deal.turn, action.card, draft.salt()))

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, Signal)
        label = say("Point at the {card}", card=action.card)
        return Choice(label, say("Only your partner sees which card you mean."))
