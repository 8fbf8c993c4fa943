"""The events of a game's life, from its creation to its release."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.actions import CardList, SeatNumber
from domain.events.base import Fact, PerSeat, Salt
from domain.time import Stamp

BotLevel = Literal["club", "random", "expert"]
type Visibility = Literal["public", "private"]
type Venue = Literal["online", "in_person"]
type OnLeave = Literal["end", "bot"]
type OptionValues = dict[str, bool | int | str | None]
type EndReason = Literal["completed", "resigned", "forfeited", "revoke", "aborted", "voided"]


class Seat(Struct, frozen=True, gc=False, omit_defaults=True):
    """A seat holds a `player`, a house `bot` or a `guest`. Otherwise it is open, or `reserved`."""

    player: str | None = None
    bot: BotLevel | None = None
    reserved: str | None = None
    guest: bool = False

    @property
    def filled(self) -> bool:
        return self.player is not None or self.bot is not None or self.guest


class SetDeal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A deal set by hand. The cards that it leaves out are shuffled under its `stock`."""

    hands: Annotated[tuple[CardList, ...], Meta(max_length=16)]
    dealer: SeatNumber | None = None
    stock: Annotated[CardList, Meta(description="Top card first.")] = ()
    trump: Annotated[
        Literal["S", "H", "D", "C", "none"] | None,
        Meta(description="Trumps games only. Without it the dealer's last card is turned."),
    ] = None
    declarer: Annotated[
        SeatNumber | None, Meta(description="Trix and King, first deal only: who chooses first.")
    ] = None


class GameCreated(Fact, frozen=True):
    """Pins the rules, and commits to the secret from which all shuffles follow."""

    id: str
    ruleset: str
    rules_version: int
    options: OptionValues
    seats: tuple[Seat, ...]
    visibility: Visibility
    rated: bool
    hand_set: bool
    commitment: str
    turn_seconds: int | None = None
    entropy: str | None = None
    directors: tuple[str, ...] = ()
    tournament: str | None = None
    fixed_deals: int | None = None
    embargo: bool = False
    secret_given: bool = False
    imported: bool = False
    secret: str | None = None
    deals: tuple[SetDeal, ...] = ()
    salt: Salt = None
    venue: Venue = "online"
    fill_after: int | None = None
    transcript: bool = False
    on_leave: OnLeave = "end"
    matched: Annotated[bool, Meta(description="Matchmaking set this table.")] = False


class SeatTaken(Fact, frozen=True):
    """A player sat down. `entropy` is the SHA-256 of what they added to the shuffles."""

    seat: int
    player: str
    entropy: str | None = None


class SeatLeft(Fact, frozen=True):
    """A player got up before the start, or the table's creator took a house bot out."""

    seat: int


class SeatMoved(Fact, frozen=True):
    """Matchmaking moved this seat's player to the table `game`, so the seat is open."""

    seat: int
    game: str


class SeatGivenToBot(Fact, frozen=True):
    """The table's creator gave this empty seat to a house bot."""

    seat: int
    level: BotLevel


class SeatDeclined(Fact, frozen=True):
    """The player for whom this seat was reserved will not take it, so it is open."""

    seat: int


class BotsSeated(Fact, frozen=True):
    """The wait was over, and house bots took the empty seats."""

    level: BotLevel


class RematchOffered(Fact, frozen=True):
    """The same seats were invited to this new game, in place of any offered before."""

    game: str


class GameStarted(Fact, frozen=True):
    """The last seat was filled."""


class Reseated(Fact, frozen=True):
    """Partners were drawn. Seat `i` now holds whoever sat at `order[i]`."""

    order: PerSeat


class CutWon(Fact, frozen=True):
    """This seat won the cut, and deals first."""

    seat: int


class TimeGivenBack(Fact, frozen=True):
    """The service was down for this span, which does not count against any clock."""

    since: Stamp
    until: Stamp


class SeatAway(Fact, frozen=True):
    """This seat ran out of time three times in a row, so the clock no longer waits for it."""

    seat: int


class SeatBack(Fact, frozen=True):
    """The seat that was away takes its own turns again."""

    seat: int


class Resigned(Fact, frozen=True):
    """This seat gave up the game. When the clock caused it, the seat had walked away."""

    seat: int


class SeatTakenOver(Fact, frozen=True):
    """A house bot plays on for the seat that resigned, which will be placed last."""

    seat: int
    level: BotLevel


class Aborted(Fact, frozen=True):
    """The game was called off."""


class PoolShared(Fact, frozen=True):
    """What was left in the pool at the end went back to the seats."""

    points: PerSeat


class GameEnded(Fact, frozen=True):
    """The table result. An aborted or voided game has no `places`; `losers` are placed last."""

    reason: EndReason
    scores: PerSeat
    places: PerSeat | None = None
    losers: tuple[int, ...] = ()


class GameReleased(Fact, frozen=True):
    """All of the game is now open to whoever may read it."""

    secret: str
