"""What a seat must play, as a list of obligations. Each narrows the choice if it can be met."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import Struct

from domain.cards import Cards
from domain.deal import Deal
from domain.refusal import RefusalCode


class Spot(Struct, frozen=True, gc=False):
    """Where a seat stands when it is to play. On lead, `led` and `beaters` are empty."""

    deal: Deal
    hand: Cards
    trumps: Cards
    led: Cards
    beaters: Cards

    @property
    def void(self) -> bool:
        return bool(self.led and not self.hand & self.led)


@dataclass(frozen=True)
class Obligation:
    code: RefusalCode
    detail: str
    cards: Callable[[Spot], Cards]
    """The cards that meet it; none where it does not apply."""


Duty: TypeAlias = tuple[Obligation, ...]

FOLLOW_SUIT = Obligation(
    "must_follow_suit", "You hold the suit led, so play a card of it.", lambda spot: spot.led
)
TRUMP = Obligation(
    "must_trump",
    "You cannot follow suit and you hold a trump, so play one.",
    lambda spot: spot.trumps if spot.void else 0,
)
TRUMP_TO_WIN = Obligation(
    "must_trump",
    "You cannot follow suit and you hold a trump that beats the trick, so play one.",
    lambda spot: spot.trumps if spot.void and spot.hand & spot.beaters else 0,
)
OVERTRUMP = Obligation(
    "must_beat",
    "You hold a trump that beats the trick, so play one that does.",
    lambda spot: spot.beaters if spot.void else 0,
)
BEAT = Obligation(
    "must_beat", "You can beat the trick, so play a card that does.", lambda spot: spot.beaters
)

FOLLOW: Duty = (FOLLOW_SUIT,)
MUST_TRUMP: Duty = (FOLLOW_SUIT, TRUMP)
RUFF: Duty = (FOLLOW_SUIT, TRUMP, OVERTRUMP)
HEAD: Duty = (FOLLOW_SUIT, TRUMP, BEAT)
AS_AT_LOO: Duty = (FOLLOW_SUIT, TRUMP_TO_WIN, BEAT)
