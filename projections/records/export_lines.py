"""The lines of an export. It is NDJSON: a head, a tournament's events, games, and an end.

A download that broke off goes on from the `cursor` of its last whole line.
"""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from domain.time import Stamp
from domain.tournament.state import Tournament
from projections.records.checkpoint import Checkpoint
from projections.standings.csv_file import rounded
from projections.standings.ranking import standings

FORMAT = 1


class TournamentHead(Struct, tag="tournament"):
    """The first line of a tournament's export."""

    format: int
    id: str
    name: str
    cursor: str


class PlayerHead(Struct, tag="player"):
    """The first line of a player's export."""

    format: int
    id: str
    name: str
    cursor: str


class EventLine(Struct, tag="event"):
    """An event of the tournament's log."""

    event: Raw
    cursor: str


class Note(Struct):
    """A comment on the event `at`."""

    id: str
    at: int
    text: str
    author: str
    name: str | None
    written_at: Stamp


class Said(Struct):
    """The statement or reason of the event `seq`, whose digest is that of `salt` and `text`."""

    seq: int
    text: str
    salt: str


class GameLine(Struct, tag="game", omit_defaults=True):
    """A released game's record, with its players' names by id."""

    id: str
    names: dict[str, str]
    record: Raw
    cursor: str
    notes: list[Note] = []
    statements: Annotated[list[Said], Meta(description="Those that anyone may read.")] = []
    guests: Annotated[dict[int, str], Meta(description="Their names, by seat.")] = {}


class Placing(Struct, frozen=True):
    """An entrant's place in an export's standings."""

    rank: int
    entrant: int
    players: tuple[str, ...]
    points: float
    percentage: float | None


class EndLine(Struct, tag="end", omit_defaults=True):
    """The last line, without which an export is incomplete. A player's holds nothing more."""

    standings: list[Placing] | None = None
    names: dict[str, str] | None = None
    checkpoint: Checkpoint | None = None


Line = TournamentHead | PlayerHead | EventLine | GameLine | EndLine


def placings(state: Tournament) -> list[Placing]:
    return [
        Placing(
            line.rank,
            line.entrant.number,
            line.entrant.players,
            rounded(line.points),
            None if line.percentage is None else rounded(line.percentage),
        )
        for line in standings(state)
    ]
