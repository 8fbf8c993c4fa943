"""Disputes, and what a director does. Free text lives beside the log; a salted digest is here."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from domain.actions import SeatNumber, TrickCount
from domain.events.base import Fact, PerSeat
from domain.events.game import BotLevel

type Verdict = Literal["upheld", "dismissed"]
type DealNumber = Annotated[int, Meta(ge=1, le=1000)]
_MOST_POINTS = 1_000_000
type PointsPerSeat = Annotated[
    tuple[Annotated[int, Meta(ge=-_MOST_POINTS, le=_MOST_POINTS)], ...], Meta(max_length=16)
]
type AlsoSuperseded = Annotated[
    tuple[int, ...], Meta(description="The rulings that the superseded one had let stand.")
]
type Restored = Annotated[
    tuple[int, ...],
    Meta(description="The rulings that the superseded one had overturned. They count again."),
]


class BaseRemedy(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class AdjustScore(BaseRemedy, tag="adjust_score", frozen=True):
    """These points, one entry a seat, replace those that the deal scored at the table."""

    deal: DealNumber
    points: PointsPerSeat


class GivePenalty(BaseRemedy, tag="penalty", frozen=True):
    """This seat's side loses these points in `deal`: by default the one in play, or the last."""

    seat: SeatNumber
    points: Annotated[int, Meta(ge=1, le=_MOST_POINTS)]
    deal: DealNumber | None = None


class OrderRedeal(BaseRemedy, tag="redeal", frozen=True):
    """The deal in play is thrown in and dealt again."""


class VoidGame(BaseRemedy, tag="void", frozen=True):
    """The game counts for nothing. If it is still in play, it ends."""


class SetResult(BaseRemedy, tag="set_result", frozen=True):
    """These are the scores of a game that has ended, however it did, and places go by them."""

    scores: PointsPerSeat


class AverageDeal(BaseRemedy, tag="average_deal", frozen=True):
    """Duplicate: this board scores nothing at this table, and every side gets an average."""

    deal: Annotated[int, Meta(ge=1, le=1000, description="The board's number in the round.")]


class SettleClaim(BaseRemedy, tag="settle_claim", frozen=True):
    """The claim that was accepted gets this many of the rest, and the deal is scored again."""

    claim: Annotated[int, Meta(ge=1, le=2**31 - 1, description="The seq of the claim.")]
    tricks: TrickCount


class TransferTricks(BaseRemedy, tag="transfer_tricks", frozen=True):
    """The last tricks that one seat's side won go to another seat, and the deal is scored again."""

    deal: DealNumber
    giver: SeatNumber = field(name="from")
    to: SeatNumber
    tricks: Annotated[int, Meta(ge=1, le=52)]


Rescoring = SettleClaim | TransferTricks
type Remedy = (
    AdjustScore | GivePenalty | OrderRedeal | VoidGame | SetResult | AverageDeal | Rescoring
)


class DisputeOpened(Fact, frozen=True):
    """This seat disputed the event with that seq. The dispute is known by this event's seq."""

    seat: int
    event: int
    statement_digest: str
    stops_clock: bool
    private: bool = False


class DisputeAnswered(Fact, frozen=True):
    """This seat replied to the dispute with that seq."""

    seat: int
    dispute: int
    statement_digest: str


class DisputeWithdrawn(Fact, frozen=True):
    """The player who opened the dispute took it back."""

    dispute: int


class RulingMade(Fact, frozen=True):
    """A director's decision, known by this event's seq. It may supersede an earlier one."""

    verdict: Verdict
    reason_digest: str
    dispute: int | None = None
    remedy: Remedy | None = None
    supersedes: int | None = None
    scored: Annotated[
        AdjustScore | None, Meta(description="What the ruleset makes of a remedy in tricks.")
    ] = None
    also_supersedes: AlsoSuperseded = ()
    restores: Restored = ()


class DirectorLooked(Fact, frozen=True):
    """A director looked at all the hands before the game was released."""


class SeatSubstituted(Fact, frozen=True):
    """Another player, or a house bot, took this seat over."""

    seat: int
    player: str | None = None
    bot: BotLevel | None = None


class Forfeited(Fact, frozen=True):
    """The game was ended, with these seats' sides last.

    If `by` has the id of the tournament or of the game, no person decided it: the players had
    withdrawn, or erased their accounts.
    """

    seats: tuple[int, ...]


class ForfeitMoved(Fact, frozen=True):
    """These seats' sides forfeit in place of those before, which gives these `places`."""

    seats: tuple[int, ...]
    places: PerSeat


class ForfeitUndone(Fact, frozen=True):
    """The game goes on. If its cards were released, the deals to come follow from a new secret."""

    commitment: str | None = None
    secret: str | None = None


class TableReplaced(Fact, frozen=True):
    """The tournament drew this game's round again, or took it back. The game counts for nothing."""
