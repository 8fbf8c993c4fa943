"""Playing to lose tricks, and to pass penalty cards to others."""

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, Card, Cards, cards_of, mask_of
from domain.rules.contracts import Contract, worth
from domain.rules.tricks import winning
from domain.state.deal import Play


def best_card(sight: SeatKnowledge, cards: list[Card], contract: Contract) -> Card:
    trick = sight.deal.trick
    this_trick = -contract.trick if len(sight.deal.history) + 1 >= contract.from_trick else 0
    on_table = this_trick + _cost(contract, mask_of(play.card for play in trick))

    def merit(card: Card) -> float:
        plays = (*trick, Play(sight.seat, card))
        led, best = sight.ranking.suit[plays[0].card], winning(sight.ranking, plays)
        stuck = _chance_of_standing(sight, best.card, led) if sight.is_partner(best.seat) else 0.0
        loss = on_table + _cost(contract, BIT[card]) + _likely_dumped(sight, contract, card, led)
        return danger(sight, contract, card) - stuck * loss

    return max(cards, key=merit)


def danger(sight: SeatKnowledge, contract: Contract, card: Card) -> float:
    """What it is likely to cost to keep this card."""
    above, below = sight.above(card).bit_count(), sight.below(card).bit_count()
    height = below / (above + below) if below else 0.0
    left = sight.hand.bit_count()
    usual_trick = -contract.trick + _cost(contract, sight.outstanding) / left
    low_cards = (sight.hand & sight.ranking.suit[card] & ~sight.ranking.beaters[card]).bit_count()
    unguarded = 1 / (0.7 + 0.3 * low_cards)
    own = _cost(contract, BIT[card]) * (0.2 + 0.5 * height)
    caught = min(_cost(contract, sight.below(card)), 75) * 0.35 * height
    void_made = usual_trick * 0.3 / sight.length(card) if above + below else 0.0
    return unguarded * (0.8 * usual_trick * height**2 + caught) + own + void_made


def _cost(contract: Contract, cards: Cards) -> int:
    return -worth(cards, contract.cards)


def _chance_of_standing(sight: SeatKnowledge, card: Card, led: Cards) -> float:
    """The others duck when they can."""
    stands = 1.0
    for seat in sight.still_to_play():
        if not sight.is_partner(seat):
            can_duck = sight.chance_of_holding(seat, sight.below(card) & led)
            stands *= 1 - sight.chance_of_holding(seat, sight.above(card)) * (1 - 0.7 * can_duck)
    return stands


def _likely_dumped(sight: SeatKnowledge, contract: Contract, card: Card, led: Cards) -> float:
    under = sight.below(card) & contract.counted
    elsewhere = sight.outstanding & contract.counted & ~led
    dumped = 0.0
    for seat in sight.still_to_play():
        void = 1 - sight.chance_of_holding(seat, led)
        for cards, able in ((under, 0.7), (elsewhere, void)):
            if cards:
                each = _cost(contract, cards) / cards.bit_count()
                dumped += able * sight.chance_of_holding(seat, cards) * each
    return dumped


def likely_loss(sight: SeatKnowledge, contract: Contract) -> float:
    """What this hand stands to lose, beyond an even share of the contract's penalties."""
    penalised_tricks = sight.rules.hand_size + 1 - contract.from_trick
    total = _cost(contract, sight.rules.pack) - contract.trick * penalised_tricks
    whole_deal = _cost(contract, sight.rules.pack) - contract.trick * sight.rules.hand_size
    risk = sum(danger(sight, contract, card) for card in cards_of(sight.hand)) / whole_deal
    return total * (0.5 * risk - 0.3)
