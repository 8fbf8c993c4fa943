"""What the season routes take and give."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.tournament.entering import MAX_PLAYERS
from service.features.accounts import names
from service.features.accounts.tokens import Time
from service.features.tournaments.shapes import TournamentSummary
from service.http import Body

MOST_TOURNAMENTS = 200


class NewSeason(Body):
    """How a season adds its tournaments up."""

    name: names.Name
    points: Annotated[
        list[Annotated[float, Meta(ge=0, le=1_000_000)]],
        Meta(
            min_length=1,
            max_length=MAX_PLAYERS,
            description="For first place, second, and so on. Tied places share theirs equally.",
        ),
    ]
    best_of: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_TOURNAMENTS)] | None,
        Meta(description="How many of a player's best results count. All, if left out."),
    ] = None


class SeasonEntryQuery(Body):
    publish_names: Annotated[
        bool, Meta(description="Agrees that a private event's names and points become public.")
    ] = False


class SeasonSummary(Struct):
    """A season, as it is listed."""

    id: str
    name: str
    organizer: str
    points: list[float]
    best_of: int | None
    created_at: Time


class Season(SeasonSummary):
    """A season, with those of its tournaments that you may see."""

    tournaments: list[TournamentSummary]


class SeasonLine(Struct):
    """A player's line in a season. Those with equal points share a rank."""

    rank: int
    player: str
    name: str | None
    points: float
    played: Annotated[int, Meta(description="In how many of its finished tournaments.")]
