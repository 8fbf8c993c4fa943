"""The events that only table enforcement has."""

from typing import Literal

from domain.actions import RevokeRemedy
from domain.cards.deck import Card
from domain.events.base import Fact, PerSeat


class LedOutOfTurn(Fact, frozen=True):
    """Unless it `stands`, the card went back. An `exposed` one must be played when it can be."""

    seat: int
    card: Card
    stands: bool
    exposed: bool


class RevokeClaimed(Fact, frozen=True):
    """This seat said that `offender` revoked in `trick`, and the log decided."""

    seat: int
    offender: int
    trick: int
    remedy: RevokeRemedy
    upheld: bool


class RevokeAdmitted(Fact, frozen=True):
    """This seat took back its own revoke."""

    seat: int
    trick: int


class PlayRewound(Fact, frozen=True):
    """This seat's card in `trick`, and all played after it, went back to the hands."""

    seat: int
    trick: int
    cards: tuple[Card, ...]


class PenaltyNoted(Fact, frozen=True):
    """This seat's offence adds these points when the deal is scored."""

    seat: int
    offence: Literal["misdeal", "revoke", "out_of_turn"]
    points: PerSeat


class RedealAsked(Fact, frozen=True):
    """This seat asked for the cards to be dealt again."""

    seat: int
    answering: tuple[int, ...]


class RedealAccepted(Fact, frozen=True):
    """This seat agreed to a redeal."""

    seat: int


class RedealRejected(Fact, frozen=True):
    """This seat refused a redeal."""

    seat: int


class DealThrownIn(Fact, frozen=True):
    """The cards go back, by agreement or by a ruling, and the same dealer deals again."""


class TrickCounted(Fact, frozen=True):
    """The winner of this trick counted it."""

    seat: int
    trick: int


class ScoreAccepted(Fact, frozen=True):
    """This seat ended its review of the deal."""

    seat: int


class RedealDemanded(Fact, frozen=True):
    """This seat's hand had the right to a redeal. The same seat then chooses the contract."""

    seat: int
