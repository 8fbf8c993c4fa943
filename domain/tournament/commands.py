"""What can be asked of a tournament. Secrets come in with the command, as the time does."""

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


class Appoint(Struct, frozen=True):
    directors: tuple[str, ...]


class Enter(Struct, frozen=True):
    entries: tuple[PlayerEntered, ...]


class Withdraw(Struct, frozen=True):
    player: str


class UploadDeals(Struct, frozen=True):
    uploader: str
    seals: tuple[str, ...]


class Start(Struct, frozen=True):
    key: bytes


class OpenRound(Struct, frozen=True):
    """With a `number`, it is refused once that round is no longer the next."""

    number: int | None = None


class Substitute(Struct, frozen=True):
    """`at_once` says that the player's game is still going on."""

    player: str
    substitute: str
    director: str
    at_once: bool = True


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
    | Appoint
    | Enter
    | Withdraw
    | UploadDeals
    | Start
    | OpenRound
    | Substitute
    | Score
    | CloseRound
    | Finish
)
