"""What can happen in a tournament. These shapes are stored for good."""

from typing import Literal

from msgspec import Struct

from domain.events.base import Actor, Fact
from domain.events.game import OptionValues, SetDeal, Venue, Visibility
from domain.time import Stamp

Format = Literal["round_robin", "swiss", "duplicate", "knockout"]
Partnerships = Literal["fixed", "rotating"]
Fill = Literal["bots", "byes"]
Seeding = Literal["entry_order", "draw"]
TieBreak = Literal["head_to_head", "buchholz", "sonneborn_berger", "score", "wins"]


class Conditions(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The conditions of play, with every default filled in."""

    ruleset: str
    rules_version: int
    options: OptionValues
    sides: tuple[int, ...]
    format: Format
    partnerships: Partnerships | None
    rounds: int | None
    deals_per_round: int | None
    tie_breaks: tuple[TieBreak, ...]
    fill: Fill
    turn_seconds: int | None
    rated: bool
    auto_advance: bool
    break_seconds: int
    venue: Venue = "online"
    visibility: Visibility = "public"
    seeding: Seeding | None = None
    round_minutes: int | None = None
    broadcast: bool = False
    broadcast_delay: int = 0


class DrawnSeat(Struct, frozen=True, omit_defaults=True):
    """A house bot has no `player`. It has an `entrant` when it stands in as a partner."""

    entrant: int | None
    player: str | None


class Table(Struct, frozen=True, omit_defaults=True):
    number: int
    game: str
    seats: tuple[DrawnSeat, ...]
    draw: int = 0
    """How often its round had been drawn before, which gives it a game and cards of its own."""
    key: int | None = None
    """The round whose key gives its cards, if that of its own round had been shown."""


class TableResult(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A game's official result as of the event `seq`, whose `hash` ties the two logs together."""

    seq: int
    hash: str
    scores: tuple[int, ...]
    places: tuple[int, ...]
    deals: tuple[tuple[int, ...], ...]
    defaulted: tuple[int, ...]
    void: bool
    averaged: tuple[int, ...] = ()
    """The boards that could not be played here, and get an average."""
    joint_forfeit: bool = False
    """A director forfeited several sides, which 1.0 could not do."""
    redeals: tuple[int, ...] = ()
    """From version 3, if any board was dealt again here: how often each was."""
    no_shows: tuple[int, ...] = ()
    """From version 3: the seats of a defaulted side whose player never came to the table."""


class TournamentCreated(Fact, frozen=True):
    id: str
    version: int
    organizer: str
    conditions: Conditions
    commitment: str


class TournamentRenamed(Fact, frozen=True):
    """The name itself lives beside the log."""


class ConditionsChanged(Fact, frozen=True):
    conditions: Conditions


class DirectorsAppointed(Fact, frozen=True):
    directors: tuple[str, ...]
    appeals: tuple[str, ...] = ()


class PlayerEntered(Fact, frozen=True):
    player: str
    partner: str | None
    entropy: str | None


class EnteredLate(Fact, frozen=True):
    """After the start, `players` make a new `entrant`, or fill the empty place in one."""

    players: tuple[str, ...]
    entrant: int
    rounds: int | None = None
    """How many a round robin has now, if it has grown."""


class PlayerWithdrew(Fact, frozen=True):
    """With `alone`, their partner stays in."""

    player: str
    alone: bool = False


class PlayerReinstated(Fact, frozen=True):
    player: str


class DealsUploaded(Fact, frozen=True):
    """One seal for each round's deals."""

    uploader: str
    seals: tuple[str, ...]


class TournamentStarted(Fact, frozen=True):
    """`entrants` is the field as drawn. They are numbered from 1."""

    key: str
    entropy: str
    entrants: tuple[tuple[str, ...], ...]
    rounds: int


class RoundOpened(Fact, frozen=True):
    round: int
    tables: tuple[Table, ...]
    byes: tuple[int, ...]


class RoundRedrawn(Fact, frozen=True):
    """The open round's `tables` from now on. Those that do not change keep their games."""

    round: int
    tables: tuple[Table, ...]
    byes: tuple[int, ...]


class RoundTakenBack(Fact, frozen=True):
    """The open round is no more, and its games count for nothing."""

    round: int


class TableReopened(Fact, frozen=True):
    """A forfeit was undone at the game's `seq`. The table, its round and the tournament go on."""

    round: int
    table: int
    seq: int
    director: str


class PlayerSubstituted(Fact, frozen=True):
    """`table` is where the seat changes hands at once, if the player's game is still going on."""

    player: str
    substitute: str
    director: str
    table: int | None


class TableScored(Fact, frozen=True):
    """A table's result, or a new one after a ruling."""

    round: int
    table: int
    result: TableResult


class RoundClosed(Fact, frozen=True):
    """Shows what the round's cards came from: its key, and any deals that were uploaded."""

    round: int
    key: str
    deals: tuple[SetDeal, ...]


class TournamentEnded(Fact, frozen=True):
    status: Literal["finished", "aborted"]


TournamentFact = (
    TournamentCreated
    | TournamentRenamed
    | ConditionsChanged
    | DirectorsAppointed
    | PlayerEntered
    | EnteredLate
    | PlayerWithdrew
    | PlayerReinstated
    | DealsUploaded
    | TournamentStarted
    | RoundOpened
    | RoundRedrawn
    | RoundTakenBack
    | TableReopened
    | PlayerSubstituted
    | TableScored
    | RoundClosed
    | TournamentEnded
)


class TournamentEvent(Struct, frozen=True, omit_defaults=True):
    seq: int
    at: Stamp
    by: Actor
    data: TournamentFact
