"""What a seat must play, as a list of obligations. Each narrows the choice if it can be met."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import Struct

from domain.cards.deck import Cards
from domain.language.words import say
from domain.refusal import RefusalCode
from domain.state.deal import Deal


class TurnToPlay(Struct, frozen=True, gc=False):
    """Where a seat stands when it is to play. On lead, `led` and `beaters` are empty."""

    deal: Deal
    hand: Cards
    trumps: Cards
    led: Cards
    beaters: Cards

    @property
    def void(self) -> bool:
        return bool(self.led and not self.hand & self.led)

    @property
    def on_lead(self) -> bool:
        return not self.led

    def can_follow_and_lose_with(self, cards: Cards) -> bool:
        """Whether it holds one of these in the suit led, which the trick already beats."""
        return bool(self.hand & self.led & cards & ~self.beaters)


@dataclass(frozen=True)
class Obligation:
    code: RefusalCode
    detail: str
    cards: Callable[[TurnToPlay], Cards]
    """The cards that meet it; none where it does not apply."""


Duty: TypeAlias = tuple[Obligation, ...]

FOLLOW_SUIT = Obligation(
    "must_follow_suit",
    say("You hold the suit led, so play a card of it.").english,
    lambda turn: turn.led,
)
TRUMP = Obligation(
    "must_trump",
    say("You cannot follow suit and you hold a trump, so play one.").english,
    lambda turn: turn.trumps if turn.void else 0,
)
TRUMP_TO_WIN = Obligation(
    "must_trump",
    say("You cannot follow suit and you hold a trump that beats the trick, so play one.").english,
    lambda turn: turn.trumps if turn.void and turn.hand & turn.beaters else 0,
)
OVERTRUMP = Obligation(
    "must_beat",
    say("You hold a trump that beats the trick, so play one that does.").english,
    lambda turn: turn.beaters if turn.void else 0,
)
BEAT = Obligation(
    "must_beat",
    say("You can beat the trick, so play a card that does.").english,
    lambda turn: turn.beaters,
)

FOLLOW: Duty = (FOLLOW_SUIT,)
MUST_TRUMP: Duty = (FOLLOW_SUIT, TRUMP)
RUFF: Duty = (FOLLOW_SUIT, TRUMP, OVERTRUMP)
HEAD: Duty = (FOLLOW_SUIT, TRUMP, BEAT)
AS_AT_LOO: Duty = (FOLLOW_SUIT, TRUMP_TO_WIN, BEAT)
