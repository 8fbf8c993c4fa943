"""The club player: a sensible answer to whatever `legal` asks."""

from domain import actions
from domain.actions import Action
from domain.bots import claims, ducking, laying, winning
from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, SUITS, Card, Suit, cards_of, mask_of, of_suit
from domain.rules.contracts import Contract, worth
from domain.state.deal import LAYOUT
from domain.view.game_view import View

_NO_MORE_TRICKS = Contract(trick=-1)
_TRICKS_TO_DECLARE = 2.2
_TRICKS_TO_CONTRE = 2.2
_GUARDS_TO_DOUBLE = 3


def choose(view: View) -> Action:
    if len(view.legal) == 1:
        return view.legal[0]
    if actions.Count() in view.legal:
        return actions.Count()
    knowledge = SeatKnowledge(view)
    match first := view.legal[0]:
        case actions.PlayCard():
            return _play(knowledge)
        case actions.RejectClaim():
            return actions.AcceptClaim() if claims.is_sound(knowledge) else first
        case actions.ChooseContract():
            return max(
                _offered(view, actions.ChooseContract),
                key=lambda a: _expected_gain(knowledge, a.contract),
            )
        case actions.CallTrump():
            return actions.CallTrump(_best_trump(view)[1])
        case actions.Double():
            return _double(knowledge)
        case actions.Bid():
            return actions.Bid(round(knowledge.expected_tricks()))
        case actions.Declare():
            return first if knowledge.expected_tricks() >= _TRICKS_TO_DECLARE else actions.Pass()
        case actions.Contre():
            return first if knowledge.expected_tricks() >= _TRICKS_TO_CONTRE else actions.Pass()
        case actions.Discard():
            return actions.Discard(
                min(cards_of(knowledge.hand), key=lambda card: _usefulness(knowledge, card))
            )
        case actions.Stay():
            return _stay_or_drop(knowledge)
    # Robbing always pays, no raise is worth a deal's points, and a redeal is not agreed to.
    return first


def _offered[A: Action](view: View, kind: type[A]) -> list[A]:
    return [action for action in view.legal if isinstance(action, kind)]


def _play(knowledge: SeatKnowledge) -> Action:
    plays, deal = _offered(knowledge.view, actions.PlayCard), knowledge.deal
    cards = [play.card for play in plays]
    if deal.phase == LAYOUT:
        return actions.PlayCard(laying.best_card(knowledge.hand, cards))
    if (
        actions.Raise() in knowledge.view.legal
        and knowledge.expected_tricks() > 0.6 * len(cards) > 2
    ):
        return actions.Raise()
    if deal.bids and deal.bids[knowledge.seat] == deal.tricks[knowledge.seat]:
        card = ducking.best_card(knowledge, cards, _NO_MORE_TRICKS)
    elif _is_penalty(knowledge.contract):
        card = ducking.best_card(knowledge, cards, knowledge.contract)
    else:
        card = winning.best_card(knowledge, cards)
    # Where a card is offered twice, the second says something with it, which costs nothing.
    return [play for play in plays if play.card == card][-1]


def _is_penalty(contract: Contract) -> bool:
    return contract.trick + sum(contract.cards.values()) < 0


def _expected_gain(knowledge: SeatKnowledge, name: str) -> float:
    """The points that this hand expects from a contract, beyond an even share."""
    contract = knowledge.rules.worth(name, None)
    if _is_penalty(contract):
        return -ducking.likely_loss(knowledge, contract)
    if contract.trick:
        # Whoever names trumps usually does a trick and a half better than the rest.
        even = knowledge.rules.hand_size / len(knowledge.view.seats) + 1.5
        return contract.trick * (_best_trump(knowledge.view)[0] - even)
    return 6 * laying.ease_of_going_out(knowledge.hand)


def _best_trump(view: View) -> tuple[float, Suit]:
    return max((SeatKnowledge(view, trump=suit).expected_tricks(), suit) for suit in SUITS)


def _double(knowledge: SeatKnowledge) -> Action:
    def guarded(card: Card) -> bool:
        lower = (
            knowledge.hand
            & knowledge.ranking.suit[card]
            & ~knowledge.ranking.beaters[card]
            & ~BIT[card]
        )
        return lower.bit_count() >= _GUARDS_TO_DOUBLE

    held = _offered(knowledge.view, actions.Double)[-1].cards
    return actions.Double(tuple(filter(guarded, held)))


def _usefulness(knowledge: SeatKnowledge, card: Card) -> float:
    return (
        knowledge.power(card)
        + worth(BIT[card], knowledge.contract.cards)
        + 0.02 * knowledge.length(card)
    )


def _stay_or_drop(knowledge: SeatKnowledge) -> Action:
    wild = mask_of(knowledge.rules.order.top_trumps)
    if any(not knowledge.hand & ~wild & ~of_suit(suit) for suit in SUITS):
        return actions.Stay(())
    trumps = knowledge.hand & knowledge.ranking.trumps
    weak = [card for card in cards_of(knowledge.hand & ~trumps) if knowledge.above(card)]
    stays = _offered(knowledge.view, actions.Stay)
    exchanged = sorted(weak, key=knowledge.power)[: len(stays[-1].cards)]
    hopeless = not trumps and len(weak) == len(knowledge.view.hand or ())
    if hopeless and actions.Drop() in knowledge.view.legal:
        return actions.Drop()
    return actions.Stay(tuple(cards_of(mask_of(exchanged))))
