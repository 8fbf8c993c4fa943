"""What the tournament routes answer with."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from domain.events.base import Actor
from domain.events.game import OptionValues, Venue, Visibility
from domain.state.results import GameEnding
from domain.tournament.events import Fill, Format, Partnerships, Seeding, TieBreak
from domain.tournament.state import Status
from service.features.accounts.players import NewPlayer
from service.features.accounts.tokens import Time

EntrantNumber = Annotated[int, Meta(description="A player or fixed partnership, by the draw.")]


class Participant(Struct):
    """A player in a tournament. An erased player has no name."""

    player: str
    name: str | None


class TournamentSummary(Struct):
    """A tournament, as it is listed."""

    id: str
    name: str
    status: Status
    ruleset: str
    format: Format
    created_at: Time


class TournamentView(TournamentSummary):
    """A tournament: its conditions of play, and how far it has come."""

    rules_version: int
    options: OptionValues
    sides: Annotated[list[int], Meta(description="The side of each seat at a table.")]
    partnerships: Partnerships | None
    rounds: Annotated[int | None, Meta(description="Null while it depends on the entries.")]
    deals_per_round: int | None
    tie_breaks: list[TieBreak]
    fill: Fill
    turn_seconds: int | None
    rated: bool
    auto_advance: bool
    break_seconds: int
    organizer: Participant
    directors: list[Participant]
    entries: Annotated[int, Meta(description="How many players have entered.")]
    round: Annotated[int, Meta(description="The latest round to open; 0 before the start.")]
    commitment: Annotated[str, Meta(description="To the secret behind the draw and the deals.")]
    unverified_deals: Annotated[bool, Meta(description="The deals were uploaded, not shuffled.")]
    seq: int
    hash: str
    venue: Venue = "online"
    visibility: Visibility = "public"
    invite: Annotated[str | None, Meta(description="Lets anyone see and enter a private one.")] = (
        None
    )
    seeding: Seeding | None = None
    round_minutes: int | None = None
    round_opened_at: Annotated[Time | None, Meta(description="Null between rounds.")] = None
    can_go_on: Annotated[bool, Meta(description="Whether another round can be opened now.")] = False
    appeals: Annotated[list[Participant], Meta(description="Who hears appeals.")] = []
    broadcast: bool = False
    broadcast_delay: int = 0


class TournamentEntry(Participant):
    """One player's entry."""

    partner: Annotated[str | None, Meta(description="The partner named, or since given.")]
    confirmed: Annotated[bool, Meta(description="False while that partner has not named them.")]
    entrant: Annotated[EntrantNumber | None, Meta(description="Null before the start.")]
    withdrawn: bool


class EntryListReport(Struct):
    """What an entry list did."""

    entries: list[TournamentEntry]
    registered: Annotated[list[NewPlayer], Meta(description="The accounts that were made for it.")]
    warnings: list[str] = []


class PreviewRow(Struct):
    """A line of an entry list, as it is read."""

    line: int
    player: str
    partner: str | None
    known: Annotated[bool, Meta(description="Whether `player` has an account.")]
    partner_known: bool | None
    stranger: Annotated[
        bool, Meta(description="It names an account that you neither made nor have entered before.")
    ]
    strangers: Annotated[list[str], Meta(description="The names in it that are such accounts.")]


class EntryListPreview(Struct):
    """What an entry list would do."""

    rows: list[PreviewRow]
    warnings: list[str]


class OwnTable(Struct):
    """Where you are to play now."""

    round: int
    number: int
    game: str


class OwnTournament(Struct):
    """A tournament that you are in, or have been asked to play in."""

    id: str
    name: str
    status: Status
    venue: Venue
    seq: int
    entered: bool
    invited_by: Annotated[
        list[Participant], Meta(description="To accept, enter with one of them as `partner`.")
    ]
    table: OwnTable | None


class DealUploadReport(Struct):
    """What was taken from a file of deals."""

    used: int
    unused: Annotated[int, Meta(description="Deals left over at the end of the file.")]


class TournamentBye(Struct):
    """An entrant who sits a round out."""

    entrant: EntrantNumber
    players: list[Participant]


class TournamentRound(Struct):
    """A round. It has finished when each of its tables has a result."""

    number: int
    status: Status
    tables: int
    byes: list[TournamentBye]


class DrawChange(Struct):
    """A round that does not follow from the results before it, and what becomes of it."""

    round: int
    outcome: Annotated[
        Literal["redrawn", "taken_back", "can_be_redrawn", "stands"],
        Meta(
            description="A knockout's round is `redrawn` by itself, or `taken_back` if too few are "
            "left for it. A Swiss round `can_be_redrawn`. Either `stands` once a table that would "
            "change has begun."
        ),
    ]
    tables: Annotated[list[int], Meta(description="The numbers of those that would change.")]
    begun: Annotated[list[int], Meta(description="Those of them at which play has begun.")]


class DrawCheck(Struct):
    """Whether the draw follows from the results."""

    draw: Annotated[DrawChange | None, Meta(description="Null if it does.")]


class TournamentSeat(Struct):
    """A seat at a tournament's table. A house bot has no `player`."""

    player: str | None
    name: str | None
    entrant: EntrantNumber | None
    side: int


class TournamentResult(Struct):
    """A table's official result, by seat."""

    scores: list[int]
    places: list[int]
    defaulted: Annotated[list[int], Meta(description="The seats that resigned or forfeited.")]
    void: bool


class TournamentTable(Struct):
    """A table. In duplicate it has no `result` until the whole round has finished."""

    round: int
    number: int
    game: str
    status: Status
    seats: list[TournamentSeat]
    result: TournamentResult | None
    invite: Annotated[str | None, Meta(description="The game's, if it is private.")] = None
    void: Annotated[bool, Meta(description="Also while the `result` is held back.")] = False
    forfeited: Annotated[
        bool | None, Meta(description="For officials: whether a forfeit ended it.")
    ] = None
    ending: Annotated[GameEnding | None, Meta(description="With the `result`: its reason.")] = None
    unconfirmed: Annotated[
        list[int], Meta(description="The seats on whose word alone a slip of the `result` counts.")
    ] = []


class StandingGame(Struct):
    """What one round earned. A bye has no `table` and no `game`."""

    round: int
    table: int | None
    game: str | None
    points: float
    score: int
    place: int | None


class TieBreakLead(Struct):
    """What ranks an entrant above the next, who is level on points, with the figure of each."""

    tie_break: Annotated[
        str, Meta(description="One of `tie_breaks`, or `missed`: games missed or given up.")
    ]
    own: float
    next: float


class StandingLine(Struct):
    """An entrant's line. Those who are level after every tie-break share a rank."""

    rank: int
    entrant: EntrantNumber
    players: list[Participant]
    points: Annotated[float, Meta(description="Match points, or in duplicate matchpoints.")]
    percentage: Annotated[float | None, Meta(description="What ranks entrants in duplicate.")]
    score: Annotated[int, Meta(description="The sum of the scores at the table.")]
    wins: int
    tie_breaks: dict[str, float]
    withdrawn: bool
    games: list[StandingGame]
    knocked_out: Annotated[int | None, Meta(description="In a knockout: in which round.")] = None
    ahead_on: TieBreakLead | None = None


class Standings(Struct):
    """One page of a tournament's standings."""

    final: Annotated[bool, Meta(description="False while they are provisional.")]
    items: list[StandingLine]
    next: str | None


class DealAtTable(Struct):
    """One table's result on a duplicate deal, by seat."""

    table: int
    game: str
    seats: list[TournamentSeat]
    points: Annotated[list[int] | None, Meta(description="Null if it has no score there.")]
    matchpoints: list[float]


class DuplicateDeal(Struct):
    """Every table's result on one deal, side by side."""

    round: int
    number: Annotated[int, Meta(description="The deal's number in the round, from 1.")]
    top: Annotated[int, Meta(description="The most matchpoints that a seat can earn on it.")]
    results: list[DealAtTable]


class TournamentEvent(Struct):
    """An event of a tournament's log. Ignore types and fields that you do not know."""

    seq: int
    at: Time
    by: Actor
    data: dict[str, Any]
    hash: str
