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
    sight = SeatKnowledge(view)
    match first := view.legal[0]:
        case actions.PlayCard():
            return _play(sight)
        case actions.RejectClaim():
            return actions.AcceptClaim() if claims.is_sound(sight) else first
        case actions.ChooseContract():
            return max(
                _offered(view, actions.ChooseContract), key=lambda a: _fit(sight, a.contract)
            )
        case actions.CallTrump():
            return actions.CallTrump(_best_trump(view)[1])
        case actions.Double():
            return _double(sight)
        case actions.Bid():
            return actions.Bid(round(sight.expected_tricks()))
        case actions.Declare():
            return first if sight.expected_tricks() >= _TRICKS_TO_DECLARE else actions.Pass()
        case actions.Contre():
            return first if sight.expected_tricks() >= _TRICKS_TO_CONTRE else actions.Pass()
        case actions.Discard():
            return actions.Discard(min(cards_of(sight.hand), key=lambda card: _use(sight, card)))
        case actions.Stay():
            return _stay_or_drop(sight)
    # Robbing always pays, no raise is worth a deal's points, and a redeal is not agreed to.
    return first


def _offered[A: Action](view: View, kind: type[A]) -> list[A]:
    return [action for action in view.legal if isinstance(action, kind)]


def _play(sight: SeatKnowledge) -> Action:
    plays, deal = _offered(sight.view, actions.PlayCard), sight.deal
    cards = [play.card for play in plays]
    if deal.phase == LAYOUT:
        return actions.PlayCard(laying.best_card(sight.hand, cards))
    if actions.Raise() in sight.view.legal and sight.expected_tricks() > 0.6 * len(cards) > 2:
        return actions.Raise()
    if deal.bids and deal.bids[sight.seat] == deal.tricks[sight.seat]:
        card = ducking.best_card(sight, cards, _NO_MORE_TRICKS)
    elif _is_penalty(sight.contract):
        card = ducking.best_card(sight, cards, sight.contract)
    else:
        card = winning.best_card(sight, cards)
    # Where a card is offered twice, the second says something with it, which costs nothing.
    return [play for play in plays if play.card == card][-1]


def _is_penalty(contract: Contract) -> bool:
    return contract.trick + sum(contract.cards.values()) < 0


def _fit(sight: SeatKnowledge, name: str) -> float:
    """The points that this hand expects from a contract, beyond an even share."""
    contract = sight.rules.worth(name, None)
    if _is_penalty(contract):
        return -ducking.likely_loss(sight, contract)
    if contract.trick:
        # Whoever names trumps usually does a trick and a half better than the rest.
        even = sight.rules.hand_size / len(sight.view.seats) + 1.5
        return contract.trick * (_best_trump(sight.view)[0] - even)
    return 6 * laying.ease(sight.hand)


def _best_trump(view: View) -> tuple[float, Suit]:
    return max((SeatKnowledge(view, trump=suit).expected_tricks(), suit) for suit in SUITS)


def _double(sight: SeatKnowledge) -> Action:
    def guarded(card: Card) -> bool:
        lower = sight.hand & sight.ranking.suit[card] & ~sight.ranking.beaters[card] & ~BIT[card]
        return lower.bit_count() >= _GUARDS_TO_DOUBLE

    held = _offered(sight.view, actions.Double)[-1].cards
    return actions.Double(tuple(filter(guarded, held)))


def _use(sight: SeatKnowledge, card: Card) -> float:
    return sight.power(card) + worth(BIT[card], sight.contract.cards) + 0.02 * sight.length(card)


def _stay_or_drop(sight: SeatKnowledge) -> Action:
    wild = mask_of(sight.rules.order.top_trumps)
    if any(not sight.hand & ~wild & ~of_suit(suit) for suit in SUITS):
        return actions.Stay(())
    trumps = sight.hand & sight.ranking.trumps
    weak = [card for card in cards_of(sight.hand & ~trumps) if sight.above(card)]
    stays = _offered(sight.view, actions.Stay)
    exchanged = sorted(weak, key=sight.power)[: len(stays[-1].cards)]
    hopeless = not trumps and len(weak) == len(sight.view.hand or ())
    if hopeless and actions.Drop() in sight.view.legal:
        return actions.Drop()
    return actions.Stay(tuple(cards_of(mask_of(exchanged))))
