"""Cards: a name such as "QS" at the edge, and one bit of a mask inside."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

type Suit = Literal["S", "H", "D", "C"]
type Card = Annotated[
    str,
    Meta(
        pattern="^[AKQJT2-9][SHDC]$",
        max_length=2,
        description="A rank, then a suit: `QS` is the queen of spades, `TH` the ten of hearts.",
    ),
]
type Cards = int

SUITS: tuple[Suit, ...] = ("S", "H", "D", "C")
RANKS = "AKQJT98765432"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
BIT: dict[Card, Cards] = {card: 1 << index for index, card in enumerate(DECK)}
SUIT_OF: dict[Card, Suit] = {rank + suit: suit for suit in SUITS for rank in RANKS}
NO_CARDS: Cards = 0
ALL_CARDS: Cards = (1 << len(DECK)) - 1
_SPADES, _HEARTS, _DIAMONDS, _CLUBS = (
    ((1 << len(RANKS)) - 1) << first for first in range(0, len(DECK), len(RANKS))
)


def mask_of(cards: Iterable[Card]) -> Cards:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def cards_of(mask: Cards) -> list[Card]:
    """The cards of a mask in the deck's order: spades to clubs, ace to two."""
    if not mask:
        return []
    return [
        *_holding(mask & _SPADES),
        *_holding(mask & _HEARTS),
        *_holding(mask & _DIAMONDS),
        *_holding(mask & _CLUBS),
    ]


@cache
def _holding(one_suit: Cards) -> tuple[Card, ...]:
    return tuple(card for card in DECK if BIT[card] & one_suit)


def of_suit(suit: Suit) -> Cards:
    return mask_of(rank + suit for rank in RANKS)


def of_rank(ranks: str) -> Cards:
    return mask_of(rank + suit for rank in ranks for suit in SUITS)


def only(card: Card) -> Cards:
    return BIT[card]


def how_many(kind: Cards, *, among: Cards) -> int:
    return (kind & among).bit_count()


def all_but(cards: Cards) -> Cards:
    return ALL_CARDS & ~cards


def subsets(mask: Cards, most: int = len(DECK)) -> Iterator[tuple[Card, ...]]:
    """Every choice of at most `most` of these cards, the empty one first."""
    cards = cards_of(mask)
    for size in range(min(most, len(cards)) + 1):
        yield from combinations(cards, size)
