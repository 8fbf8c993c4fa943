"""What can be asked of a tournament. Secrets come in with the command, as the time does."""

from typing import Literal

from msgspec import Struct

from domain.events.game import SetDeal
from domain.tournament.events import Conditions, PlayerEntered, TableScored


class Create(Struct, frozen=True):
    id: str
    organizer: str
    conditions: Conditions
    commitment: str
    version: int | None = None
    """Of the draw and the pairing. The latest, if it is not given."""


class Amend(Struct, frozen=True):
    conditions: Conditions | None = None
    renamed: bool = False


class Appoint(Struct, frozen=True):
    """Without `appeals`, those who hear appeals stay."""

    directors: tuple[str, ...]
    appeals: tuple[str, ...] | None = None


class Enter(Struct, frozen=True):
    """Only with `late` is it taken after the start."""

    entries: tuple[PlayerEntered, ...]
    late: bool = False


class Withdraw(Struct, frozen=True):
    player: str
    alone: bool = False


class Reinstate(Struct, frozen=True):
    player: str


class UploadDeals(Struct, frozen=True):
    uploader: str
    seals: tuple[str, ...]


class Start(Struct, frozen=True):
    key: bytes


class OpenRound(Struct, frozen=True):
    """With a `number`, it is refused once that round is no longer the next."""

    number: int | None = None


class Redraw(Struct, frozen=True):
    """Whether a table has begun is in its game's log, so the service asks that."""

    number: int


class TakeRoundBack(Struct, frozen=True):
    number: int


class ReopenTable(Struct, frozen=True):
    """`seq` is the event that undoes the forfeit in the table's game."""

    round: int
    table: int
    seq: int
    director: str


class Substitute(Struct, frozen=True):
    """`at_once` says that the player's game is still going on."""

    player: str
    substitute: str
    director: str
    at_once: bool = True
    if_withdrawn: Literal["replace", "refuse", "reinstate"] = "replace"
    second_line: bool = True
    """Whether the substitute may have a line in the standings already, as they could until 1.1."""


class Score(Struct, frozen=True):
    """Takes the tables' latest results, and keeps those that are news."""

    tables: tuple[TableScored, ...]


class CloseRound(Struct, frozen=True):
    key: bytes
    deals: tuple[SetDeal, ...] = ()


class Finish(Struct, frozen=True):
    pass


Command = (
    Create
    | Amend
    | Appoint
    | Enter
    | Withdraw
    | Reinstate
    | UploadDeals
    | Start
    | OpenRound
    | Redraw
    | TakeRoundBack
    | ReopenTable
    | Substitute
    | Score
    | CloseRound
    | Finish
)
