"""One secret, committed to at creation, gives the draw and every round's deals.

The keys form a chain in which each hashes to the one before, and key 0 to the commitment. So a
key can be checked the moment it is shown, and says nothing about the rounds still to come.
"""

import base64
import hmac
from collections.abc import Sequence
from hashlib import sha256

from domain.events.game import SetDeal
from domain.game.chain import canonical

MAX_ROUNDS = 200


def link(key: bytes) -> bytes:
    # The prefix keeps these apart from the plain SHA-256 that a game publishes of its secret.
    return sha256(b"round" + key).digest()


def round_key(secret: bytes, number: int, of: int = MAX_ROUNDS) -> bytes:
    """Key 0 makes the draw. `secret` is key `of`."""
    for _ in range(of - number):
        secret = link(secret)
    return secret


def commitment(secret: bytes) -> str:
    return link(round_key(secret, 0)).hex()


def derive(key: bytes, entropy: str, purpose: str) -> bytes:
    return hmac.digest(key, f"{entropy}:{purpose}".encode(), "sha256")


def pooled(digests: Sequence[str]) -> str:
    return sha256("".join(digests).encode()).hexdigest()


def seal(key: bytes, deals: Sequence[SetDeal]) -> str:
    return hmac.digest(key, canonical(deals), "sha256").hex()


def game_id(tournament: str, round_number: int, table: int, draw: int = 0) -> str:
    again = f":{draw}" if draw else ""
    digest = sha256(f"{tournament}:{round_number}:{table}{again}".encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()
