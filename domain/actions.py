"""What a seat can say or do."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.cards.deck import DECK, Card, Cards, Suit, cards_of

type SeatNumber = Annotated[int, Meta(ge=0, le=15, description="Seats count from 0.")]
type TrickCount = Annotated[int, Meta(ge=0, le=len(DECK))]
type CardList = Annotated[tuple[Card, ...], Meta(max_length=len(DECK))]
RevokeRemedy = Literal["correction", "penalty"]


def snake_case(name: str) -> str:
    """The `type` of an action or an event is its class's name in snake case."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class BaseAction(
    Struct, frozen=True, gc=False, tag=snake_case, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class PlayCard(BaseAction, tag="play", frozen=True):
    """Play a card to the trick, or lay it on a row. `civil` says "Pam be civil" in Loo."""

    card: Card
    civil: bool = False


class Pass(BaseAction, frozen=True):
    """Decline what is asked, or lay no card."""


class ChooseContract(BaseAction, frozen=True):
    """Name the contract of this deal."""

    contract: Annotated[str, Meta(max_length=40)]


class Double(BaseAction, frozen=True):
    """Show and double these penalty cards, or none."""

    cards: CardList


class CallTrump(BaseAction, frozen=True):
    """Name trumps."""

    suit: Suit


class Bid(BaseAction, frozen=True):
    """Undertake to win exactly this many tricks."""

    tricks: TrickCount


class Rob(BaseAction, frozen=True):
    """Take the turned card, and whatever comes with it."""


class Discard(BaseAction, frozen=True):
    """Put a card away face down, after robbing."""

    card: Card


class Declare(BaseAction, frozen=True):
    """Become the Man, who undertakes to win the deal."""


class Contre(BaseAction, frozen=True):
    """Bet that the Man will fail."""


class Stay(BaseAction, frozen=True):
    """Stay in the deal, and exchange these cards."""

    cards: CardList


class Drop(BaseAction, frozen=True):
    """Throw the hand in for this deal."""


class ChooseDealer(BaseAction, frozen=True):
    """Name the next dealer."""

    seat: SeatNumber


class Signal(BaseAction, frozen=True):
    """Point at one of partner's cards."""

    card: Card


class Raise(BaseAction, frozen=True):
    """Offer to raise the stake by one counter."""


class AcceptRaise(BaseAction, frozen=True):
    """Agree to the higher stake."""


class Concede(BaseAction, frozen=True):
    """Give up this deal."""


class Count(BaseAction, frozen=True):
    """Count the trick just won, so that it scores."""


class Claim(BaseAction, frozen=True):
    """Show the hand to the opponents, and claim this many of the tricks not yet complete."""

    tricks: TrickCount


class AcceptClaim(BaseAction, frozen=True):
    """Agree to the claim."""


class RejectClaim(BaseAction, frozen=True):
    """Refuse the claim: play goes on."""


class WithdrawClaim(BaseAction, frozen=True):
    """Take one's own claim back: play goes on."""


class ClaimRevoke(BaseAction, frozen=True):
    """Say that a seat revoked in a trick. Tricks count from 1."""

    seat: SeatNumber
    trick: TrickCount
    remedy: RevokeRemedy


class CorrectRevoke(BaseAction, frozen=True):
    """Take back one's own revoke, before its trick is complete."""


class Redeal(BaseAction, frozen=True):
    """Ask for the cards to be dealt again."""


class AcceptRedeal(BaseAction, frozen=True):
    """Agree to a redeal."""


class RejectRedeal(BaseAction, frozen=True):
    """Refuse a redeal: the deal stands."""


class DemandRedeal(BaseAction, frozen=True):
    """Show a hand that has the right to it, and have the cards dealt again."""


class AcceptScore(BaseAction, frozen=True):
    """End one's review of the deal."""


class Resign(BaseAction, frozen=True):
    """Give up the game: this side is placed last."""


class ComeBack(BaseAction, frozen=True):
    """Take one's turns again, after being away."""


class Abort(BaseAction, frozen=True):
    """Call off a game that has not started. Only its creator may."""


Action = (
    PlayCard
    | Pass
    | ChooseContract
    | Double
    | CallTrump
    | Bid
    | Rob
    | Discard
    | Declare
    | Contre
    | Stay
    | Drop
    | ChooseDealer
    | Signal
    | Raise
    | AcceptRaise
    | Concede
    | Count
    | Claim
    | AcceptClaim
    | RejectClaim
    | WithdrawClaim
    | ClaimRevoke
    | CorrectRevoke
    | Redeal
    | AcceptRedeal
    | RejectRedeal
    | AcceptScore
    | Resign
    | Abort
    | DemandRedeal
    | ComeBack
)

_PLAYS = {card: PlayCard(card) for card in DECK}


def plays_of(cards: Cards) -> list[Action]:
    return [_PLAYS[card] for card in cards_of(cards)]


def name_of(action: Action) -> str:
    return str(action.__struct_config__.tag)
