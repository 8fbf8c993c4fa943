"""Playing to lose tricks, and to pass penalty cards to others."""

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, Card, Cards, cards_of, mask_of
from domain.rules.contracts import Contract, worth
from domain.rules.tricks import winning
from domain.state.deal import Play


def best_card(knowledge: SeatKnowledge, cards: list[Card], contract: Contract) -> Card:
    trick = knowledge.deal.trick
    this_trick = -contract.trick if len(knowledge.deal.history) + 1 >= contract.from_trick else 0
    on_table = this_trick + _cost(contract, mask_of(play.card for play in trick))

    def merit(card: Card) -> float:
        plays = (*trick, Play(knowledge.seat, card))
        led, best = knowledge.ranking.suit[plays[0].card], winning(knowledge.ranking, plays)
        stuck = (
            _chance_of_standing(knowledge, best.card, led)
            if knowledge.is_partner(best.seat)
            else 0.0
        )
        loss = (
            on_table + _cost(contract, BIT[card]) + _likely_dumped(knowledge, contract, card, led)
        )
        return danger(knowledge, contract, card) - stuck * loss

    return max(cards, key=merit)


def danger(knowledge: SeatKnowledge, contract: Contract, card: Card) -> float:
    """What it is likely to cost to keep this card."""
    above, below = knowledge.above(card).bit_count(), knowledge.below(card).bit_count()
    height = below / (above + below) if below else 0.0
    left = knowledge.hand.bit_count()
    usual_trick = -contract.trick + _cost(contract, knowledge.outstanding) / left
    low_cards = (
        knowledge.hand & knowledge.ranking.suit[card] & ~knowledge.ranking.beaters[card]
    ).bit_count()
    unguarded = 1 / (0.7 + 0.3 * low_cards)
    own = _cost(contract, BIT[card]) * (0.2 + 0.5 * height)
    caught = min(_cost(contract, knowledge.below(card)), 75) * 0.35 * height
    void_made = usual_trick * 0.3 / knowledge.length(card) if above + below else 0.0
    return unguarded * (0.8 * usual_trick * height**2 + caught) + own + void_made


def _cost(contract: Contract, cards: Cards) -> int:
    return -worth(cards, contract.cards)


def _chance_of_standing(knowledge: SeatKnowledge, card: Card, led: Cards) -> float:
    """The others duck when they can."""
    stands = 1.0
    for seat in knowledge.still_to_play():
        if not knowledge.is_partner(seat):
            can_duck = knowledge.chance_of_holding(seat, knowledge.below(card) & led)
            stands *= 1 - knowledge.chance_of_holding(seat, knowledge.above(card)) * (
                1 - 0.7 * can_duck
            )
    return stands


def _likely_dumped(knowledge: SeatKnowledge, contract: Contract, card: Card, led: Cards) -> float:
    under = knowledge.below(card) & contract.counted
    elsewhere = knowledge.outstanding & contract.counted & ~led
    dumped = 0.0
    for seat in knowledge.still_to_play():
        void = 1 - knowledge.chance_of_holding(seat, led)
        for cards, able in ((under, 0.7), (elsewhere, void)):
            if cards:
                each = _cost(contract, cards) / cards.bit_count()
                dumped += able * knowledge.chance_of_holding(seat, cards) * each
    return dumped


def likely_loss(knowledge: SeatKnowledge, contract: Contract) -> float:
    """What this hand stands to lose, beyond an even share of the contract's penalties."""
    penalised_tricks = knowledge.rules.hand_size + 1 - contract.from_trick
    total = _cost(contract, knowledge.rules.pack) - contract.trick * penalised_tricks
    whole_deal = _cost(contract, knowledge.rules.pack) - contract.trick * knowledge.rules.hand_size
    risk = sum(danger(knowledge, contract, card) for card in cards_of(knowledge.hand)) / whole_deal
    return total * (0.5 * risk - 0.3)
