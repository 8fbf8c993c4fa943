"""The events of one deal."""

from typing import Literal

from domain.cards.deck import Card, Suit
from domain.events.base import Fact, PerSeat, Salt

type StopReason = Literal["passed_out", "unopposed", "flush", "conceded"]


class Dealt(Fact, frozen=True):
    """The hands in the order dealt, null where hidden. A redeal keeps its `board`."""

    number: int
    board: int
    redeals: int
    dealer: int
    hands: tuple[tuple[Card, ...] | None, ...]
    stock: tuple[Card, ...] = ()
    salt: Salt = None


class Anted(Fact, frozen=True):
    """Counters went into the pool."""

    points: PerSeat
    pool: int


class PhaseOpened(Fact, frozen=True):
    """The deal moved on to a phase, in which this seat is first."""

    phase: str
    seat: int


class CardTurned(Fact, frozen=True):
    """A card was turned for trumps."""

    card: Card
    trump: Suit


class TrumpSet(Fact, frozen=True):
    """Trumps were fixed beforehand. Null is no trumps."""

    trump: Suit | None


class TrumpCalled(Fact, frozen=True):
    """This seat named trumps."""

    seat: int
    suit: Suit


class DeclarerNamed(Fact, frozen=True):
    """This seat chooses the contract: the king in Trix, the declarer in King."""

    seat: int


class ContractChosen(Fact, frozen=True):
    """The contract of this deal."""

    seat: int
    contract: str


class Doubled(Fact, frozen=True):
    """This seat showed and doubled these cards, or none."""

    seat: int
    cards: tuple[Card, ...]


class BidMade(Fact, frozen=True):
    """This seat undertook to win exactly this many tricks."""

    seat: int
    tricks: int


class Passed(Fact, frozen=True):
    """This seat declined, or laid no card."""

    seat: int


class Declared(Fact, frozen=True):
    """This seat is the Man."""

    seat: int


class Challenged(Fact, frozen=True):
    """This seat said contre."""

    seat: int


class Robbed(Fact, frozen=True):
    """This seat took these cards face up. `left` is the plain card that ended the run."""

    seat: int
    cards: tuple[Card, ...]
    left: Card | None = None


class CardsDrawn(Fact, frozen=True):
    """This seat took cards from the stock, face down."""

    seat: int
    count: int
    cards: tuple[Card, ...] = ()
    salt: Salt = None


class Discarded(Fact, frozen=True):
    """This seat put a card away, face down."""

    seat: int
    card: Card | None = None
    salt: Salt = None


class Stayed(Fact, frozen=True):
    """This seat stayed in, and put `count` cards away to exchange them."""

    seat: int
    count: int
    cards: tuple[Card, ...] = ()
    salt: Salt = None


class Dropped(Fact, frozen=True):
    """This seat threw its hand in."""

    seat: int


class TrumpsAnnounced(Fact, frozen=True):
    """How many trumps each seat holds."""

    counts: PerSeat


class CardsShown(Fact, frozen=True):
    """This seat showed these cards to all."""

    seat: int
    cards: tuple[Card, ...]


class HandShown(Fact, frozen=True):
    """This seat's hand lies open to the seats in `to`, for the rest of the deal."""

    seat: int
    to: tuple[int, ...]
    cards: tuple[Card, ...] = ()
    salt: Salt = None


class Signalled(Fact, frozen=True):
    """This seat pointed at a card of its partner, `to`."""

    seat: int
    to: int
    card: Card | None = None
    salt: Salt = None


class CardPlayed(Fact, frozen=True):
    """A card went to the trick, or to a row of the layout."""

    seat: int
    card: Card
    civil: bool = False


class TrickWon(Fact, frozen=True):
    """This seat won the trick, and leads next."""

    seat: int


class WentOut(Fact, frozen=True):
    """This seat laid its last card."""

    seat: int


class StakeRaised(Fact, frozen=True):
    """This seat offered `stake`. Until the seats `answering` accept, `standing` is at stake."""

    seat: int
    stake: int
    standing: int
    answering: tuple[int, ...]


class RaiseAccepted(Fact, frozen=True):
    """This seat accepted the higher stake for its side."""

    seat: int


class StakeAgreed(Fact, frozen=True):
    """The higher stake stands."""

    stake: int


class Conceded(Fact, frozen=True):
    """This seat gave up the deal."""

    seat: int


class ClaimMade(Fact, frozen=True):
    """This seat claimed so many of the remaining tricks."""

    seat: int
    tricks: int
    answering: tuple[int, ...]


class ClaimAccepted(Fact, frozen=True):
    """This seat agreed to the claim."""

    seat: int


class ClaimRejected(Fact, frozen=True):
    """This seat refused the claim, and play goes on."""

    seat: int


class ClaimWithdrawn(Fact, frozen=True):
    """The claimer took the claim back, and play goes on."""

    seat: int


class ClaimSettled(Fact, frozen=True):
    """All agreed. `winners` has the seat that takes each of the remaining tricks."""

    winners: tuple[int, ...]


class DealStopped(Fact, frozen=True):
    """The deal is scored without being played out."""

    reason: StopReason


class DealScored(Fact, frozen=True):
    """What the deal adds to each score, and what a pool then holds."""

    number: int
    points: PerSeat
    pool: int | None = None


class StakePaid(Fact, frozen=True):
    """What the deal adds to each seat's counters."""

    counters: PerSeat


class DealerChosen(Fact, frozen=True):
    """This seat named the next dealer."""

    seat: int
    dealer: int
