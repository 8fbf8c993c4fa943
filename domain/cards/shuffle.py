"""Fair deals: every cut, shuffle and salt follows from the game's secret. See docs/audit.md."""

import hmac
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import Literal

from domain.cards.deck import Card, Cards, cards_of

Purpose = Literal["deal", "cut", "draw"]


def commitment(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()


def entropy_digest(text: str) -> str:
    """What the log keeps of a player's entropy."""
    return sha256(text.encode()).hexdigest()


def salt(secret: str, game_id: str, seq: int) -> str:
    return _derive(secret, f"salt:{game_id}:{seq}")[:16].hex()


def shuffled(
    pack: Cards, secret: str, entropy: Sequence[str], purpose: Purpose, board: int, redeals: int
) -> list[Card]:
    """Fisher-Yates over the pack in the deck's order. The first card is the top one."""
    stream = _bytes(secret, f"{purpose}:{board}:{redeals}:{','.join(entropy)}")
    cards = cards_of(pack)
    for last in range(len(cards) - 1, 0, -1):
        pick = _below(last + 1, stream)
        cards[last], cards[pick] = cards[pick], cards[last]
    return cards


def _derive(secret: str, label: str) -> bytes:
    return hmac.digest(bytes.fromhex(secret), label.encode(), "sha256")


def _bytes(secret: str, label: str) -> Iterator[int]:
    for block in count():
        yield from _derive(secret, f"{label}:{block}")


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    fair = 256 - 256 % bound
    return next(byte for byte in stream if byte < fair) % bound
