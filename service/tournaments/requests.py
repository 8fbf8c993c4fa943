"""What the tournament routes take."""

from typing import Annotated, Literal

from msgspec import Meta, field

from domain.events.game import OptionValues
from domain.game.chain import LAST_SEQ
from domain.tournament.events import Fill, Format, Partnerships, TieBreak
from domain.tournament.keys import MAX_ROUNDS
from domain.tournament.state import Status
from service.accounts import names
from service.http import Body, PageQuery

Id = Annotated[str, Meta(min_length=1, max_length=64)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Directors = Annotated[list[Id], Meta(max_length=20)]
TieBreaks = Annotated[list[TieBreak], Meta(max_length=5, extra_json_schema={"uniqueItems": True})]


class NewTournament(Body):
    """A tournament's conditions of play. They cannot be changed afterwards."""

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
        Annotated[int, Meta(ge=1, le=200)] | None,
        Meta(description="For duplicate only. Needed unless the rules fix a game's length."),
    ] = None
    tie_breaks: Annotated[
        TieBreaks | None,
        Meta(description="In order. If left out, those usual for the format."),
    ] = None
    fill: Annotated[Fill, Meta(description="What becomes of those who do not fill a table.")] = (
        "bots"
    )
    turn_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=86_400)] | None, Meta(description="Null for no clock.")
    ] = 60
    rated: bool = True
    auto_advance: Annotated[
        bool, Meta(description="Rounds follow by themselves, and the last one finishes it.")
    ] = True
    break_seconds: Annotated[
        int, Meta(ge=0, le=7 * 86_400, description="The pause before a round follows by itself.")
    ] = 0
    directors: Annotated[Directors | None, Meta(description="The organiser, if left out.")] = None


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


class Substitution(Body):
    """Who is replaced by whom, for the rest of the tournament."""

    player: Id
    substitute: Id


class ForfeitRequest(Body):
    """The table to end, and a seat of the side that loses it."""

    game: Id
    seat: Annotated[int, Meta(ge=0, le=6)]


class TournamentQuery(PageQuery):
    status: Annotated[Status | None, Meta(description="Only those with this status.")] = None
    ruleset: Annotated[Id | None, Meta(description="Only those of this ruleset.")] = None


class EntryListQuery(Body):
    register: Annotated[bool, Meta(description="Make an account for each unknown name.")] = False


class RoundQuery(PageQuery):
    round: Annotated[RoundNumber | None, Meta(description="Only this round's.")] = None


class TableQuery(RoundQuery):
    player: Annotated[Id | None, Meta(description="Only where this player has sat.")] = None


class StandingsQuery(PageQuery):
    format: Annotated[Literal["json", "csv"], Meta(description="CSV is never paged.")] = "json"


class TournamentEventQuery(PageQuery):
    after: Annotated[int, Meta(ge=0, le=LAST_SEQ, description="Only events after this seq.")] = 0
