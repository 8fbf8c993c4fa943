"""Playing to win tricks, or the points in them."""

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, Card, Cards, mask_of
from domain.rules.contracts import worth
from domain.rules.tricks import winning
from domain.state.deal import Play


def best_card(sight: SeatKnowledge, cards: list[Card]) -> Card:
    trick = sight.deal.trick
    values, live = sight.contract.cards, sight.hand | sight.outstanding
    usual_trick = 1 + worth(live, values) * sight.share_in_play / sight.hand.bit_count() / 2
    on_table = usual_trick + worth(mask_of(play.card for play in trick), values)
    # What a card may win later counts for less than a trick now, and for little on lead.
    thrift = 0.6 if trick else 0.2

    def merit(card: Card) -> float:
        ours, points = _chance_for_our_side(sight, card), worth(BIT[card], values)
        gain = ours * on_table + (2 * ours - 1) * points
        kept = sight.power(card) * (usual_trick + 2 * points) - points
        return gain - thrift * kept + _good_form(sight, card) * usual_trick

    return max(_sparing_trumps(sight, cards), key=merit)


def _sparing_trumps(sight: SeatKnowledge, cards: list[Card]) -> list[Card]:
    """Never trump a partner's winner, and lead trumps only with enough to draw the rest."""
    trick, trumps = sight.deal.trick, sight.ranking.trumps
    if trick:
        spare = sight.is_partner(winning(sight.ranking, trick).seat)
    else:
        against = (sight.outstanding & trumps).bit_count() * sight.share_in_play
        spare = (sight.hand & trumps).bit_count() < against
    return [card for card in cards if not (spare and BIT[card] & trumps)] or cards


def _good_form(sight: SeatKnowledge, card: Card) -> float:
    """Lead high and from length. Discard from a short suit, to make a void. Else play low."""
    low = 0.001 * (sight.ranking.beaters[card] & sight.rules.pack).bit_count()
    if sight.deal.trick:
        return low - 0.03 * sight.length(card)
    return low + 0.01 * sight.length(card) - 0.03 * sight.above(card).bit_count()


def _chance_for_our_side(sight: SeatKnowledge, card: Card) -> float:
    plays = (*sight.deal.trick, Play(sight.seat, card))
    best, led = winning(sight.ranking, plays), sight.ranking.suit[plays[0].card]
    stands = float(sight.is_partner(best.seat))
    for seat in sight.still_to_play():
        if stands and not sight.is_partner(seat):
            stands *= 1 - _chance_of_beating(sight, seat, led, sight.ranking.beaters[best.card])
    return stands


def _chance_of_beating(sight: SeatKnowledge, seat: int, led: Cards, beaters: Cards) -> float:
    void = 1 - sight.chance_of_holding(seat, led)
    ruffs = void * sight.chance_of_holding(seat, beaters & ~led)
    return min(1.0, sight.chance_of_holding(seat, beaters & led) + ruffs)
