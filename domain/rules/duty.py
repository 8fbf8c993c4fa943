"""What a seat must play, as a list of obligations. Each narrows the choice if it can be met."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal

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


# When a demand applies. They are bits, to be joined with `|`.
ON_LEAD: Final = 1
WHEN_FOLLOWING: Final = 2
WHEN_VOID: Final = 4
WHEN_VOID_AND_ABLE_TO_WIN: Final = 8
WHEN_ONE_WOULD_FOLLOW_AND_LOSE: Final = 16


@dataclass(frozen=True)
class Demand:
    """An obligation's cards, in a form that the fast search can read too."""

    cards: Literal["trumps", "beaters"] | Callable[[Deal], Cards]
    """A function may turn on the contract, but not on the play."""
    when: int
    until_one_is_taken: Cards = 0

    def __call__(self, turn: TurnToPlay) -> Cards:
        if self.until_one_is_taken and not turn.deal.none_taken(self.until_one_is_taken):
            return 0
        named = self.cards
        cards: Cards = getattr(turn, named) if isinstance(named, str) else named(turn.deal)
        if turn.on_lead:
            now = ON_LEAD
        elif turn.void:
            now = WHEN_VOID | (WHEN_VOID_AND_ABLE_TO_WIN if turn.hand & turn.beaters else 0)
        else:
            loses = turn.can_follow_and_lose_with(cards)
            now = WHEN_FOLLOWING | (WHEN_ONE_WOULD_FOLLOW_AND_LOSE if loses else 0)
        return cards if self.when & now else 0


@dataclass(frozen=True)
class Obligation:
    code: RefusalCode
    detail: str
    cards: Callable[[TurnToPlay], Cards]
    """The cards that meet it; none where it does not apply."""


type Duty = tuple[Obligation, ...]

FOLLOW_SUIT = Obligation(
    "must_follow_suit",
    say("You hold the suit led, so play a card of it.").english,
    lambda turn: turn.led,
)
TRUMP = Obligation(
    "must_trump",
    say("You cannot follow suit and you hold a trump, so play one.").english,
    Demand("trumps", WHEN_VOID),
)
TRUMP_TO_WIN = Obligation(
    "must_trump",
    say("You cannot follow suit and you hold a trump that beats the trick, so play one.").english,
    Demand("trumps", WHEN_VOID_AND_ABLE_TO_WIN),
)
OVERTRUMP = Obligation(
    "must_beat",
    say("You hold a trump that beats the trick, so play one that does.").english,
    Demand("beaters", WHEN_VOID),
)
BEAT = Obligation(
    "must_beat",
    say("You can beat the trick, so play a card that does.").english,
    Demand("beaters", WHEN_FOLLOWING | WHEN_VOID),
)

FOLLOW: Duty = (FOLLOW_SUIT,)
MUST_TRUMP: Duty = (FOLLOW_SUIT, TRUMP)
RUFF: Duty = (FOLLOW_SUIT, TRUMP, OVERTRUMP)
HEAD: Duty = (FOLLOW_SUIT, TRUMP, BEAT)
AS_AT_LOO: Duty = (FOLLOW_SUIT, TRUMP_TO_WIN, BEAT)
