"""What the tournament routes take."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from domain.events.game import OptionValues, Venue, Visibility
from domain.events.slips import Slip
from domain.game.chain import LAST_SEQ
from domain.tournament.conditions import USUAL_TURN_SECONDS
from domain.tournament.events import Fill, Format, Partnerships, Seeding, TieBreak
from domain.tournament.keys import MAX_ROUNDS
from domain.tournament.state import Status
from service.eventlog import sse
from service.features.accounts import names
from service.http import Body, PageQuery

Id = Annotated[str, Meta(min_length=1, max_length=64)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Directors = Annotated[list[Id], Meta(max_length=20)]
Appeals = Annotated[list[Id], Meta(max_length=16, description="Who hears appeals.")]
TieBreaks = Annotated[list[TieBreak], Meta(max_length=5, extra_json_schema={"uniqueItems": True})]
DealCount = Annotated[int, Meta(ge=1, le=200)]
TurnSeconds = Annotated[int, Meta(ge=1, le=86_400)]
BreakSeconds = Annotated[int, Meta(ge=0, le=7 * 86_400)]
Minutes = Annotated[int, Meta(ge=1, le=1440)]
SeatNumber = Annotated[int, Meta(ge=0, le=6)]
Seats = Annotated[list[SeatNumber], Meta(min_length=1, max_length=7)]
Invite = Annotated[
    Annotated[str, Meta(max_length=128)] | None,
    Meta(description="The invite of a private tournament, for those who are not in it."),
]


class NewTournament(Body):
    """A tournament's conditions of play. They can be changed until the start."""

    name: names.Name
    ruleset: Id
    format: Format
    options: Annotated[OptionValues, Meta(description="The ruleset's, as for a game.")] = field(
        default_factory=dict
    )
    partnerships: Annotated[
        Partnerships | None,
        Meta(description="Only where the game has partners; `fixed` if left out."),
    ] = None
    rounds: Annotated[
        RoundNumber | None,
        Meta(description="If left out: a whole round robin, log2 of a Swiss field, 1 duplicate."),
    ] = None
    deals_per_round: Annotated[
        DealCount | None,
        Meta(description="For duplicate only. Needed unless the rules fix a game's length."),
    ] = None
    tie_breaks: Annotated[
        TieBreaks | None,
        Meta(description="In order. If left out, those usual for the format."),
    ] = None
    fill: Annotated[Fill, Meta(description="What becomes of those who do not fill a table.")] = (
        "bots"
    )
    turn_seconds: Annotated[TurnSeconds | None, Meta(description="Null for no clock.")] = (
        USUAL_TURN_SECONDS
    )
    rated: bool = True
    auto_advance: Annotated[
        bool | None,
        Meta(
            description="Rounds follow by themselves, and the last one finishes it. If left out: "
            "true online, and false with real cards."
        ),
    ] = None
    break_seconds: Annotated[
        BreakSeconds, Meta(description="The pause before a round follows by itself.")
    ] = 0
    directors: Annotated[Directors | None, Meta(description="The organiser, if left out.")] = None
    venue: Annotated[
        Venue, Meta(description="With real cards there is no clock, and `fill` is `byes`.")
    ] = "online"
    visibility: Annotated[
        Visibility, Meta(description="A private one has an `invite`, and is unrated.")
    ] = "public"
    seeding: Annotated[
        Seeding | None, Meta(description="For a knockout only; `entry_order` if left out.")
    ] = None
    round_minutes: Annotated[
        Minutes | None, Meta(description="What the wall's timer counts down from. It ends nothing.")
    ] = None
    appeals: Appeals = field(default_factory=list)
    broadcast: Annotated[
        bool,
        Meta(description="Open each deal, once it is over at every table that plays it."),
    ] = False
    broadcast_delay: Annotated[
        BreakSeconds, Meta(description="How many seconds after that a deal opens.")
    ] = 0


class TournamentChanges(Body):
    """What is left out stays, unless it only followed from something that changes."""

    name: names.Name | UnsetType = UNSET
    ruleset: Id | UnsetType = UNSET
    format: Format | UnsetType = UNSET
    options: OptionValues | UnsetType = UNSET
    partnerships: Partnerships | UnsetType | None = UNSET
    rounds: RoundNumber | UnsetType | None = UNSET
    deals_per_round: DealCount | UnsetType | None = UNSET
    tie_breaks: TieBreaks | UnsetType | None = UNSET
    fill: Fill | UnsetType = UNSET
    turn_seconds: TurnSeconds | UnsetType | None = UNSET
    rated: bool | UnsetType = UNSET
    auto_advance: bool | UnsetType = UNSET
    break_seconds: BreakSeconds | UnsetType = UNSET
    venue: Venue | UnsetType = UNSET
    visibility: Visibility | UnsetType = UNSET
    seeding: Seeding | UnsetType | None = UNSET
    round_minutes: Minutes | UnsetType | None = UNSET
    appeals: Appeals | UnsetType = UNSET
    broadcast: bool | UnsetType = UNSET
    broadcast_delay: BreakSeconds | UnsetType = UNSET


class DirectorList(Body):
    """Everyone who is to direct the tournament from now on."""

    directors: Directors


class EntryRequest(Body):
    """An entry. Sending it again changes the partner."""

    player: Annotated[Id | None, Meta(description="For the organiser: whom to enter.")] = None
    partner: Id | None = None
    entropy: Annotated[
        Annotated[str, Meta(min_length=1, max_length=256)] | None,
        Meta(description="Any text. Its SHA-256 goes into the draw and every shuffle."),
    ] = None
    invite: Invite = None


class Substitution(Body):
    """Who is replaced by whom, for the rest of the tournament."""

    player: Id
    substitute: Id
    take_over_points: Annotated[
        bool, Meta(description="Needed if `player` has withdrawn: their line comes back in.")
    ] = False


class ForfeitRequest(Body):
    """The table to end, and a `seat` of the side that loses it, or the `seats` of several."""

    game: Id
    seat: SeatNumber | None = None
    seats: Seats | None = None
    move: Annotated[
        bool, Meta(description="The table is forfeited already, and these sides lose it instead.")
    ] = False


class Correction(Body):
    """A table, and either a `slip` for it or the `seats` that are to forfeit it."""

    game: Id
    slip: Slip | None = None
    seats: Seats | None = None


class InviteQuery(Body):
    invite: Invite = None


class InvitePageQuery(PageQuery):
    invite: Invite = None


class WithdrawalQuery(Body):
    alone: Annotated[
        bool, Meta(description="After the start, their partner stays in and keeps the points.")
    ] = False


class TournamentStreamQuery(InviteQuery):
    after: Annotated[int, Meta(ge=0, le=LAST_SEQ, description="Start after this seq.")] = 0
    pings: sse.Pings = False
    after_hash: sse.AfterHash = None


class TournamentQuery(PageQuery):
    status: Annotated[Status | None, Meta(description="Only those with this status.")] = None
    ruleset: Annotated[Id | None, Meta(description="Only those of this ruleset.")] = None


class EntryListQuery(Body):
    register: Annotated[bool, Meta(description="Make an account for each unknown name.")] = False
    preview: Annotated[bool, Meta(description="Only show how the file is read.")] = False
    existing: Annotated[
        bool, Meta(description="Also enter accounts that you neither made nor have entered before.")
    ] = False
    encoding: Annotated[
        Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{1,40}$", max_length=40)] | None,
        Meta(description="A text file's, such as `windows-1254`, where it is not recognised."),
    ] = None


class RoundQuery(PageQuery):
    round: Annotated[RoundNumber | None, Meta(description="Only this round's.")] = None


class DealQuery(RoundQuery):
    invite: Invite = None


class TableQuery(RoundQuery):
    player: Annotated[Id | None, Meta(description="Only where this player has sat.")] = None
    invite: Invite = None


class StandingsQuery(PageQuery):
    format: Annotated[Literal["json", "csv"], Meta(description="CSV is never paged.")] = "json"
    invite: Invite = None


class TournamentEventQuery(PageQuery):
    after: Annotated[int, Meta(ge=0, le=LAST_SEQ, description="Only events after this seq.")] = 0
    invite: Invite = None
