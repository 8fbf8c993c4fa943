"""What can be asked of a game. The time, and any randomness, come in with the command."""

from msgspec import Struct, field

from domain.actions import Action
from domain.events.base import Actor
from domain.events.director import Remedy, Verdict
from domain.events.game import BotLevel, OnLeave, OptionValues, Seat, SetDeal, Venue, Visibility
from domain.events.slips import SLIP_VERSION, Slip
from domain.state.game import Game


class BaseCommand(Struct, frozen=True):
    at: int
    """Milliseconds since 1970."""
    by: Actor


class CreateGame(BaseCommand, kw_only=True, frozen=True):
    id: str
    ruleset: str
    secret: str
    """256 random bits, in hex."""
    options: OptionValues = field(default_factory=dict)
    rules_version: int | None = None
    """The newest, unless an old game is being checked."""
    seats: tuple[Seat, ...] | None = None
    """By default the creator takes seat 0 and the rest are open."""
    deals: tuple[SetDeal, ...] = ()
    visibility: Visibility = "public"
    rated: bool = True
    turn_seconds: int | None = None
    entropy: str | None = None
    """A digest, from `shuffle.entropy_digest`."""
    directors: tuple[str, ...] = ()
    tournament: str | None = None
    fixed_deals: int | None = None
    """Duplicate: exactly so many boards, with fixed dealers, no target and no tie-break."""
    embargo: bool = False
    """The game's end does not release it; `Release` does."""
    secret_given: bool = False
    """Other tables share the secret, so this one takes no entropy."""
    imported: bool = False
    venue: Venue = "online"
    fill_after: int | None = None
    """Seconds after which house bots take the empty seats."""
    transcript: bool = False
    """It copies `deals` from a real table: mistakes in play stand, and it ends with them."""
    on_leave: OnLeave = "end"
    matched: bool = False
    """Matchmaking sets the table, so it belongs to all who sit down."""


class TakeSeat(BaseCommand, frozen=True):
    seat: int | None = None
    entropy: str | None = None
    """A digest, from `shuffle.entropy_digest`."""


class LeaveSeat(BaseCommand, frozen=True):
    """Also declines a reserved seat, or lets the table's creator take a house bot out."""

    seat: int | None = None


class MoveSeat(BaseCommand, frozen=True):
    """Matchmaking seats this player at the table `game` instead."""

    seat: int
    game: str


class GiveSeatToBot(BaseCommand, frozen=True):
    seat: int | None = None
    level: BotLevel = "club"


class SeatBots(BaseCommand, frozen=True):
    """The table has waited long enough. It comes from the clock."""

    level: BotLevel = "club"


class OfferRematch(BaseCommand, frozen=True):
    game: str


class WriteSlip(BaseCommand, frozen=True):
    slip: Slip
    seat: int | None = None
    version: int = SLIP_VERSION
    is_official: bool = False
    """The player also runs this table's tournament."""
    ask_first: bool = False
    """Refuse a slip that looks like a mistake."""


class ConfirmSlip(BaseCommand, frozen=True):
    slip: int | None = None
    """The seq of the slip that the player saw."""
    seat: int | None = None
    version: int = SLIP_VERSION


class Act(BaseCommand, frozen=True):
    """A player acts for a seat of theirs; a house bot or the clock for the seat named."""

    action: Action
    seat: int | None = None
    decision: int | None = None


class CallOff(BaseCommand, frozen=True):
    """The service aborts a game: nobody filled it, or its imported record stops short."""


class Abandon(BaseCommand, frozen=True):
    """The clock resigns for the seats to act, or with `turn_seconds` for those long away."""


class MarkAway(BaseCommand, frozen=True):
    """It comes from the clock. Logs of 1.1 lack it, so it does not follow a timeout by itself."""

    seat: int


class GiveTimeBack(BaseCommand, frozen=True):
    since: int
    until: int


class Release(BaseCommand, frozen=True):
    """No other table plays these deals any more."""


class OpenDispute(BaseCommand, frozen=True):
    event: int
    statement_digest: str
    seat: int | None = None
    private: bool = False


class AnswerDispute(BaseCommand, frozen=True):
    dispute: int
    statement_digest: str
    seat: int | None = None


class WithdrawDispute(BaseCommand, frozen=True):
    dispute: int


class MakeRuling(BaseCommand, frozen=True):
    verdict: Verdict
    reason_digest: str
    dispute: int | None = None
    remedy: Remedy | None = None
    supersedes: int | None = None
    unscored: Game | None = None
    """For a remedy in tricks: the game just before its deal was scored. See `rescoring`."""
    follows_appeals: bool = True
    """False only to check a ruling of 1.1, which took no ruling but `supersedes` out of force."""


class Look(BaseCommand, frozen=True):
    """A director is about to see all the hands."""


class Substitute(BaseCommand, frozen=True):
    seat: int
    player: str | None = None
    bot: BotLevel | None = None


class Forfeit(BaseCommand, frozen=True):
    seats: tuple[int, ...]


class MoveForfeit(BaseCommand, frozen=True):
    seats: tuple[int, ...]


class UndoForfeit(BaseCommand, frozen=True):
    secret: str | None = None
    """256 random bits, in hex. Only a game whose cards were released takes it."""


class ReplaceTable(BaseCommand, frozen=True):
    """The game's tournament no longer has this table."""


type DirectorCommand = MakeRuling | Look | Substitute | Forfeit | MoveForfeit | UndoForfeit
type Command = (
    CreateGame
    | TakeSeat
    | LeaveSeat
    | MoveSeat
    | GiveSeatToBot
    | SeatBots
    | OfferRematch
    | WriteSlip
    | ConfirmSlip
    | Act
    | CallOff
    | Abandon
    | MarkAway
    | GiveTimeBack
    | Release
    | ReplaceTable
    | OpenDispute
    | AnswerDispute
    | WithdrawDispute
    | DirectorCommand
)
