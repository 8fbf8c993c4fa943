"""Playing the layout: open the way for one's own cards, and hold back what helps the others."""

from domain.cards.deck import BIT, RANKS, Card, Cards, cards_of

_JACK = RANKS.index("J")


def best_card(hand: Cards, cards: list[Card]) -> Card:
    return max(cards, key=lambda card: _merit(hand, card))


def ease_of_going_out(hand: Cards) -> float:
    """How much sooner than most this hand goes out: cards far from their jack come last."""
    distances = [abs(RANKS.index(card[0]) - _JACK) for card in cards_of(hand)]
    return 23 - sum(distance**2 for distance in distances) / len(distances)


def _merit(hand: Cards, card: Card) -> float:
    rank = RANKS.index(card[0])
    upward = RANKS[:rank][::-1] if rank <= _JACK else ""
    downward = RANKS[rank + 1 :] if rank >= _JACK else ""
    merit = 0.0
    for beyond in (upward, downward):
        own = [bool(hand & BIT[other + card[1]]) for other in beyond]
        last_own = max((step for step, held in enumerate(own, start=1) if held), default=0)
        # Cards that others must lay before ours are urgent. Those past ours only help them.
        merit += 3 * own[:last_own].count(False) - (len(own) - last_own) * (0.3 if last_own else 1)
    return merit
