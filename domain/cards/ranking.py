"""Which card beats which."""

from dataclasses import dataclass, replace
from functools import cache

from domain.cards.deck import BIT, RANKS, SUITS, Card, Cards, Suit, mask_of, of_rank


@dataclass(frozen=True, slots=True)
class Ranking:
    """An order once trumps are known."""

    trumps: Cards
    suit: dict[Card, Cards]
    """The cards that follow this card when it is led."""
    beaters: dict[Card, Cards]
    """The cards that beat this card while it is winning a trick."""


@dataclass(frozen=True, slots=True)
class Order:
    ranks: tuple[str, ...]
    """For each of SUITS, its ranks from high to low."""
    top_trumps: tuple[Card, ...] = ()
    """Cards that leave their own suit and head the trumps, highest first."""
    trump_ace_high: bool = False

    def with_top_trumps(self, *cards: Card) -> Order:
        return replace(self, top_trumps=cards)

    def pack(self, size: int) -> Cards:
        """A short pack drops the lowest ranks."""
        return of_rank(self.ranks[0][: size // len(SUITS)])

    def cut_value(self, card: Card) -> tuple[int, int]:
        """Higher wins a cut: by rank, then spades, hearts, diamonds, clubs."""
        suit = SUITS.index(card[1])
        return -self.ranks[suit].index(card[0]), -suit

    def under(self, trump: Suit | None) -> Ranking:
        return _ranking(self, trump)


@cache
def _ranking(order: Order, trump: Suit | None) -> Ranking:
    tops = order.top_trumps if trump else ()
    suits = {
        suit: [rank + suit for rank in ranks if rank + suit not in tops]
        for suit, ranks in zip(SUITS, order.ranks, strict=True)
    }
    trumps = 0
    if trump:
        if order.trump_ace_high:
            suits[trump].sort(key=lambda card: card[0] != "A")
        suits[trump][:0] = tops
        trumps = mask_of(suits[trump])
    ranking = Ranking(trumps, {}, {})
    for suit, cards in suits.items():
        members, above = mask_of(cards), 0 if suit == trump else trumps
        for card in cards:
            ranking.suit[card], ranking.beaters[card] = members, above
            above |= BIT[card]
    return ranking


ACE_HIGH = Order((RANKS,) * 4)
TRIOMPHE_ORDER = Order(("KQJAT98765432",) * 4)
