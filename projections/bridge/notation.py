"""How both formats spell seats, cards and calls, and what an auction comes to."""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from domain.cards.deck import RANKS, SUITS
from projections.bridge.board import SEAT_NAMES, Trump

_SEATS: Final = {
    spelling: seat for seat, name in enumerate(SEAT_NAMES) for spelling in (name[0], name.upper())
}
_CARDS: Final = {
    spelling: rank + suit
    for rank in RANKS
    for suit in SUITS
    for spelling in (suit + rank, rank + suit)
}
_SYMBOLS: Final = str.maketrans("♠♥♦♣♤♡♢♧", "".join(SUITS) * 2, "\ufe0e\ufe0f")
_BID: Final = re.compile(r"[1-7](NT?|[SHDC])")

PASS: Final = "P"
DOUBLES: Final = frozenset({"X", "XX"})
# Other spellings of calls.
CALLS: Final = {
    "PASS": [PASS],
    "AP": [PASS] * 3,
    "D": ["X"],
    "DBL": ["X"],
    "R": ["XX"],
    "RDBL": ["XX"],
}
# A seat that lost its turn to a call out of rotation.
SKIPPED: Final = "^S"


class Contract(NamedTuple):
    trump: Trump
    declarer: int
    # False while the auction lacks its closing passes.
    final: bool


def plain(text: str) -> str:
    """Upper case, with `T` for ten and letters for the suit symbols."""
    return (text if text.isascii() else text.translate(_SYMBOLS)).upper().replace("10", "T")


def seat_of(text: str) -> int | None:
    return _SEATS.get(text.strip().upper())


def card_of(token: str) -> str | None:
    """A `plain` card, suit or rank first, as the domain spells it."""
    return _CARDS.get(token)


def trump_of(denomination: str) -> Trump:
    return next((suit for suit in SUITS if suit == denomination), "none")


def contract_of(calls: Iterable[str], first: int) -> Contract | None:
    """The last bid's suit, declared by whoever of that side named it first.

    None if nobody bid, or if a call cannot be read.
    """
    named_by: dict[tuple[int, str], int] = {}
    last: tuple[Trump, int] | None = None
    passes = 0
    for turn, call in enumerate(calls, first):
        passes = passes + 1 if call == PASS else 0
        if bid := _BID.fullmatch(call):
            trump = trump_of(bid[1])
            last = trump, named_by.setdefault((turn % 2, trump), turn % 4)
        elif call not in (PASS, SKIPPED, *DOUBLES):
            return None
    return Contract(*last, final=passes >= 3) if last else None


def all_passed(calls: list[str]) -> bool:
    return len(calls) >= 3 and set(calls) == {PASS}


def quoted(text: str) -> str:
    """A short, printable piece of the file, for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def label_of(text: str, longest: int = 40) -> str | None:
    """The name of a board, a room, a player or an event, safe to print."""
    label = "".join(filter(str.isprintable, text[:longest])).strip()
    return None if label in ("", "?") else label
