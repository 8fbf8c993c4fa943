"""Playing to win tricks, or the points in them."""

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, Card, Cards, mask_of
from domain.rules.contracts import worth
from domain.rules.tricks import winning
from domain.state.deal import Play


def best_card(knowledge: SeatKnowledge, cards: list[Card]) -> Card:
    trick = knowledge.deal.trick
    values, live = knowledge.contract.cards, knowledge.hand | knowledge.outstanding
    usual_trick = 1 + worth(live, values) * knowledge.share_in_play / knowledge.hand.bit_count() / 2
    on_table = usual_trick + worth(mask_of(play.card for play in trick), values)
    # What a card may win later counts for less than a trick now, and for little on lead.
    thrift = 0.6 if trick else 0.2

    def merit(card: Card) -> float:
        ours, points = _chance_for_our_side(knowledge, card), worth(BIT[card], values)
        gain = ours * on_table + (2 * ours - 1) * points
        kept = knowledge.power(card) * (usual_trick + 2 * points) - points
        return gain - thrift * kept + _usual_preference(knowledge, card) * usual_trick

    return max(_sparing_trumps(knowledge, cards), key=merit)


def _sparing_trumps(knowledge: SeatKnowledge, cards: list[Card]) -> list[Card]:
    """Never trump a partner's winner, and lead trumps only with enough to draw the rest."""
    trick, trumps = knowledge.deal.trick, knowledge.ranking.trumps
    if trick:
        spare = knowledge.is_partner(winning(knowledge.ranking, trick).seat)
    else:
        against = (knowledge.outstanding & trumps).bit_count() * knowledge.share_in_play
        spare = (knowledge.hand & trumps).bit_count() < against
    return [card for card in cards if not (spare and BIT[card] & trumps)] or cards


def _usual_preference(knowledge: SeatKnowledge, card: Card) -> float:
    """Lead high and from length. Discard from a short suit, to make a void. Else play low."""
    low = 0.001 * (knowledge.ranking.beaters[card] & knowledge.rules.pack).bit_count()
    if knowledge.deal.trick:
        return low - 0.03 * knowledge.length(card)
    return low + 0.01 * knowledge.length(card) - 0.03 * knowledge.above(card).bit_count()


def _chance_for_our_side(knowledge: SeatKnowledge, card: Card) -> float:
    plays = (*knowledge.deal.trick, Play(knowledge.seat, card))
    best, led = winning(knowledge.ranking, plays), knowledge.ranking.suit[plays[0].card]
    stands = float(knowledge.is_partner(best.seat))
    for seat in knowledge.still_to_play():
        if stands and not knowledge.is_partner(seat):
            stands *= 1 - _chance_of_beating(
                knowledge, seat, led, knowledge.ranking.beaters[best.card]
            )
    return stands


def _chance_of_beating(knowledge: SeatKnowledge, seat: int, led: Cards, beaters: Cards) -> float:
    void = 1 - knowledge.chance_of_holding(seat, led)
    ruffs = void * knowledge.chance_of_holding(seat, beaters & ~led)
    return min(1.0, knowledge.chance_of_holding(seat, beaters & led) + ruffs)
