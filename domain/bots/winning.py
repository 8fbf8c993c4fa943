"""Playing to win tricks, or the points in them."""

from domain.bots.sight import Sight
from domain.cards import BIT, Card, Cards, mask_of
from domain.deal import Play
from domain.scoring import worth
from domain.tricks import winning

# A winner that is kept for later is worth about half a trick in hand.
_THRIFT = 0.55


def best_card(sight: Sight, cards: list[Card]) -> Card:
    trick, trumps = sight.deal.trick, sight.ranking.trumps
    if trick and sight.is_partner(winning(sight.ranking, trick).seat):
        cards = [card for card in cards if not BIT[card] & trumps] or cards
    values = sight.contract.cards
    live = sight.hand | sight.outstanding
    usual_trick = 1 + worth(live, values) * sight.share_in_play / sight.hand.bit_count() / 2
    on_table = usual_trick + worth(mask_of(play.card for play in trick), values)

    def merit(card: Card) -> float:
        ours, points = _chance_for_our_side(sight, card), worth(BIT[card], values)
        kept = sight.power(card) * (usual_trick + 2 * points) - points
        # Lead from length; otherwise shorten a short suit, to trump it later.
        shape = 0.01 * sight.length(card) * (-1 if trick else 1)
        lowest_first = 0.001 * (sight.ranking.beaters[card] & sight.rules.pack).bit_count()
        gain = ours * on_table + (2 * ours - 1) * points
        return gain - _THRIFT * kept + shape * usual_trick + lowest_first

    return max(cards, key=merit)


def _chance_for_our_side(sight: Sight, card: Card) -> float:
    plays = (*sight.deal.trick, Play(sight.seat, card))
    best, led = winning(sight.ranking, plays), sight.ranking.suit[plays[0].card]
    beaters = sight.ranking.beaters[best.card]
    stands, rescued = float(sight.is_partner(best.seat)), 0.0
    for seat in sight.still_to_play():
        chance = _chance_of_beating(sight, seat, led, beaters)
        if sight.is_partner(seat):
            rescued = max(rescued, 0.3 * chance)
        else:
            stands *= 1 - chance
    return stands + (1 - stands) * rescued


def _chance_of_beating(sight: Sight, seat: int, led: Cards, beaters: Cards) -> float:
    void = 1 - sight.chance_of_holding(seat, led)
    ruffs = void * sight.chance_of_holding(seat, beaters & ~led)
    return min(1.0, sight.chance_of_holding(seat, beaters & led) + ruffs)
