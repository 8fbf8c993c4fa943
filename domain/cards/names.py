"""Cards as people say them."""

from domain.cards.deck import Card

FRENCH_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
FRENCH_RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}


def card_name(card: Card) -> str:
    rank, suit = card[0], card[1]
    return f"{FRENCH_RANKS.get(rank, rank.replace('T', '10'))} of {FRENCH_SUITS[suit]}"
