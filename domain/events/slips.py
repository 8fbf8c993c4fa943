"""The events of a game with real cards, whose log holds slips in place of deals and plays."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from domain.actions import SeatNumber
from domain.cards.deck import DECK, Card, Suit
from domain.events.base import Fact, PerSeat
from domain.events.director import DealNumber, PointsPerSeat

SLIP_VERSION = 2
"""Of the rules for taking a slip. Version 1 also took slips that could not count, and kept the
deals after the one that a correction made decisive."""

type _Counts = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
    Meta(max_length=16, description="One entry for each seat."),
]


class DoubledCard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """This seat showed and doubled this card."""

    seat: SeatNumber
    card: Card
    leader: Annotated[
        SeatNumber | None,
        Meta(description="Who led the trick, if the seat took its own card and the leader gains."),
    ] = None


class Slip(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What happened in a deal, or only the deal's `points`, or only the whole game's `scores`."""

    deal: Annotated[
        DealNumber | None, Meta(description="By default the next. An earlier one is corrected.")
    ] = None
    contract: Annotated[str, Meta(max_length=40)] | None = None
    declarer: Annotated[
        SeatNumber | None,
        Meta(description="Who chose the contract. The first deal sets the order."),
    ] = None
    trump: Literal["S", "H", "D", "C", "none"] | None = None
    bids: _Counts = ()
    tricks: _Counts = ()
    counts: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        Meta(max_length=16, description="For each seat: its diamonds, hearts, men or last two."),
    ] = ()
    taken: Annotated[
        dict[Card, SeatNumber],
        Meta(max_length=len(DECK), description="Who took the king of hearts and each queen."),
    ] = field(default_factory=dict)
    doubled: Annotated[tuple[DoubledCard, ...], Meta(max_length=len(DECK))] = ()
    out: Annotated[
        tuple[SeatNumber, ...], Meta(max_length=16, description="The order of going out.")
    ] = ()
    points: PointsPerSeat | None = None
    scores: PointsPerSeat | None = None
    swap_with: Annotated[
        DealNumber | None,
        Meta(description="In a correction: this other deal gets the contract and points it had."),
    ] = None

    @property
    def deals(self) -> frozenset[int | None]:
        """Those that it changes. None stands for the whole game."""
        return frozenset({self.deal, self.swap_with or self.deal})


class SlipWritten(Fact, frozen=True):
    """A slip, and the points that it gives. Without `seat` it is from whoever keeps the score."""

    slip: Slip
    points: PerSeat
    seat: int | None = None
    version: int = 1
    unconfirmed: Annotated[
        bool, Meta(description="It counts at once, as its player runs the tournament.")
    ] = False


class SlipConfirmed(Fact, frozen=True):
    """A player of another side agreed to the slip that was written at that seq."""

    seat: int
    slip: int
    version: int = 1


class SlipCounted(Fact, frozen=True):
    """These points are deal `number`'s from now on, or without a number the whole game's.

    Once the game has ended, `places` are the new ones. With `last_deal`, the deals up to that one
    count, and any after it are set aside.
    """

    number: int | None
    points: PerSeat
    declarer: int | None = None
    contract: str | None = None
    trump: Suit | None = None
    places: PerSeat | None = None
    last_deal: int | None = None
